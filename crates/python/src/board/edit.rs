//! Editing a board, which may pass through positions that are not valid.

use std::collections::HashMap;

use pyo3::prelude::*;
use rookroll_core::{self as core, Bitboard, Color, Position, Setup, SetupError, Square};

use super::Board;
use crate::errors::{FenError, about, argument};
use crate::piece::Piece;
use crate::values::{Arg, is_white, positive};

#[derive(Clone)]
pub(super) struct Edit {
    /// With the rights that the pieces rule out for now, as a further edit may bring them back.
    wanted: Setup,
    pub(super) problem: Option<SetupError>,
    /// The board before the first edit. If the edits are undone, its moves return.
    original: Board,
}

fn possible(mut setup: Setup) -> Setup {
    setup.drop_impossible_rights();
    setup
}

impl Board {
    /// The position, valid or not.
    #[inline]
    pub(super) fn setup(&self) -> Setup {
        match &self.edit {
            Some(edit) if edit.problem.is_some() => possible(edit.wanted),
            _ => self.game.position().to_setup(),
        }
    }

    pub(super) fn change(&mut self, change: impl FnOnce(&mut Setup)) {
        let (mut wanted, original) = match self.edit.take() {
            Some(edit) => (edit.wanted, edit.original),
            None => (self.setup(), self.clone()),
        };
        change(&mut wanted);
        if wanted == original.setup() {
            *self = original;
            return;
        }
        let old = original.game.position().0;
        let new = old.with_setup(&possible(wanted));
        *self = Self::at(new.unwrap_or(old));
        self.edit = Some(Box::new(Edit { wanted, problem: new.err(), original }));
    }

    fn put(&mut self, square: Square, piece: Option<core::Piece>) -> Option<Piece> {
        let mut old = None;
        self.change(|setup| old = setup.board.set(square, piece));
        old.map(Piece)
    }
}

#[pymethods]
impl Board {
    /// Whether the position is one of its game. Only edits can make it otherwise, and the rules then raise.
    pub(super) fn is_valid(&self) -> bool {
        self.game().is_ok()
    }

    /// Puts a piece on a square, or clears it. Like every edit, it forgets the moves.
    fn set_piece_at(&mut self, square: Arg<Square>, piece: Option<Piece>) {
        self.put(square.0, piece.map(|piece| piece.0));
    }

    /// Clears a square, and returns what stood there.
    fn remove_piece_at(&mut self, square: Arg<Square>) -> Option<Piece> {
        self.put(square.0, None)
    }

    /// Replaces all pieces by those of a dictionary from squares to pieces.
    fn set_piece_map(&mut self, pieces: HashMap<Arg<Square>, Piece>) {
        self.change(|setup| {
            setup.board = core::Board::EMPTY;
            for (square, piece) in pieces {
                setup.board.set(square.0, Some(piece.0));
            }
        });
    }

    /// Replaces all pieces by those of a FEN's first field.
    fn set_board_fen(&mut self, fen: &str) -> PyResult<()> {
        let board = fen.trim().parse().map_err(|error| about::<FenError>(fen, error))?;
        self.change(|setup| setup.board = board);
        Ok(())
    }

    /// Sets the castling rights from a FEN's field, such as `KQkq`.
    fn set_castling_fen(&mut self, castling_fen: &str) -> PyResult<()> {
        let fen = format!("{} w {castling_fen} - 0 1", self.setup().board);
        let read: Setup = fen.parse().map_err(|error| about::<FenError>(castling_fen, error))?;
        self.change(|setup| setup.castling_rooks = read.castling_rooks);
        Ok(())
    }

    /// Removes all pieces.
    fn clear_board(&mut self) {
        self.change(|setup| setup.board = core::Board::EMPTY);
    }

    /// Removes all pieces and rights, with White to make the first move.
    fn clear(&mut self) -> PyResult<()> {
        *self = Self::new(None, self.chess960(), self.dice())?;
        Ok(())
    }

    /// Forgets the moves.
    fn clear_stack(&mut self) {
        if let Ok(&position) = self.position() {
            *self = Self::at(position);
        }
    }

    /// A new board with the ranks flipped and the colours swapped.
    fn mirror(&self) -> Self {
        let mut mirrored = Self::at(self.game.position().0);
        mirrored.change(|setup| *setup = self.setup().mirror());
        mirrored
    }

    /// The side to move.
    #[getter]
    fn turn(&self) -> bool {
        is_white(self.setup().turn)
    }

    #[setter]
    fn set_turn(&mut self, turn: Arg<Color>) {
        self.change(|setup| setup.turn = turn.0);
    }

    /// The squares of the rooks that may still castle, as a mask.
    #[getter]
    fn castling_rights(&self) -> u64 {
        self.setup().castling_rooks.0
    }

    #[setter]
    fn set_castling_rights(&mut self, mask: u64) {
        self.change(|setup| setup.castling_rooks = Bitboard(mask));
    }

    /// Where a pawn would land if it captured en passant. It is `None` unless that can be played.
    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.setup().en_passant.map(Square::index)
    }

    #[setter]
    fn set_ep_square(&mut self, square: Option<Arg<Square>>) {
        self.change(|setup| setup.en_passant = square.map(|square| square.0));
    }

    /// The moves of either side since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.setup().halfmove_clock
    }

    #[setter]
    fn set_halfmove_clock(&mut self, clock: i64) -> PyResult<()> {
        let clock = u32::try_from(clock).map_err(|_| argument(format_args!("no halfmove clock is {clock}")))?;
        self.change(|setup| setup.halfmove_clock = clock);
        Ok(())
    }

    /// The number of the move, from 1.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.setup().fullmove_number
    }

    #[setter]
    fn set_fullmove_number(&mut self, number: i64) -> PyResult<()> {
        let number = positive("fullmove_number", number)?;
        self.change(|setup| setup.fullmove_number = number);
        Ok(())
    }

    /// Whether castling is written as the king taking its rook.
    #[getter]
    pub(super) fn chess960(&self) -> bool {
        self.setup().chess960
    }

    #[setter]
    fn set_chess960(&mut self, chess960: bool) {
        self.change(|setup| setup.chess960 = chess960);
    }
}
