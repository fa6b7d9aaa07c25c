//! A share of millions of puzzles that still has plenty of each theme at each rating.

use std::collections::HashMap;

use super::{Row, Wish, is_same_theme};

/// Ratings are counted in bands of this width.
const BAND: u16 = 50;
/// How many puzzles of one theme are kept in a band.
const ROOM: u16 = 150;
/// Lichess has about 70. Any beyond these count as no theme.
const MOST_THEMES: usize = 200;
const BANDS: usize = 80;

/// Says which rows of a large file to keep: at most a few hundred thousand, however many there are.
#[derive(Clone, Debug, Default)]
pub struct Sieve {
    /// For each theme, how many rows of each band are kept. The empty theme is that of every row.
    kept: HashMap<String, [u16; BANDS]>,
}

impl Sieve {
    /// Whether to keep a row, as one of its themes still has room at its rating.
    pub fn keeps(&mut self, row: &Row<'_>) -> bool {
        let band = band(row.rating);
        let themes = || row.themes.split_ascii_whitespace().chain([""]);
        let has_room = |theme: &str| match self.kept.get(theme) {
            Some(counts) => counts[band] < ROOM,
            None => self.kept.len() < MOST_THEMES || theme.is_empty(),
        };
        if !themes().any(has_room) {
            return false;
        }
        for theme in themes() {
            if !self.kept.contains_key(theme) && (self.kept.len() < MOST_THEMES || theme.is_empty()) {
                self.kept.insert(theme.to_owned(), [0; BANDS]);
            }
            if let Some(counts) = self.kept.get_mut(theme) {
                counts[band] = counts[band].saturating_add(1);
            }
        }
        true
    }

    /// Whether a wished row may be among those that it did not keep.
    #[must_use]
    pub fn may_have_dropped(&self, wish: &Wish) -> bool {
        let bands = wish.ratings.as_ref().map_or(0..=BANDS - 1, |range| band(*range.start())..=band(*range.end()));
        let is_full = |wished: &str| {
            let mut counts =
                self.kept.iter().filter(|(theme, _)| is_same_theme(theme, wished)).map(|(_, counts)| counts);
            counts.any(|counts| bands.clone().any(|band| counts[band] >= ROOM))
        };
        let counts_all_themes = self.kept.len() < MOST_THEMES;
        is_full("") && (!counts_all_themes || wish.themes.iter().all(|theme| is_full(theme)))
    }

    /// The themes of the rows, in order.
    #[must_use]
    pub fn themes(&self) -> Vec<&str> {
        let mut themes: Vec<&str> = self.kept.keys().map(String::as_str).filter(|theme| !theme.is_empty()).collect();
        themes.sort_unstable();
        themes
    }
}

fn band(rating: u16) -> usize {
    usize::from(rating / BAND).min(BANDS - 1)
}
