//! A kept game, and the three ways to see it.

use rookroll_notation::{GameResult, GameTree, Reader, Record};

use crate::{GameId, merge};

/// A kept game with its notes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// Its lasting id.
    pub id: GameId,
    /// The game as it was played or imported. Notes never change it.
    pub pgn: String,
    /// The game as it was left on an analysis board, if that differs.
    pub notes: Option<String>,
    /// How often `pgn` has been replaced.
    pub revision: u64,
    /// Whether it was played here.
    pub is_played: bool,
}

impl Game {
    /// The game without the notes, for its players and watchers.
    #[must_use]
    pub fn record(&self) -> GameTree {
        tree_of(&self.pgn)
    }

    /// The game with the notes just as they were made, for an analysis board.
    #[must_use]
    pub fn board(&self) -> GameTree {
        tree_of(self.notes.as_ref().unwrap_or(&self.pgn))
    }

    /// The PGN with the notes, for a download. If the game was played here or has a result, then its moves are still
    /// the main line, and all others are variations.
    #[must_use]
    pub fn annotated(&self) -> String {
        let Some(notes) = &self.notes else { return self.pgn.clone() };
        annotate(&self.record(), tree_of(notes), self.is_played).to_string()
    }

    /// Whether this is its very text, with or without the notes.
    pub(crate) fn is_written_as(&self, pgn: &str) -> bool {
        self.pgn == pgn || (self.notes.is_some() && self.annotated() == pgn)
    }
}

pub(crate) fn annotate(record: &GameTree, board: GameTree, is_played: bool) -> GameTree {
    if is_played || record.result() != GameResult::Unknown { merge::onto_played_line(record, &board) } else { board }
}

/// The library keeps only sound games. Should one be damaged all the same, it opens as far as it can.
pub(crate) fn tree_of(pgn: &str) -> GameTree {
    first_tree(pgn.as_bytes()).unwrap_or_default()
}

/// The text after a fault becomes a comment.
pub(crate) fn first_tree(bytes: &[u8]) -> Option<GameTree> {
    Reader::new(bytes).ok()?.next()?.ok().map(salvaged)
}

pub(crate) fn salvaged(mut record: Record) -> GameTree {
    record.tree.salvage(&record.report);
    record.tree
}

/// Whether one copy of a game has more moves than another, or as many and the result.
pub(crate) fn goes_further(game: &GameTree, other: &GameTree) -> bool {
    let progress = |game: &GameTree| (game.result() != GameResult::Unknown, game.main_line().count());
    progress(game) > progress(other)
}
