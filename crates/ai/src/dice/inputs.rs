//! What the network sees of a position: a few dozen switches out of [`COUNT`].
//!
//! The board is seen from the side to move. Each piece sets two inputs, which a move changes only a few of. The
//! tactical inputs say what each face could do, and are worked out afresh.

use std::ops::Range;

use rookroll_core::{Board, Color, Piece, Role, Square};

pub use super::tactics::Tactics;

/// Each piece on its square.
pub const SQUARES: Range<usize> = 0..12 * 64;
/// Each piece by how far it is from the enemy king, in ranks and files.
pub const OFFSETS: Range<usize> = after(SQUARES, 12 * 15 * 8);
/// For each side's face: its mobility, and whether it attacks the king or can move to do so.
pub const THREATS: Range<usize> = after(OFFSETS, 12 * 6 * 2 * 3);
/// For each side's face: its best capture, and whether it can answer an attack on its own king.
pub const CAPTURES: Range<usize> = after(THREATS, 12 * 6 * 2 * 4);
/// For each king: how many of its steps are safe, and how many are not.
pub const FLIGHTS: Range<usize> = after(CAPTURES, 2 * 5 * 5);
/// For each king: a lone piece between it and an enemy slider.
pub const SHIELDS: Range<usize> = after(FLIGHTS, 2 * 12 * 3);
/// How many inputs there are.
pub const COUNT: usize = SHIELDS.end;

const fn after(earlier: Range<usize>, length: usize) -> Range<usize> {
    earlier.end..earlier.end + length
}

/// Which of the network's heads values this board: endings differ too much from openings to share one.
#[must_use]
#[inline(always)]
pub fn head(board: &Board) -> usize {
    let men = board.occupied().len();
    usize::from(men > 4) + usize::from(men > 12) + usize::from(men > 23)
}

#[inline(always)]
pub(super) fn king(board: &Board, color: Color) -> Square {
    board.king(color).unwrap_or(Square::A1)
}

/// The inputs of one piece, as `viewer` sees it.
#[must_use]
#[inline(always)]
pub fn of_piece(board: &Board, viewer: Color, piece: Piece, square: Square) -> [usize; 2] {
    let kind = usize::from(piece.color != viewer) * 6 + piece.role.index();
    let square = square.relative_to(viewer);
    let target = king(board, !piece.color).relative_to(viewer);
    let ranks = 7 + square.rank().index() - target.rank().index();
    let files = square.file().index().abs_diff(target.file().index());
    [SQUARES.start + kind * 64 + square.index(), OFFSETS.start + (kind * 15 + ranks) * 8 + files]
}

/// Gives the inputs of every piece.
#[inline(always)]
pub fn of_pieces(board: &Board, viewer: Color, mut set: impl FnMut(usize)) {
    for color in Color::ALL {
        for square in board.by_color(color) {
            let role = board.role_at(square).unwrap_or(Role::Pawn);
            let [first, second] = of_piece(board, viewer, role.of(color), square);
            set(first);
            set(second);
        }
    }
}
