//! Telling the games that have been seen before.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use rookroll_core::{Color, Position};

use crate::{Found, Header, Words};

/// A 96-bit hash of a game's start, main line and players. Names may differ in case, accents and the order of their
/// words. Among ten billion games, the chance that two others share one is under one in a billion.
///
/// It is not stable between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint([u32; 3]);

impl Fingerprint {
    /// The tags that it reads.
    pub const TAGS: &[&str] = Header::PLAYERS;

    /// That of a game.
    #[must_use]
    pub fn of(game: &Found<'_>) -> Self {
        let mut hasher = DefaultHasher::new();
        (game.start().key(), game.start().dice().is_some(), game.moves()).hash(&mut hasher);
        for color in Color::ALL {
            Words::new(game.header().player(color).unwrap_or("")).into_sorted().hash(&mut hasher);
        }
        let first = hasher.finish();
        hasher.write_u8(0);
        Self([first as u32, (first >> 32) as u32, hasher.finish() as u32])
    }
}

/// The [`Fingerprint`]s so far, in 15 to 30 bytes each.
#[derive(Clone, Debug)]
pub struct Seen {
    /// A set that grows needs its old and its new table at once, so each holds only a small share.
    shares: Vec<HashSet<Fingerprint>>,
}

impl Default for Seen {
    fn default() -> Self {
        Self { shares: vec![HashSet::new(); 64] }
    }
}

impl Seen {
    /// None yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Remembers a game, and says whether it is new.
    pub fn insert(&mut self, fingerprint: Fingerprint) -> bool {
        let share = fingerprint.0[0] as usize % self.shares.len();
        self.shares[share].insert(fingerprint)
    }
}
