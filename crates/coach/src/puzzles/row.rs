//! A row of Lichess's CSV, looked at only as far as choosing needs. Millions go by, and few are read in full.

use rookroll_notation::{GameTree, Reader, puzzle_fields};

use crate::puzzle_rating::read_rating;

/// What a row says of its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The fourth column.
    pub rating: u16,
    /// The eighth, parted by spaces.
    pub themes: &'a str,
}

impl<'a> Row<'a> {
    /// `None` for the heading, and for any other line that is no rated puzzle.
    #[must_use]
    pub fn read(line: &'a str) -> Option<Self> {
        let mut fields = puzzle_fields(line);
        let has_board = fields.nth(1)?.contains('/');
        let rating = read_rating(fields.nth(1)?)?;
        has_board.then(|| Self { rating, themes: fields.nth(3).unwrap_or_default() })
    }
}

pub(super) fn game(line: &str) -> Option<GameTree> {
    Reader::new(line.as_bytes()).ok()?.next()?.ok()?.into_tree().ok()
}
