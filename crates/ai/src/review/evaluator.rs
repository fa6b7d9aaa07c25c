//! The seam between the chess review and an engine.

use rookroll_core::{Chess, Game};

use crate::{Limits, SearchReport};

/// A chess engine that a review can ask, such as another program. Its centipawns are taken as they are, so they
/// should be of Stockfish's size. [`ChessEngine`](crate::ChessEngine) converts its own.
pub trait Evaluator {
    /// What can go wrong.
    type Error;

    /// Forgets earlier games. Within one game it should keep what it has found.
    ///
    /// # Errors
    ///
    /// If the engine fails.
    fn new_game(&mut self) -> Result<(), Self::Error>;

    /// Searches the game's last position, which has a legal move, among [`Limits::moves`] if there are any. The
    /// review reads the moves and the evaluation of the first line.
    ///
    /// # Errors
    ///
    /// If the engine fails.
    fn search(&mut self, game: &Game<Chess>, limits: &Limits) -> Result<SearchReport, Self::Error>;
}
