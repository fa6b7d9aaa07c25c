//! Telling the user that a name has fitted several people.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rookroll_core::Color;

use crate::{Filter, Header, name_words};

/// The different names that have fitted the player whom a filter names first. Several may be several people.
#[derive(Clone, Debug, Default)]
pub struct Namesakes {
    /// By their words: the first spelling, and the number of games.
    names: BTreeMap<Vec<String>, (String, u64)>,
}

impl Namesakes {
    /// It holds no more than this many.
    pub const MOST: usize = 100;

    /// Counts a game that has passed the filter.
    pub fn add(&mut self, filter: &Filter, header: &Header) {
        let sides = Color::ALL.into_iter().filter(|&side| filter.is_player(header, side));
        for name in sides.filter_map(|side| header.player(side)) {
            let words = name_words(name);
            if self.names.len() < Self::MOST || self.names.contains_key(&words) {
                self.names.entry(words).or_insert_with(|| (name.to_owned(), 0)).1 += 1;
            }
        }
    }

    /// The names with their numbers of games, the most frequent first.
    #[must_use]
    pub fn names(&self) -> Vec<(&str, u64)> {
        let mut names: Vec<_> = self.names.values().map(|(name, games)| (name.as_str(), *games)).collect();
        names.sort_unstable_by_key(|&(name, games)| (Reverse(games), name));
        names
    }
}
