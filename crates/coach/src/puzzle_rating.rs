//! Reading a puzzle's rating.

use rookroll_notation::Tags;

/// A record's `PuzzleRating`, if it is a whole number.
#[must_use]
pub fn rating_of(tags: &Tags) -> Option<u16> {
    read_rating(tags.get("PuzzleRating")?)
}

/// A table that has been through pandas may have `1500.0`, and one from a spreadsheet `1500,0` or `1,500`.
pub(crate) fn read_rating(text: &str) -> Option<u16> {
    let whole = text.trim().trim_end_matches(".0").trim_end_matches(",0");
    match whole.split_once(',') {
        Some((thousands, rest)) if rest.len() == 3 => [thousands, rest].concat().parse().ok(),
        _ => whole.parse().ok(),
    }
}
