//! The rules of a board, on which chess has a null move.

use std::fmt;

use rookroll_core::{Move, MoveList, Outcome, Position, Reason, State, UciMove};
use rookroll_notation::{AnyPosition, MoveError};

use crate::errors::{IllegalMoveError, about};

/// Either game, where a side of chess that is not in check may also pass. That is never listed as a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WithNull(pub(crate) AnyPosition);

impl WithNull {
    /// The move that can be pushed for these squares.
    pub(crate) fn playable(&self, uci: UciMove) -> pyo3::PyResult<Move> {
        self.resolve(uci).map_err(|error| about::<IllegalMoveError>(uci, error))
    }
}

impl Position for WithNull {
    type Error = MoveError;

    #[inline(always)]
    fn state(&self) -> &State {
        self.0.state()
    }

    fn legal_moves(&self) -> MoveList {
        self.0.legal_moves()
    }

    #[inline(always)]
    fn check_move(&self, mv: Move) -> Result<(), MoveError> {
        match self.0.chess() {
            Some(chess) if mv.is_pass() && !chess.is_check() => Ok(()),
            Some(chess) => Ok(chess.check_move(mv)?),
            None => self.0.check_move(mv),
        }
    }

    #[inline(always)]
    fn after_unchecked(&self, mv: Move) -> Self {
        // `AnyPosition` does the same, with a call and a copy more.
        Self(self.0.chess().map_or_else(|| self.0.after_unchecked(mv), |chess| chess.after_unchecked(mv).into()))
    }

    fn is_check(&self) -> bool {
        self.0.is_check()
    }

    fn outcome_after(&self, repetitions: usize) -> Option<Outcome> {
        self.0.outcome_after(repetitions)
    }

    fn claimable_draw_after(&self, repetitions: usize) -> Option<Reason> {
        self.0.claimable_draw_after(repetitions)
    }
}

impl fmt::Display for WithNull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
