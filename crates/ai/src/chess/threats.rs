//! The squares that the side not to move attacks.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Chess, Position, Role, attacks};

#[derive(Clone, Copy)]
pub(super) struct Threats {
    /// For each role, the squares on which a lesser piece would attack it.
    pub(super) by_lesser: [Bitboard; 6],
    pub(super) all: Bitboard,
}

impl Threats {
    pub(super) const NONE: Self = Self { by_lesser: [Bitboard::EMPTY; 6], all: Bitboard::EMPTY };

    /// Whether a lesser piece attacks one of the mover's.
    #[inline(always)]
    pub(super) fn endanger(&self, position: &Chess) -> bool {
        let mut attacked = Bitboard::EMPTY;
        for role in Role::ALL {
            attacked |= self.by_lesser[role.index()] & position.board().by_role(role);
        }
        (attacked & position.board().by_color(position.turn())).any()
    }

    #[inline(always)]
    pub(super) fn against_mover(cpu: impl Cpu, position: &Chess) -> Self {
        let board = position.board();
        let them = !position.turn();
        let pawns = attacks::pawns(them, board.pieces(them, Role::Pawn));
        let mut minors = pawns;
        for square in board.pieces(them, Role::Knight) {
            minors |= attacks::knight(square);
        }
        for square in board.pieces(them, Role::Bishop) {
            minors |= cpu.bishop_attacks(square, board.occupied());
        }
        let mut rooks = minors;
        for square in board.pieces(them, Role::Rook) {
            rooks |= cpu.rook_attacks(square, board.occupied());
        }
        let mut all = rooks | attacks::king(position.king(them));
        for square in board.pieces(them, Role::Queen) {
            all |= cpu.bishop_attacks(square, board.occupied()) | cpu.rook_attacks(square, board.occupied());
        }
        Self { by_lesser: [Bitboard::EMPTY, pawns, pawns, minors, rooks, Bitboard::EMPTY], all }
    }
}
