//! Check, draws and the end of the game.

use pyo3::prelude::*;
use rookroll_core::{Color, Outcome, Position, Reason};
use rookroll_loose::lacks_mating_material;

use super::{Board, Held, Stack, lock};
use crate::values::{Arg, is_white};

impl Stack {
    fn lacks_material(&self, color: Color) -> bool {
        self.dice.is_none() && lacks_mating_material(&self.setup().board, color)
    }

    fn is_insufficient_material(&self) -> bool {
        if self.dice.is_some() {
            return self.has_ended_by(Reason::InsufficientMaterial).unwrap_or(false);
        }
        Color::ALL.into_iter().all(|color| self.lacks_material(color))
    }

    fn has_ended_by(&self, reason: Reason) -> PyResult<bool> {
        Ok(self.rules()?.outcome().is_some_and(|outcome| outcome.reason == reason))
    }

    fn is_fifty_moves(&self) -> PyResult<bool> {
        Ok(self.rules()?.claimable_draw_after(1) == Some(Reason::FiftyMoves))
    }

    fn can_claim_fifty_moves(&self) -> PyResult<bool> {
        let rules = self.rules()?;
        let allows_claim = |&mv| rules.after_unchecked(mv).claimable_draw_after(1) == Some(Reason::FiftyMoves);
        Ok(self.is_fifty_moves()? || self.dice.is_none() && rules.legal_moves().iter().any(allows_claim))
    }

    /// It plays each move and takes it back, which is cheaper than a copy of the game.
    fn can_claim_repetition(&mut self) -> PyResult<bool> {
        let moves = self.rules()?.legal_moves();
        let game = &mut self.now.game;
        let mut is_claimable_after = |mv: Option<_>| {
            mv.into_iter().for_each(|mv| game.play_unchecked(mv));
            let claim = game.position().claimable_draw_after(game.repetitions());
            mv.and_then(|_| game.undo());
            claim == Some(Reason::ThreefoldRepetition)
        };
        Ok(is_claimable_after(None) || moves.into_iter().map(Some).any(is_claimable_after))
    }

    fn claim(&mut self) -> PyResult<Option<Reason>> {
        Ok(if self.can_claim_fifty_moves()? {
            Some(Reason::FiftyMoves)
        } else if self.can_claim_repetition()? {
            Some(Reason::ThreefoldRepetition)
        } else {
            self.game()?.claimable_draw()
        })
    }

    pub(crate) fn ending(&mut self, claim_draw: bool) -> PyResult<Option<Outcome>> {
        match self.game()?.outcome() {
            None if claim_draw => Ok(self.claim()?.map(Outcome::draw)),
            // Where both hold, python-chess names the material.
            Some(Outcome { reason: Reason::Stalemate, .. }) if self.is_insufficient_material() => {
                Ok(Some(Outcome::draw(Reason::InsufficientMaterial)))
            }
            outcome => Ok(outcome),
        }
    }
}

#[pymethods]
impl Board {
    fn _ending(slf: &Held<'_>, claim_draw: bool) -> PyResult<Option<(&'static str, Option<bool>)>> {
        Ok(lock(slf).ending(claim_draw)?.map(|outcome| (outcome.reason.name(), outcome.winner.map(is_white))))
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(slf: &Held<'_>, claim_draw: bool) -> PyResult<bool> {
        Ok(lock(slf).ending(claim_draw)?.is_some())
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on.
    #[pyo3(signature = (*, claim_draw=false))]
    fn result(slf: &Held<'_>, claim_draw: bool) -> PyResult<&'static str> {
        Ok(lock(slf).ending(claim_draw)?.map_or("*", Outcome::result))
    }

    /// Whether the side to move is in check. Of Dice Chess, only the game with two dice has check.
    fn is_check(slf: &Held<'_>) -> bool {
        Self::checkers_mask(slf) != 0
    }

    /// Whether the side to move is mated.
    fn is_checkmate(slf: &Held<'_>) -> PyResult<bool> {
        Ok(Self::is_check(slf) && lock(slf).has_ended_by(Reason::Checkmate)?)
    }

    /// Whether the side to move is stalemated.
    fn is_stalemate(slf: &Held<'_>) -> PyResult<bool> {
        lock(slf).has_ended_by(Reason::Stalemate)
    }

    /// Whether neither side has the pieces to mate.
    fn is_insufficient_material(slf: &Held<'_>) -> bool {
        lock(slf).is_insufficient_material()
    }

    /// Whether that side lacks the pieces to mate. `can_mate` also looks at where they stand.
    fn has_insufficient_material(slf: &Held<'_>, color: Arg<Color>) -> bool {
        lock(slf).lacks_material(color.0)
    }

    /// Whether that side may still mate, however much the opponent helps. It is false only where that is proved.
    fn can_mate(slf: &Held<'_>, color: Arg<Color>) -> PyResult<bool> {
        let position = lock(slf).position()?;
        Ok(slf.py().detach(|| position.can_win(color.0)))
    }

    /// Whether the position has stood so many times, this one included.
    #[pyo3(signature = (count=3))]
    fn is_repetition(slf: &Held<'_>, count: i64) -> PyResult<bool> {
        Ok(lock(slf).game()?.repetitions() as i64 >= count)
    }

    /// Whether chess is drawn because the position stands for the fifth time.
    fn is_fivefold_repetition(slf: &Held<'_>) -> PyResult<bool> {
        let is_chess = lock(slf).dice.is_none();
        Ok(is_chess && Self::is_repetition(slf, 5)?)
    }

    /// Whether fifty moves have gone by without a capture or a pawn move.
    fn is_fifty_moves(slf: &Held<'_>) -> PyResult<bool> {
        lock(slf).is_fifty_moves()
    }

    /// Whether seventy-five have, which draws the game.
    fn is_seventyfive_moves(slf: &Held<'_>) -> PyResult<bool> {
        let stack = lock(slf);
        Ok(stack.setup().halfmove_clock >= 2 * 75 && stack.is_fifty_moves()?)
    }

    /// Whether fifty moves may be claimed: now or, in chess, with the next move.
    fn can_claim_fifty_moves(slf: &Held<'_>) -> PyResult<bool> {
        lock(slf).can_claim_fifty_moves()
    }

    /// Whether a third repetition may be claimed in chess: now, or with the next move.
    fn can_claim_threefold_repetition(slf: &Held<'_>) -> PyResult<bool> {
        lock(slf).can_claim_repetition()
    }

    /// Whether any draw may be claimed.
    fn can_claim_draw(slf: &Held<'_>) -> PyResult<bool> {
        Ok(lock(slf).claim()?.is_some())
    }
}
