//! The games so far.

use std::collections::HashMap;

use super::Fingerprint;

/// Two players with more games than this on one day are engines. Only the last are searched for an unfinished copy.
const MOST_OF_A_PAIRING: usize = 64;

/// What [`Seen::insert`] makes of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    /// It is a new game.
    New,
    /// It is a copy of an earlier game, and no more complete.
    Duplicate,
    /// It is a more complete copy of the game that was [`New`](Self::New) in this place, counting from 0.
    Better(usize),
}

#[derive(Clone, Debug)]
struct Entry {
    fingerprint: Fingerprint,
    /// The game's place among the new ones, or `None` once a better copy has its own entry.
    place: Option<u32>,
    /// The entries before it with the same line key, and with the same pairing key.
    earlier: [Option<u32>; 2],
}

/// The [`Fingerprint`]s so far.
#[derive(Clone, Debug, Default)]
pub struct Seen {
    entries: Vec<Entry>,
    /// The last entry with each line key, and with each pairing key.
    last: [HashMap<u64, u32>; 2],
    games: u32,
}

impl Seen {
    /// None yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Remembers a record, and says whether to keep it.
    pub fn insert(&mut self, mut fingerprint: Fingerprint) -> Sighting {
        let Some((index, place)) = self.find(&fingerprint) else {
            self.push(fingerprint, self.games);
            self.games += 1;
            return Sighting::New;
        };
        // An undated copy must not make one game of two with different dates.
        let kept = &mut self.entries[index];
        fingerprint.occasion = fingerprint.occasion.with(kept.fingerprint.occasion);
        if !fingerprint.is_more_complete_than(&kept.fingerprint) {
            kept.fingerprint.occasion = fingerprint.occasion;
            return Sighting::Duplicate;
        }
        kept.place = None;
        self.push(fingerprint, place);
        Sighting::Better(place as usize)
    }

    /// The entry of the same game, and its place.
    fn find(&self, fingerprint: &Fingerprint) -> Option<(usize, u32)> {
        let chain = |kind: usize| {
            let last = keys(fingerprint)[kind].and_then(|key| self.last[kind].get(&key).copied());
            std::iter::successors(last, move |&index| self.entries[index as usize].earlier[kind])
        };
        chain(0).chain(chain(1).take(MOST_OF_A_PAIRING)).find_map(|index| {
            let entry = &self.entries[index as usize];
            let place = entry.place.filter(|_| entry.fingerprint.is_same_game(fingerprint))?;
            Some((index as usize, place))
        })
    }

    fn push(&mut self, mut fingerprint: Fingerprint, place: u32) {
        // The second at which it began tells a site's game, and their archives are the large ones.
        if fingerprint.occasion.start.is_some() && fingerprint.is_finished() {
            fingerprint.moves = None;
        }
        let index = self.entries.len() as u32;
        let earlier = [0, 1].map(|kind| self.last[kind].insert(keys(&fingerprint)[kind]?, index));
        self.entries.push(Entry { fingerprint, place: Some(place), earlier });
    }
}

fn keys(fingerprint: &Fingerprint) -> [Option<u64>; 2] {
    [Some(fingerprint.line_key()), fingerprint.pairing_key()]
}
