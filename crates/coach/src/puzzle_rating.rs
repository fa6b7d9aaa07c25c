//! Reading a puzzle's rating.

use rookroll_notation::Tags;

/// A record's `PuzzleRating`, if it is a whole number.
#[must_use]
pub fn rating_of(tags: &Tags) -> Option<u16> {
    read_rating(tags.get("PuzzleRating")?)
}

/// A table that has been through pandas may have `1500.0`.
pub(crate) fn read_rating(text: &str) -> Option<u16> {
    text.trim().trim_end_matches(".0").parse().ok()
}
