//! The squares that each piece attacks.
//!
//! These functions run on any CPU. An inner loop can have faster ones for the sliders from [`Cpu`](crate::cpu::Cpu).
//!
//! ```
//! use rookroll_core::{Bitboard, Square, attacks};
//!
//! let blockers = Bitboard::from(Square::A3) | Square::B1;
//! let reach: Vec<Square> = attacks::rook(Square::A1, blockers).into_iter().collect();
//! assert_eq!(reach, [Square::B1, Square::A2, Square::A3]);
//! ```

#[cfg(target_arch = "x86_64")]
pub(crate) mod dense;
mod lines;
mod rays;

use crate::{Bitboard, Color, Piece, Role, Square};
use lines::{Axis, slide};
#[cfg(target_arch = "x86_64")]
pub(crate) use rays::APPROACHES;
use rays::{BETWEEN, LINE, UNBLOCKED};

/// The squares that a pawn of that colour attacks.
#[must_use]
#[inline(always)]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    unblocked(Role::Pawn.of(color), square)
}

/// The squares that any of these pawns attacks.
#[must_use]
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns.west() | pawns.east()).forward(color)
}

/// The squares that a knight attacks.
#[must_use]
#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    unblocked(Role::Knight.of(Color::White), square)
}

/// The squares that a king attacks.
#[must_use]
#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    unblocked(Role::King.of(Color::White), square)
}

/// The squares that a bishop attacks, up to and including the first occupied one each way.
#[must_use]
#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(slide(Axis::Diagonal, square, occupied.0) | slide(Axis::AntiDiagonal, square, occupied.0))
}

/// The squares that a rook attacks, up to and including the first occupied one each way.
#[must_use]
#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(slide(Axis::Rank, square, occupied.0) | slide(Axis::File, square, occupied.0))
}

/// The squares that a queen attacks, up to and including the first occupied one each way.
#[must_use]
#[inline(always)]
pub fn queen(square: Square, occupied: Bitboard) -> Bitboard {
    bishop(square, occupied) | rook(square, occupied)
}

/// The squares that any piece attacks.
#[must_use]
#[inline]
pub fn piece(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => pawn(piece.color, square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => queen(square, occupied),
        Role::King => king(square),
    }
}

/// The squares that any piece attacks on an empty board.
#[must_use]
#[inline(always)]
pub const fn unblocked(piece: Piece, square: Square) -> Bitboard {
    let row = if matches!(piece.role, Role::Pawn) { 6 * piece.color.index() } else { piece.role.index() };
    Bitboard(UNBLOCKED[row][square.index()])
}

/// The squares that a bishop attacks on an empty board.
#[must_use]
#[inline(always)]
pub fn bishop_rays(square: Square) -> Bitboard {
    unblocked(Role::Bishop.of(Color::White), square)
}

/// The squares that a rook attacks on an empty board.
#[must_use]
#[inline(always)]
pub fn rook_rays(square: Square) -> Bitboard {
    unblocked(Role::Rook.of(Color::White), square)
}

/// The squares strictly between two that share a rank, file or diagonal; otherwise none.
#[must_use]
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(BETWEEN[a.index()][b.index()])
}

/// The whole rank, file or diagonal through two different squares, if they share one.
#[must_use]
#[inline(always)]
pub fn line(a: Square, b: Square) -> Bitboard {
    Bitboard(LINE[a.index()][b.index()])
}

/// The lines through a square along which a pawn can move: the file, the diagonal that rises towards the h-file, and the
/// one that falls.
#[inline(always)]
pub(crate) fn pawn_lines(square: Square) -> [Bitboard; 3] {
    let line = |axis: Axis| Bitboard(lines::MASKS[axis as usize][square.index()]);
    [line(Axis::File), line(Axis::Diagonal), line(Axis::AntiDiagonal)]
}

/// Where a knight, a bishop and a rook must stand to have a chance of attacking a square next to this one.
#[inline(always)]
pub(crate) fn king_zones(square: Square) -> [Bitboard; 3] {
    let zone = |role: usize| Bitboard(rays::KING_ZONES[role][square.index()]);
    [zone(0), zone(1), zone(2)]
}

/// As [`king_zones`], widened for every square that this side's king may cross as it castles.
#[inline(always)]
pub(crate) fn castling_zones(color: Color, king: Square) -> [Bitboard; 3] {
    let near = king_zones(king);
    let zone = |role: usize| near[role] | Bitboard(rays::CASTLING_ZONES[color.index()][role]);
    [zone(0), zone(1), zone(2)]
}
