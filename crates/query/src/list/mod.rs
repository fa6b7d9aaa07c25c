//! Lists of games, and searching them.

mod query;
mod row;

pub use query::{Page, Query};
pub use row::GameRow;

/// Many [`GameRow`]s, in little more memory than their texts take.
#[derive(Clone, Debug, Default)]
pub struct GameList {
    /// Each row's [`lines`](GameRow::lines), end to end.
    text: String,
    ends: Vec<usize>,
}

impl GameList {
    /// Adds a row at the end.
    pub fn push(&mut self, row: &GameRow) {
        self.text.push_str(&row.lines());
        self.ends.push(self.text.len());
    }

    /// How many rows there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// One row.
    #[must_use]
    pub fn row(&self, index: usize) -> Option<GameRow> {
        self.lines(index).map(GameRow::from_lines)
    }

    /// [`Query::fits`] for one row.
    #[must_use]
    pub fn fits(&self, index: usize, query: &Query) -> bool {
        self.lines(index).is_some_and(|lines| query.fits(lines))
    }

    fn lines(&self, index: usize) -> Option<&str> {
        let end = *self.ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        Some(&self.text[start..end])
    }
}
