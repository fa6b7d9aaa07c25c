//! Sets of squares that the inputs of the network and the policy are made of.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Color, Piece, Role, Square, attacks};

/// As [`attacks::piece`], on the CPU's own path.
#[inline(always)]
pub(super) fn reach(cpu: impl Cpu, piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => attacks::pawn(piece.color, square),
        Role::Knight => attacks::knight(square),
        Role::Bishop => cpu.bishop_attacks(square, occupied),
        Role::Rook => cpu.rook_attacks(square, occupied),
        Role::Queen => cpu.bishop_attacks(square, occupied) | cpu.rook_attacks(square, occupied),
        Role::King => attacks::king(square),
    }
}

/// By role, the squares from which a man would check this king. Those of a king are none.
#[inline(always)]
pub(super) fn checks(cpu: impl Cpu, king: Square, its_color: Color, occupied: Bitboard) -> [Bitboard; 6] {
    let diagonal = cpu.bishop_attacks(king, occupied);
    let straight = cpu.rook_attacks(king, occupied);
    [attacks::pawn(its_color, king), attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

/// The squares ahead of these on their files, as that side moves.
#[inline(always)]
pub(super) fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    let mut set = squares.forward(color).0;
    for shift in [8, 16, 32] {
        set |= color.pick(set << shift, set >> shift);
    }
    Bitboard(set)
}

/// The four ranks that are furthest from that side.
#[inline(always)]
pub(super) fn enemy_half(color: Color) -> Bitboard {
    Bitboard(color.pick(!0 << 32, !0 >> 32))
}

/// 1 if there is any such square, as a part of an input's number.
#[inline(always)]
pub(super) fn bit(squares: Bitboard) -> usize {
    usize::from(squares.any())
}
