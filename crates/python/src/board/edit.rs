//! Editing a board, which may pass through positions that are not valid.

use std::collections::HashMap;

use pyo3::prelude::*;
use rookroll_core::{self as core, Color, Setup, Square};
use rookroll_dice::Rule;
use rookroll_loose::{Defect, defects};

use super::{BaseBoard, Board, Held, lock};
use crate::errors::{ArgumentError, FenError, about, argument};
use crate::piece::{AnyPiece, Piece};
use crate::values::{Arg, Mask, is_white, positive};

#[pymethods]
impl BaseBoard {
    /// Puts a piece on a square, or clears it. Like every change to the pieces, it forgets the moves.
    fn set_piece_at(&self, square: Arg<Square>, piece: Option<AnyPiece>) {
        self.lock().edit(|setup| setup.board.set(square.0, piece.map(|piece| piece.0)));
    }

    /// Clears a square, and returns what stood there.
    fn remove_piece_at(&self, square: Arg<Square>) -> Option<Piece> {
        self.lock().edit(|setup| setup.board.set(square.0, None)).map(Piece)
    }

    /// Replaces all pieces by those of a dictionary from squares to pieces.
    fn set_piece_map(&self, pieces: HashMap<Arg<Square>, AnyPiece>) {
        let mut board = core::Board::EMPTY;
        for (square, piece) in pieces {
            board.set(square.0, Some(piece.0));
        }
        self.lock().edit(|setup| setup.board = board);
    }

    /// Replaces all pieces by those of a FEN's first field.
    pub(super) fn set_board_fen(&self, fen: &str) -> PyResult<()> {
        let board = fen.trim().parse().map_err(|error| about::<FenError>(fen, error))?;
        self.lock().edit(|setup| setup.board = board);
        Ok(())
    }

    /// Sets up the Chess960 start with this number, from 0 to 959.
    fn set_chess960_pos(&self, scharnagl: i64) -> PyResult<()> {
        let start = u16::try_from(scharnagl).ok().and_then(Setup::chess960);
        let start = start.ok_or_else(|| about::<ArgumentError>(scharnagl, "Chess960 has the starts 0 to 959"))?;
        self.lock().edit(|setup| *setup = start);
        Ok(())
    }

    /// The number of the Chess960 start in which the pieces stand, or `None`.
    fn chess960_pos(&self) -> Option<u16> {
        let board = self.pieces();
        let could_be = board.occupied() == core::Board::START.occupied();
        (0..960)
            .take_while(|_| could_be)
            .find(|&number| Setup::chess960(number).is_some_and(|start| start.board == board))
    }

    /// Flips the ranks and swaps the colours.
    fn apply_mirror(&self) {
        self.lock().edit(|setup| *setup = setup.mirror());
    }
}

/// The bit of `rookroll.Status`.
fn status_bit(defect: Defect) -> u32 {
    match defect {
        Defect::NoKing(color) => color.pick(0, 1),
        Defect::TooManyKings => 2,
        Defect::TooManyPawns(color) => color.pick(3, 4),
        Defect::PawnOnBackRank => 5,
        Defect::TooManyPieces(color) => color.pick(6, 7),
        Defect::CastlingRights => 8,
        Defect::EnPassant => 9,
        Defect::OpponentInCheck => 10,
        Defect::Empty => 11,
        Defect::TooManyCheckers => 15,
        _ => 16,
    }
}

#[pymethods]
impl Board {
    fn _status(slf: &Held<'_>) -> u32 {
        let stack = lock(slf);
        // In Dice Chess either king may be attacked, and the game ends when a king is taken.
        let is_dice = stack.dice_position().is_ok();
        let is_of_chess = |defect: &Defect| {
            matches!(
                defect,
                Defect::NoKing(_) | Defect::OpponentInCheck | Defect::TooManyCheckers | Defect::ImpossibleCheck
            )
        };
        let mut setup = stack.setup();
        if stack.dice == Some(Rule::Three) {
            setup.set_passed_squares(setup.passed_squares() - setup.passed_squares_with_three_dice());
        }
        let found = defects(&setup).filter(|defect| !(is_dice && is_of_chess(defect)));
        found.map(|defect| 1 << status_bit(defect)).sum()
    }

