//! What stands where, and what it attacks.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rookroll_core::cpu::Portable;
use rookroll_core::{self as core, Bitboard, Color, Rank, Role, Square, attacks};
use rookroll_loose::{checkers, pin_line};

use super::{BaseBoard, Board, Held, lock};
use crate::piece::Piece;
use crate::values::{Arg, Mask, is_white, piece_type};

impl BaseBoard {
    #[inline]
    pub(crate) fn pieces(&self) -> core::Board {
        self.lock().setup().board
    }

    fn pin_line(&self, color: Color, square: Square) -> Option<Bitboard> {
        let stack = self.lock();
        pin_line(&stack.setup().board, color, square).filter(|_| stack.dice.is_none())
    }
}

#[pymethods]
impl BaseBoard {
    /// The piece on a square, or `None`.
    fn piece_at(&self, square: Arg<Square>) -> Option<Piece> {
        self.pieces().piece_at(square.0).map(Piece)
    }

    /// The type of the piece on a square, or `None`.
    fn piece_type_at(&self, square: Arg<Square>) -> Option<usize> {
        self.pieces().role_at(square.0).map(piece_type)
    }

    /// The colour of the piece on a square, or `None`.
    fn color_at(&self, square: Arg<Square>) -> Option<bool> {
        self.pieces().color_at(square.0).map(is_white)
    }

    /// The square of that side's king, or `None`.
    fn king(&self, color: Arg<Color>) -> Option<usize> {
        self.pieces().pieces(color.0, Role::King).last().map(Square::index)
    }

    /// A dictionary from squares to their pieces, for all squares or those of a mask.
    #[pyo3(signature = (*, mask=Mask::ALL))]
    fn piece_map<'py>(&self, py: Python<'py>, mask: Mask) -> PyResult<Bound<'py, PyDict>> {
        let board = self.pieces();
        let map = PyDict::new(py);
        for square in (board.occupied() & mask.0).into_iter().rev() {
            map.set_item(square.index(), board.piece_at(square).map(Piece))?;
        }
        Ok(map)
    }

    /// How many pieces there are.
    fn piece_count(&self) -> usize {
        self.pieces().occupied().len()
    }

    /// The FEN's first field.
    fn board_fen(&self) -> String {
        self.pieces().to_string()
    }

    /// `pieces` as a mask, in which a1 is the lowest bit.
    fn pieces_mask(&self, piece_type: Arg<Role>, color: Arg<Color>) -> u64 {
        self.pieces().pieces(color.0, piece_type.0).0
    }

    /// `attacks` as a mask.
    fn attacks_mask(&self, square: Arg<Square>) -> u64 {
        let board = self.pieces();
        board.piece_at(square.0).map_or(0, |piece| attacks::piece(piece, square.0, board.occupied()).0)
    }

    /// `attackers` as a mask.
    #[pyo3(signature = (color, square, occupied=None))]
    fn attackers_mask(&self, color: Arg<Color>, square: Arg<Square>, occupied: Option<Mask>) -> u64 {
        let board = self.pieces();
        board.attackers_through(Portable, square.0, color.0, occupied.map_or(board.occupied(), |mask| mask.0)).0
    }

    /// Whether that side attacks a square. Only the `occupied` squares block, if they are given.
    #[pyo3(signature = (color, square, occupied=None))]
    fn is_attacked_by(&self, color: Arg<Color>, square: Arg<Square>, occupied: Option<Mask>) -> bool {
        self.attackers_mask(color, square, occupied) != 0
    }

    /// `pin` as a mask.
    fn pin_mask(&self, color: Arg<Color>, square: Arg<Square>) -> u64 {
        self.pin_line(color.0, square.0).unwrap_or(Bitboard::FULL).0
    }

    /// Whether a square alone shields that side's king, whatever stands on it. In Dice Chess nothing is pinned.
    fn is_pinned(&self, color: Arg<Color>, square: Arg<Square>) -> bool {
        self.pin_line(color.0, square.0).is_some()
    }

    /// The mask of all pieces.
    #[getter]
    fn occupied(&self) -> u64 {
        self.pieces().occupied().0
    }

    /// The masks of each side's pieces. Index it with a colour.
    #[getter]
    fn occupied_co(&self) -> (u64, u64) {
        let board = self.pieces();
        (board.by_color(Color::Black).0, board.by_color(Color::White).0)
    }

    /// The mask of all pawns.
    #[getter]
    fn pawns(&self) -> u64 {
        self.pieces().by_role(Role::Pawn).0
    }

    /// The mask of all knights.
    #[getter]
    fn knights(&self) -> u64 {
        self.pieces().by_role(Role::Knight).0
    }

    /// The mask of all bishops.
    #[getter]
    fn bishops(&self) -> u64 {
        self.pieces().by_role(Role::Bishop).0
    }

    /// The mask of all rooks.
    #[getter]
    fn rooks(&self) -> u64 {
        self.pieces().by_role(Role::Rook).0
    }

    /// The mask of all queens.
    #[getter]
    fn queens(&self) -> u64 {
        self.pieces().by_role(Role::Queen).0
    }

    /// The mask of all kings.
    #[getter]
    fn kings(&self) -> u64 {
        self.pieces().by_role(Role::King).0
    }
}

/// Whether a rook with the right to castle stands on a side of its king.
fn may_castle(board: &Held<'_>, color: Color, is_on_side: impl Fn(Square, Square) -> bool) -> bool {
    let setup = lock(board).legal_setup();
    let rooks = setup.castling_rooks & Rank::First.relative_to(color);
    setup.board.king(color).is_some_and(|king| rooks.into_iter().any(|rook| is_on_side(rook, king)))
}

#[pymethods]
impl Board {
    /// `checkers` as a mask.
    pub(super) fn checkers_mask(slf: &Held<'_>) -> u64 {
        let stack = lock(slf);
        let setup = stack.setup();
        if stack.has_check() { checkers(&setup.board, setup.turn).0 } else { 0 }
    }

    /// Whether the side that has just moved is in check.
    fn was_into_check(slf: &Held<'_>) -> bool {
        let stack = lock(slf);
        let setup = stack.setup();
        stack.has_check() && checkers(&setup.board, !setup.turn).any()
    }

    /// `castling_rights` without those that lack their king or their rook.
    fn clean_castling_rights(slf: &Held<'_>) -> u64 {
        lock(slf).legal_setup().castling_rooks.0
    }

    /// Whether that side still has a right to castle.
    fn has_castling_rights(slf: &Held<'_>, color: Arg<Color>) -> bool {
        may_castle(slf, color.0, |_, _| true)
    }

    /// Whether that side still has the right to castle short.
    fn has_kingside_castling_rights(slf: &Held<'_>, color: Arg<Color>) -> bool {
        may_castle(slf, color.0, |rook, king| rook > king)
    }

    /// Whether that side still has the right to castle long.
    fn has_queenside_castling_rights(slf: &Held<'_>, color: Arg<Color>) -> bool {
        may_castle(slf, color.0, |rook, king| rook < king)
    }

    /// Whether a right to castle belongs to a king or a rook off its usual square.
    fn has_chess960_castling_rights(slf: &Held<'_>) -> bool {
        let mut setup = lock(slf).setup();
        setup.chess960 = true;
        rookroll_loose::with_possible_rights(setup).needs_chess960()
    }

    /// Whether a capture en passant can be played.
    fn has_legal_en_passant(slf: &Held<'_>) -> bool {
        lock(slf).legal_setup().en_passant.is_some()
    }
}
