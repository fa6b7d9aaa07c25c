//! The inputs that a move changes few of: sets of squares, each of which has an input for every square.

use rookroll_core::{Bitboard, Board, Color, Role, Square, attacks};

use crate::chess::reach::ahead;

/// A side has one for each role, and then these five kinds of pawn.
const PER_SIDE: usize = 11;
const PASSED: usize = 6;

pub(super) const QUEENSIDE: Bitboard = Bitboard(0x0f0f_0f0f_0f0f_0f0f);

/// How many planes there are.
pub const PLANES: usize = 2 * PER_SIDE;

/// White's planes, and then Black's.
#[derive(Clone, Copy, Debug)]
pub struct Planes(pub [Bitboard; PLANES]);

impl Planes {
    /// Those of a board.
    #[must_use]
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let mut planes = [Bitboard::EMPTY; PLANES];
        planes[..PER_SIDE].copy_from_slice(&of_side(board, Color::White));
        planes[PER_SIDE..].copy_from_slice(&of_side(board, Color::Black));
        Self(planes)
    }

    #[inline(always)]
    pub(super) fn passed_pawns(&self, color: Color) -> Bitboard {
        self.0[color.index() * PER_SIDE + PASSED]
    }
}

#[inline(always)]
fn of_side(board: &Board, color: Color) -> [Bitboard; PER_SIDE] {
    let own = |role: Role| board.pieces(color, role);
    let beside = |squares: Bitboard| squares.west() | squares.east();
    let pawns = own(Role::Pawn);
    let enemies = board.pieces(!color, Role::Pawn);
    let behind = ahead(!color, pawns);
    let opposed = ahead(!color, enemies);
    let front = ahead(color, pawns) | pawns;
    let isolated = pawns - beside(front | behind);
    let backward = (pawns - beside(front)) & (attacks::pawns(!color, enemies) | enemies).forward(!color);
    let weak = isolated | backward;
    let passed = pawns - behind - opposed - beside(opposed);
    let connected = pawns & beside(pawns | pawns.forward(color));
    let doubled = pawns & behind;
    let [knights, bishops, rooks] = [own(Role::Knight), own(Role::Bishop), own(Role::Rook)];
    let [queens, king] = [own(Role::Queen), own(Role::King)];
    [pawns, knights, bishops, rooks, queens, king, passed, connected, doubled, weak & opposed, weak - opposed]
}

/// How a side sees the board: with its own planes first, from its own end, and with its king on the kingside.
#[derive(Clone, Copy, Debug)]
pub struct Perspective {
    color: Color,
    pub(super) is_mirrored: bool,
}

impl Perspective {
    /// That of this side.
    #[must_use]
    #[inline(always)]
    pub fn new(board: &Board, color: Color) -> Self {
        Self { color, is_mirrored: (board.pieces(color, Role::King) & QUEENSIDE).any() }
    }

    /// The input for a square of a plane.
    #[must_use]
    #[inline(always)]
    pub fn input(self, plane: usize, square: Square) -> usize {
        let flip = self.color.pick(0, 56) | (7 * usize::from(self.is_mirrored));
        (plane + self.color.index() * PER_SIDE) % PLANES * 64 + (square.index() ^ flip)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pawns_are_told_apart() {
        let planes = Planes::of(&"4k3/8/7p/2p1P3/4P1P1/1P5P/P7/4K3".parse().unwrap());
        let names = |set: Bitboard| set.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ");
        let kinds: Vec<_> = planes.0[PASSED..PER_SIDE].iter().copied().map(names).collect();
        assert_eq!(kinds, ["a2 e5", "b3 g4", "e4", "", "e4 e5"]);
        assert_eq!(planes.0[PLANES - 2..], [Square::H6.into(), Square::C5.into()]);
    }
}
