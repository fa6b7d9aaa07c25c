//! Choosing puzzles by theme, and near the solver's rating.

mod file;
mod own;
mod pool;
mod row;
mod sieve;

use std::ops::RangeInclusive;

use rookroll_notation::Tags;

pub use self::file::{LONGEST_ROW, pick_rows};
pub use self::pool::{Pool, RUN};
pub use self::row::Row;
pub use self::sieve::Sieve;
pub use crate::puzzle_rating::rating_of;

/// Which puzzles are wanted. By default, all are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wish {
    /// The puzzle's rating is in this range.
    pub ratings: Option<RangeInclusive<u16>>,
    /// It has each of these, such as `fork`. Case, spaces and hyphens do not matter: `mate in 2` is `mateIn2`.
    pub themes: Vec<String>,
}

impl Wish {
    /// Whether a record's `PuzzleRating` and `PuzzleThemes` are as wished.
    #[must_use]
    pub fn fits(&self, tags: &Tags) -> bool {
        self.allows(rating_of(tags), tags.get("PuzzleThemes").unwrap_or_default())
    }

    /// The same for a row of Lichess's CSV.
    #[must_use]
    pub fn fits_row(&self, row: &Row<'_>) -> bool {
        self.allows(Some(row.rating), row.themes)
    }

    fn allows(&self, rating: Option<u16>, themes: &str) -> bool {
        let has_rating = self.ratings.as_ref().is_none_or(|range| rating.is_some_and(|rating| range.contains(&rating)));
        let has_theme = |wished: &String| themes.split([' ', ',']).any(|theme| is_same_theme(theme, wished));
        has_rating && self.themes.iter().all(has_theme)
    }
}

fn is_same_theme(one: &str, other: &str) -> bool {
    fn letters(theme: &str) -> impl Iterator<Item = char> {
        theme.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}
