//! Playing and judging moves.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use rookroll_core::{self as core, Bitboard, CastlingSide, Position, Role, Setup, Square, UciMove};
use rookroll_loose::shape;

use super::{Board, Held, Stack, lock};
use crate::moves::{AnyMove, Uci};
use crate::rules::Rules;
use crate::values::Arg;

impl Stack {
    /// What a move means and the rules that can play it, even if it leaves the king in check.
    pub(super) fn meaning(&self, uci: UciMove) -> PyResult<(Rules, core::Move)> {
        let rules = self.rules()?;
        if self.dice.is_some() {
            let rules = rules.for_spelling(|rules| rules.resolve(uci).ok());
            return Ok((rules, rules.playable(uci)?));
        }
        match rules.resolve(uci) {
            Ok(mv) => Ok((*rules, mv)),
            Err(_) => Ok((Rules::Loose(self.loose()?), self.pseudo_legal(uci)?)),
        }
    }

    /// The setup, which has one en passant square, as this move needs it.
    fn setup_facing(&self, uci: UciMove) -> Setup {
        let mut setup = self.setup();
        if let UciMove::Move { to, .. } = uci
            && setup.passed_squares().contains(to)
        {
            setup.en_passant = Some(to);
        }
        setup
    }

    fn after(&self, uci: UciMove) -> PyResult<Rules> {
        self.meaning(uci).map(|(rules, mv)| rules.after_unchecked(mv))
    }

    #[inline]
    pub(super) fn push(&mut self, mv: AnyMove) -> PyResult<()> {
        match self.chess().and_then(|chess| mv.as_listed_in(chess)) {
            Some(listed) => {
                self.now.game.play_unchecked(listed);
                Ok(())
            }
            None => self.push_checked(mv),
        }
    }

    #[inline(never)]
    fn push_checked(&mut self, mv: AnyMove) -> PyResult<()> {
        if mv.may_expose_king {
            return self.play_pseudo_legal(mv.uci, &[]);
        }
        let legal = self.rules()?.playable(mv.uci)?;
        self.now.game.play_unchecked(legal);
        Ok(())
    }
}

#[pymethods]
impl Board {
    /// Plays a legal move, a null move, or one that `pseudo_legal_moves` has given. Any other raises
    /// `IllegalMoveError` with the reason.
    fn push(slf: &Held<'_>, r#move: AnyMove) -> PyResult<()> {
        lock(slf).push(r#move)
    }

    /// Takes back the last move and returns it, or raises `IndexError`.
    fn pop(slf: &Held<'_>) -> PyResult<Uci> {
        lock(slf).undo().map(Uci).ok_or_else(|| PyIndexError::new_err("there is no move to take back"))
    }

    /// The last move. It raises `IndexError` if there is none.
    fn peek(slf: &Held<'_>) -> PyResult<Uci> {
        let stack = lock(slf);
        let games = stack.stretches().map(|stretch| &stretch.game);
        let last = games.filter_map(|game| Some(game.start().uci(*game.moves().last()?))).last();
        last.map(Uci).ok_or_else(|| PyIndexError::new_err("no move was played"))
    }

    /// The moves so far, in a new list.
    #[getter]
    fn move_stack(slf: &Held<'_>) -> Vec<Uci> {
        lock(slf).turns().map(|(uci, _)| Uci(uci)).collect()
    }

    /// The legal move between two squares. A pawn becomes a queen unless told otherwise.
    #[pyo3(signature = (from_square, to_square, promotion=None))]
    fn find_move(
        slf: &Held<'_>,
        from_square: Arg<Square>,
        to_square: Arg<Square>,
        promotion: Option<Arg<Role>>,
    ) -> PyResult<Uci> {
        let rules = *lock(slf).rules()?;
        let from = from_square.0;
        let to = to_square.0;
        let promotes = rules.board().role_at(from) == Some(Role::Pawn) && Bitboard::BACK_RANKS.contains(to);
        let promotion = promotion.map(|role| role.0).or(promotes.then_some(Role::Queen));
        let uci = UciMove::Move { from, to, promotion };
        rules.for_spelling(|rules| rules.resolve(uci).ok()).playable(uci).map(|mv| Uci(rules.uci(mv)))
    }

    /// Whether a move captures, en passant included.
    fn is_capture(slf: &Held<'_>, r#move: AnyMove) -> bool {
        shape::is_capture(&lock(slf).setup_facing(r#move.uci), r#move.uci)
    }

    /// Whether a move captures en passant.
    fn is_en_passant(slf: &Held<'_>, r#move: AnyMove) -> bool {
        shape::is_en_passant(&lock(slf).setup_facing(r#move.uci), r#move.uci)
    }

    /// Whether a move is a capture or a pawn's.
    fn is_zeroing(slf: &Held<'_>, r#move: AnyMove) -> bool {
        shape::is_zeroing(&lock(slf).setup(), r#move.uci)
    }

    /// Whether no position from before a move can come back: it is zeroing, or gives up a right.
    fn is_irreversible(slf: &Held<'_>, r#move: AnyMove) -> PyResult<bool> {
        let stack = lock(slf);
        let before = stack.legal_setup();
        let ends_a_right =
            before.en_passant.is_some() || stack.after(r#move.uci)?.castling_rooks() != before.castling_rooks;
        Ok(ends_a_right || shape::is_zeroing(&before, r#move.uci))
    }

    /// Whether a move castles.
    fn is_castling(slf: &Held<'_>, r#move: AnyMove) -> bool {
        shape::castling_side(&lock(slf).setup(), r#move.uci).is_some()
    }

    /// Whether a move castles short.
    fn is_kingside_castling(slf: &Held<'_>, r#move: AnyMove) -> bool {
        shape::castling_side(&lock(slf).setup(), r#move.uci) == Some(CastlingSide::Kingside)
    }

    /// Whether a move castles long.
    fn is_queenside_castling(slf: &Held<'_>, r#move: AnyMove) -> bool {
        shape::castling_side(&lock(slf).setup(), r#move.uci) == Some(CastlingSide::Queenside)
    }

    /// Whether a move gives check. Of Dice Chess, only the game with two dice has check.
    fn gives_check(slf: &Held<'_>, r#move: AnyMove) -> PyResult<bool> {
        Ok(lock(slf).after(r#move.uci)?.is_check())
    }

    /// Whether a move mates.
    fn gives_checkmate(slf: &Held<'_>, r#move: AnyMove) -> PyResult<bool> {
        let after = lock(slf).after(r#move.uci)?;
        Ok(after.is_check() && after.legal_moves().is_empty())
    }
}
