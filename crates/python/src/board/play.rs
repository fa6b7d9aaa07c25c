//! Playing, spelling and judging moves.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use rookroll_core::{self as core, Bitboard, CastlingSide, Position, Role, Square, UciMove};
use rookroll_notation::{PositionSan, san};

use super::{Board, LegalMoves};
use crate::errors::{IllegalMoveError, about, bad_san};
use crate::moves::{Move, Uci};
use crate::values::Arg;

impl Board {
    fn playable(&self, mv: &Move) -> PyResult<core::Move> {
        self.game()?.position().playable(mv.uci)
    }

    /// What a move means by the way that the pieces go, even if it leaves the king in check.
    #[inline]
    fn meaning(&self, mv: &Move) -> PyResult<core::Move> {
        self.position()?.state().interpret(mv.uci).map_err(|error| about::<IllegalMoveError>(mv.uci, error))
    }

    fn read_san(&self, text: &str) -> PyResult<core::Move> {
        let position = self.game()?.position();
        if text == "--" {
            return position.playable(UciMove::Pass);
        }
        san::parse_forgiving(&position.0, text).map_err(|error| bad_san(text, error))
    }

    fn read_uci(&self, text: &str) -> PyResult<core::Move> {
        self.game()?.position().playable(Move::parse(text)?)
    }

    fn form(&self, mv: core::Move) -> Uci {
        Uci(self.game.position().uci(mv))
    }
}

#[pymethods]
impl Board {
    /// The moves that can be played. In Dice Chess, those that some roll allows: `choices` has those of one roll.
    #[getter]
    fn legal_moves(slf: Py<Self>) -> LegalMoves {
        LegalMoves { board: slf }
    }

    /// Plays a move, or raises `IllegalMoveError` with the reason. In chess, a null move is allowed unless in check.
    fn push(&mut self, r#move: &Bound<'_, Move>) -> PyResult<()> {
        let mv = r#move.get();
        if self.edit.is_none()
            && let Some(listed) = self.game.position().0.chess().and_then(|chess| mv.as_listed_in(chess))
        {
            self.game.play_unchecked(listed);
            return Ok(());
        }
        self.play_turn(self.meaning(mv)?, &[])
    }

    /// Takes back the last move and returns it, or raises `IndexError`.
    fn pop(&mut self) -> PyResult<Uci> {
        let mv = self.game.undo().ok_or_else(|| PyIndexError::new_err("there is no move to take back"))?;
        let left = self.game.moves().len();
        self.rolls.pop_if(|(index, _)| *index == left);
        Ok(self.form(mv))
    }

    /// The last move. It raises `IndexError` if there is none.
    fn peek(&self) -> PyResult<Uci> {
        self.game.moves().last().map(|&mv| self.form(mv)).ok_or_else(|| PyIndexError::new_err("no move was played"))
    }

    /// The moves so far, in a new list.
    #[getter]
    fn move_stack(&self) -> Vec<Uci> {
        Uci::line(self.game.start(), self.game.moves().iter().copied())
    }

    /// The legal move that a text such as `Nf3` means. Spellings such as `0-0`, `nf3` and `g1f3` are forgiven.
    fn parse_san(&self, san: &str) -> PyResult<Uci> {
        self.read_san(san).map(|mv| self.form(mv))
    }

    /// Plays the move of `parse_san`, and returns it.
    fn push_san(&mut self, san: &str) -> PyResult<Uci> {
        let mv = self.read_san(san)?;
        self.play_turn(mv, &[]).map(|()| self.form(mv))
    }

    /// The legal move that a text such as `g1f3` means.
    fn parse_uci(&self, uci: &str) -> PyResult<Uci> {
        self.read_uci(uci).map(|mv| self.form(mv))
    }

    /// Plays the move of `parse_uci`, and returns it.
    fn push_uci(&mut self, uci: &str) -> PyResult<Uci> {
        let mv = self.read_uci(uci)?;
        self.play_turn(mv, &[]).map(|()| self.form(mv))
    }

    /// A legal move in standard algebraic notation.
    fn san(&self, r#move: &Move) -> PyResult<String> {
        Ok(self.position()?.san(self.playable(r#move)?).as_str().to_owned())
    }

    /// Plays a move, and returns its `san`.
    fn san_and_push(&mut self, r#move: &Bound<'_, Move>) -> PyResult<String> {
        let san = self.san(r#move.get())?;
        self.push(r#move).map(|()| san)
    }

    /// A move's text in UCI form, with castling as this board writes it.
    fn uci(&self, r#move: &Move) -> String {
        self.meaning(r#move).map_or(r#move.uci, |mv| self.form(mv).0).to_string()
    }

    /// A line of moves from here with their numbers, such as `1. e4 e5 2. Nf3`.
    fn variation_san(&self, variation: &Bound<'_, PyAny>) -> PyResult<String> {
        let start = *self.game()?.position();
        let mut position = start;
        let mut moves = Vec::new();
        for item in variation.try_iter()? {
            let mv = position.playable(item?.cast::<Move>()?.get().uci)?;
            position.play_unchecked(mv);
            moves.push(mv);
        }
        let line = start.line_as_san(moves).map_err(|error| IllegalMoveError::new_err(error.to_string()))?;
        // python-chess has no space after Black's number.
        Ok(line.replacen("... ", "...", 1))
    }

    /// The legal move between two squares. A pawn becomes a queen unless told otherwise.
    #[pyo3(signature = (from_square, to_square, promotion=None))]
    fn find_move(
        &self,
        from_square: Arg<Square>,
        to_square: Arg<Square>,
        promotion: Option<Arg<Role>>,
    ) -> PyResult<Uci> {
        let position = self.game()?.position();
        let from = from_square.0;
        let to = to_square.0;
        let promotes = position.board().role_at(from) == Some(Role::Pawn) && Bitboard::BACK_RANKS.contains(to);
        let promotion = promotion.map(|role| role.0).or(promotes.then_some(Role::Queen));
        position.playable(UciMove::Move { from, to, promotion }).map(|mv| self.form(mv))
    }

    /// Whether a move is among the `legal_moves`.
    pub(super) fn is_legal(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.position()?.resolve(r#move.uci).is_ok())
    }

    /// Whether a move captures, en passant included.
    fn is_capture(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.position()?.is_capture(self.meaning(r#move)?))
    }

    /// Whether a move captures en passant.
    fn is_en_passant(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.meaning(r#move)?.is_en_passant())
    }

    /// Whether a move is a capture or a pawn's.
    fn is_zeroing(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.position()?.is_zeroing(self.meaning(r#move)?))
    }

    /// Whether a move castles.
    fn is_castling(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.meaning(r#move)?.is_castle())
    }

    /// Whether a move castles short.
    fn is_kingside_castling(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.meaning(r#move)?.castling_side() == Some(CastlingSide::Kingside))
    }

    /// Whether a move castles long.
    fn is_queenside_castling(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.meaning(r#move)?.castling_side() == Some(CastlingSide::Queenside))
    }

    /// Whether a legal move gives check. In Dice Chess none does.
    fn gives_check(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.position()?.gives_check(self.playable(r#move)?))
    }

    /// Whether a legal move mates.
    fn gives_checkmate(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.position()?.after_unchecked(self.playable(r#move)?).chess().is_some_and(|after| after.is_checkmate()))
    }

    /// The legal moves that capture, in a new list.
    fn generate_legal_captures(&self) -> PyResult<Vec<Uci>> {
        let position = self.position()?;
        Ok(Uci::line(position, position.legal_moves().into_iter().filter(|&mv| position.is_capture(mv))))
    }
}
