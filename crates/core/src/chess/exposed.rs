//! The rules of check for a variant in which the side not to move may be in check too.

use super::Chess;
use crate::cpu::Cpu;
use crate::movegen::Sink;
use crate::{Bitboard, IllegalMove, Move, State};

impl State {
    /// As [`Chess::generate`]. The side to move must have a king that the other does not touch, and the state must come
    /// from [`without_illegal_en_passant`](Self::without_illegal_en_passant).
    #[inline(always)]
    pub fn generate_safe(&self, cpu: impl Cpu, targets: Bitboard, sink: &mut impl Sink) {
        Chess { state: *self }.generate(cpu, targets, sink);
    }

    /// Checks that a move, which goes the way its piece does, leaves its own king safe.
    ///
    /// # Errors
    ///
    /// If it does not, or is a pass.
    #[inline]
    pub fn check_king_safety(&self, mv: Move) -> Result<(), IllegalMove> {
        Chess { state: *self }.check_king_safety(mv)
    }

    /// Drops the en passant square if each capture on it would expose the king.
    #[must_use]
    #[inline]
    pub fn without_illegal_en_passant(self) -> Self {
        let mut position = Chess { state: self };
        position.drop_illegal_en_passant();
        position.state
    }
}
