//! What stands where, and what it attacks.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rookroll_core::{Bitboard, Color, Rank, Role, Square, attacks};

use super::Board;
use crate::piece::Piece;
use crate::values::{Arg, is_white, piece_type, square_set};

impl Board {
    fn mask(&self, role: Role) -> u64 {
        self.setup().board.by_role(role).0
    }

    /// Whether a rook with the right to castle stands on a side of its king.
    fn may_castle(&self, color: Color, is_on_side: impl Fn(Square, Square) -> bool) -> bool {
        let setup = self.setup();
        let rooks = setup.castling_rooks & Bitboard::from(Rank::First.relative_to(color));
        setup.board.king(color).is_some_and(|king| rooks.into_iter().any(|rook| is_on_side(rook, king)))
    }
}

#[pymethods]
impl Board {
    /// The piece on a square, or `None`.
    fn piece_at(&self, square: Arg<Square>) -> Option<Piece> {
        self.setup().board.piece_at(square.0).map(Piece)
    }

    /// The type of the piece on a square, or `None`.
    fn piece_type_at(&self, square: Arg<Square>) -> Option<usize> {
        self.setup().board.role_at(square.0).map(piece_type)
    }

    /// The colour of the piece on a square, or `None`.
    fn color_at(&self, square: Arg<Square>) -> Option<bool> {
        self.setup().board.color_at(square.0).map(is_white)
    }

    /// The square of that side's king, or `None`.
    fn king(&self, color: Arg<Color>) -> Option<usize> {
        self.setup().board.king(color.0).map(Square::index)
    }

    /// A dictionary from squares to their pieces.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let board = self.setup().board;
        let map = PyDict::new(py);
        for square in board.occupied().into_iter().rev() {
            map.set_item(square.index(), board.piece_at(square).map(Piece))?;
        }
        Ok(map)
    }

    /// How many pieces there are.
    fn piece_count(&self) -> usize {
        self.setup().board.occupied().len()
    }

    /// The squares of one side's pieces of one type.
    fn pieces<'py>(&self, py: Python<'py>, piece_type: Arg<Role>, color: Arg<Color>) -> PyResult<Bound<'py, PyAny>> {
        square_set(py, Bitboard(self.pieces_mask(piece_type, color)))
    }

    /// `pieces` as a mask, in which a1 is the lowest bit.
    fn pieces_mask(&self, piece_type: Arg<Role>, color: Arg<Color>) -> u64 {
        self.setup().board.pieces(color.0, piece_type.0).0
    }

    /// The squares that the piece on a square attacks, pinned or not.
    fn attacks<'py>(&self, py: Python<'py>, square: Arg<Square>) -> PyResult<Bound<'py, PyAny>> {
        square_set(py, Bitboard(self.attacks_mask(square)))
    }

    /// `attacks` as a mask.
    fn attacks_mask(&self, square: Arg<Square>) -> u64 {
        let board = self.setup().board;
        board.piece_at(square.0).map_or(0, |piece| attacks::piece(piece, square.0, board.occupied()).0)
    }

    /// That side's pieces that attack a square, pinned or not.
    fn attackers<'py>(&self, py: Python<'py>, color: Arg<Color>, square: Arg<Square>) -> PyResult<Bound<'py, PyAny>> {
        square_set(py, Bitboard(self.attackers_mask(color, square)))
    }

    /// `attackers` as a mask.
    fn attackers_mask(&self, color: Arg<Color>, square: Arg<Square>) -> u64 {
        self.setup().board.attackers(square.0, color.0).0
    }

    /// Whether that side attacks a square.
    fn is_attacked_by(&self, color: Arg<Color>, square: Arg<Square>) -> bool {
        self.attackers_mask(color, square) != 0
    }

    /// The pieces that give check. In Dice Chess there are none.
    fn checkers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        square_set(py, self.position()?.chess().map_or(Bitboard::EMPTY, |chess| chess.checkers()))
    }

    /// Whether that side's piece on a square is pinned to its king. In Dice Chess none is.
    fn is_pinned(&self, color: Arg<Color>, square: Arg<Square>) -> PyResult<bool> {
        Ok(self.position()?.chess().is_some_and(|chess| chess.pinned(color.0).contains(square.0)))
    }

    /// Whether that side still has a right to castle.
    fn has_castling_rights(&self, color: Arg<Color>) -> bool {
        self.may_castle(color.0, |_, _| true)
    }

    /// Whether that side still has the right to castle short.
    fn has_kingside_castling_rights(&self, color: Arg<Color>) -> bool {
        self.may_castle(color.0, |rook, king| rook > king)
    }

    /// Whether that side still has the right to castle long.
    fn has_queenside_castling_rights(&self, color: Arg<Color>) -> bool {
        self.may_castle(color.0, |rook, king| rook < king)
    }

    /// Whether a capture en passant can be played.
    fn has_legal_en_passant(&self) -> bool {
        self.is_valid() && self.setup().en_passant.is_some()
    }

    /// The mask of all pieces.
    #[getter]
    fn occupied(&self) -> u64 {
        self.setup().board.occupied().0
    }

    /// The masks of each side's pieces. Index it with a colour.
    #[getter]
    fn occupied_co(&self) -> (u64, u64) {
        let board = self.setup().board;
        (board.by_color(Color::Black).0, board.by_color(Color::White).0)
    }

    /// The mask of all pawns.
    #[getter]
    fn pawns(&self) -> u64 {
        self.mask(Role::Pawn)
    }

    /// The mask of all knights.
    #[getter]
    fn knights(&self) -> u64 {
        self.mask(Role::Knight)
    }

    /// The mask of all bishops.
    #[getter]
    fn bishops(&self) -> u64 {
        self.mask(Role::Bishop)
    }

    /// The mask of all rooks.
    #[getter]
    fn rooks(&self) -> u64 {
        self.mask(Role::Rook)
    }

    /// The mask of all queens.
    #[getter]
    fn queens(&self) -> u64 {
        self.mask(Role::Queen)
    }

    /// The mask of both kings.
    #[getter]
    fn kings(&self) -> u64 {
        self.mask(Role::King)
    }
}
