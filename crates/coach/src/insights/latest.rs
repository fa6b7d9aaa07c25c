//! Picking a player's latest games, whatever order they come in.

use std::collections::BTreeMap;

use rookroll_notation::{Date, Tags};

/// When a game was played, as far as its tags say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    date: Option<Date>,
    time: Option<[u8; 3]>,
}

impl Moment {
    /// That of a game with these tags.
    #[must_use]
    pub fn of(tags: &Tags) -> Self {
        Self { date: date(tags), time: time(tags) }
    }
}

/// Keeps the latest of the games that it is shown: by their dates and times, and else by their order. Games without a
/// date count as older than any with one.
#[derive(Clone, Debug)]
pub struct Latest<T> {
    most: usize,
    seen: usize,
    kept: BTreeMap<(Moment, usize), T>,
}

impl<T> Latest<T> {
    /// It keeps so many.
    #[must_use]
    pub fn new(most: usize) -> Self {
        Self { most, seen: 0, kept: BTreeMap::new() }
    }

    /// Shows it a game, or whatever should be kept of it.
    pub fn add(&mut self, played: Moment, game: T) {
        self.seen += 1;
        self.kept.insert((played, self.seen), game);
        if self.kept.len() > self.most {
            self.kept.pop_first();
        }
    }

    /// What it has kept, the oldest first.
    #[must_use]
    pub fn finish(self) -> Vec<T> {
        self.kept.into_values().collect()
    }
}

pub(super) fn date(tags: &Tags) -> Option<Date> {
    ["UTCDate", "Date"].into_iter().find_map(|name| tags.get(name)?.parse().ok())
}

/// Reads `22:38:19`, with or without a zone after it. Chess.com's downloads give only the end.
fn time(tags: &Tags) -> Option<[u8; 3]> {
    let text = ["UTCTime", "Time", "StartTime", "EndTime"].into_iter().find_map(|name| tags.known(name))?;
    let mut parts = text.split([':', ' ']).map(|part| part.parse().ok());
    Some([parts.next()??, parts.next()??, parts.next().flatten().unwrap_or(0)])
}
