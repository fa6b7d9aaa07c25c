//! Check, draws and the end of the game.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use rookroll_core::{Chess, Color, Outcome, Position, Reason};

use super::Board;
use crate::values::{Arg, is_white};

impl Board {
    /// A question that Dice Chess answers with no.
    fn in_chess(&self, holds: impl Fn(&Chess) -> bool) -> PyResult<bool> {
        Ok(self.position()?.chess().is_some_and(holds))
    }

    fn has_quiet_plies(&self, plies: u32) -> PyResult<bool> {
        let position = self.position()?;
        Ok(position.halfmove_clock() >= plies && !position.legal_moves().is_empty())
    }

    fn claim(&self) -> PyResult<Option<Reason>> {
        Ok(if self.can_claim_fifty_moves()? {
            Some(Reason::FiftyMoves)
        } else if self.can_claim_threefold_repetition()? {
            Some(Reason::ThreefoldRepetition)
        } else {
            self.game()?.claimable_draw()
        })
    }

    pub(crate) fn ending(&self, claim_draw: bool) -> PyResult<Option<Outcome>> {
        match self.game()?.outcome() {
            None if claim_draw => Ok(self.claim()?.map(Outcome::draw)),
            outcome => Ok(outcome),
        }
    }
}

#[pymethods]
impl Board {
    /// How the game has ended, or `None`. With `claim_draw`, a draw that may be claimed ends it too.
    #[pyo3(signature = (*, claim_draw=false))]
    fn outcome<'py>(&self, py: Python<'py>, claim_draw: bool) -> PyResult<Option<Bound<'py, PyAny>>> {
        static MAKE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let Some(Outcome { winner, reason }) = self.ending(claim_draw)? else { return Ok(None) };
        MAKE.import(py, "rookroll.outcome", "_outcome")?.call1((reason.name(), winner.map(is_white))).map(Some)
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&self, claim_draw: bool) -> PyResult<bool> {
        Ok(self.ending(claim_draw)?.is_some())
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on.
    #[pyo3(signature = (*, claim_draw=false))]
    fn result(&self, claim_draw: bool) -> PyResult<&'static str> {
        Ok(self.ending(claim_draw)?.map_or("*", Outcome::result))
    }

    /// Whether the side to move is in check. Dice Chess has no check.
    fn is_check(&self) -> PyResult<bool> {
        self.in_chess(Chess::is_check)
    }

    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> PyResult<bool> {
        self.in_chess(Chess::is_checkmate)
    }

    /// Whether the side to move is stalemated.
    fn is_stalemate(&self) -> PyResult<bool> {
        self.in_chess(Chess::is_stalemate)
    }

    /// Whether neither side has the pieces to mate.
    fn is_insufficient_material(&self) -> PyResult<bool> {
        self.in_chess(Chess::is_insufficient_material)
    }

    /// Whether that side may still mate, however much the opponent helps. It is false only where that is proved.
    fn can_mate(&self, py: Python<'_>, color: Arg<Color>) -> PyResult<bool> {
        let position = *self.position()?;
        Ok(py.detach(|| position.can_win(color.0)))
    }

    /// Whether the position has stood so many times, this one included.
    #[pyo3(signature = (count=3))]
    fn is_repetition(&self, count: i64) -> PyResult<bool> {
        Ok(self.game()?.repetitions() as i64 >= count)
    }

    /// Whether chess is drawn because the position stands for the fifth time.
    fn is_fivefold_repetition(&self) -> PyResult<bool> {
        Ok(self.dice().is_none() && self.is_repetition(5)?)
    }

    /// Whether fifty moves have gone by without a capture or a pawn move.
    fn is_fifty_moves(&self) -> PyResult<bool> {
        self.has_quiet_plies(100)
    }

    /// Whether seventy-five have, which draws the game.
    fn is_seventyfive_moves(&self) -> PyResult<bool> {
        self.has_quiet_plies(150)
    }

    /// Whether fifty moves may be claimed: now or, in chess, with the next move.
    fn can_claim_fifty_moves(&self) -> PyResult<bool> {
        let has_last =
            |chess: &Chess| chess.halfmove_clock() == 99 && chess.legal_moves().iter().any(|&mv| !chess.is_zeroing(mv));
        Ok(self.is_fifty_moves()? || self.in_chess(has_last)?)
    }

    /// Whether a third repetition may be claimed in chess: now, or with the next move.
    fn can_claim_threefold_repetition(&self) -> PyResult<bool> {
        self.in_chess(|chess| {
            let mut game = self.game.clone();
            let repeats = |mv| {
                let is_third = game.play_on(mv).is_ok() && game.repetitions() >= 3;
                game.undo();
                is_third
            };
            self.game.repetitions() >= 3 || chess.legal_moves().into_iter().any(repeats)
        })
    }

    /// Whether any draw may be claimed.
    fn can_claim_draw(&self) -> PyResult<bool> {
        Ok(self.claim()?.is_some())
    }
}