    /// Sets the castling rights from a FEN's field, such as `KQkq`, and forgets the moves.
    fn set_castling_fen(slf: &Held<'_>, castling_fen: &str) -> PyResult<()> {
        let mut stack = lock(slf);
        let rights = if castling_fen.is_empty() { "-" } else { castling_fen };
        let fen = format!("{} w {rights} - 0 1", stack.setup().board);
        let read: Setup = fen.parse().map_err(|error| about::<FenError>(castling_fen, error))?;
        stack.edit(|setup| setup.castling_rooks = read.castling_rooks);
        Ok(())
    }

    /// Removes all pieces and rights, with White to make the first move.
    fn clear(slf: &Held<'_>) {
        lock(slf).edit(|setup| {
            let chess960 = setup.chess960;
            *setup = Setup::EMPTY;
            setup.chess960 = chess960;
        });
    }

    /// Forgets the moves.
    fn clear_stack(slf: &Held<'_>) {
        lock(slf).edit(|_| {});
    }

    /// The side to move.
    #[getter]
    fn turn(slf: &Held<'_>) -> bool {
        is_white(lock(slf).setup().turn)
    }

    #[setter]
    fn set_turn(slf: &Held<'_>, turn: Arg<Color>) {
        lock(slf).adjust(|setup| setup.turn = turn.0);
    }

    /// The squares of the rooks that may still castle, as a mask. After an edit it may name some that are not there.
    #[getter]
    fn castling_rights(slf: &Held<'_>) -> u64 {
        lock(slf).setup().castling_rooks.0
    }

    #[setter]
    fn set_castling_rights(slf: &Held<'_>, mask: Mask) {
        lock(slf).adjust(|setup| setup.castling_rooks = mask.0);
    }

    /// The square that a pawn has just passed with a double step, whether or not it can be taken there, or `None`.
    #[getter]
    fn ep_square(slf: &Held<'_>) -> Option<usize> {
        lock(slf).setup().en_passant.map(Square::index)
    }

    #[setter]
    fn set_ep_square(slf: &Held<'_>, square: Option<Arg<Square>>) {
        lock(slf).adjust(|setup| setup.set_passed_squares(square.map(|square| square.0).into()));
    }

    /// The moves of either side since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(slf: &Held<'_>) -> u32 {
        lock(slf).setup().halfmove_clock
    }

    #[setter]
    fn set_halfmove_clock(slf: &Held<'_>, clock: i64) -> PyResult<()> {
        let clock = u32::try_from(clock).map_err(|_| argument(format_args!("no halfmove clock is {clock}")))?;
        lock(slf).adjust(|setup| setup.halfmove_clock = clock);
        Ok(())
    }

    /// The number of the move, from 1.
    #[getter]
    fn fullmove_number(slf: &Held<'_>) -> u32 {
        lock(slf).setup().fullmove_number
    }

    #[setter]
    fn set_fullmove_number(slf: &Held<'_>, number: i64) -> PyResult<()> {
        let number = positive("fullmove_number", number)?;
        lock(slf).adjust(|setup| setup.fullmove_number = number);
        Ok(())
    }

    /// Whether castling is written as the king taking its rook.
    #[getter]
    fn chess960(slf: &Held<'_>) -> bool {
        lock(slf).setup().chess960
    }

    #[setter]
    fn set_chess960(slf: &Held<'_>, chess960: bool) {
        lock(slf).adjust(|setup| setup.chess960 = chess960);
    }

    /// The turns since the start of the game, by the move number.
    fn ply(slf: &Held<'_>) -> u64 {
        crate::values::ply(&lock(slf).setup())
    }
}
