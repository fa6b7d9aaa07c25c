//! The 16 bytes that a book has for each move.

use rookroll_core::{Chess, Move, Position, Role, Square, UciMove};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) key: u64,
    pub(super) mv: u16,
    pub(super) weight: u16,
    /// What other programs have learned about the move. It is only kept.
    pub(super) learn: u32,
}

impl Entry {
    pub(super) fn from_bytes(bytes: [u8; 16]) -> Self {
        let bits = u128::from_be_bytes(bytes);
        Self { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16, learn: bits as u32 }
    }

    pub(super) fn to_bytes(self) -> [u8; 16] {
        let rest = u64::from(self.mv) << 48 | u64::from(self.weight) << 32 | u64::from(self.learn);
        (u128::from(self.key) << 64 | u128::from(rest)).to_be_bytes()
    }
}

/// Six bits for the target, six for the origin, and three for a promotion. In castling the king takes its rook.
pub(super) fn encode(mv: Move) -> u16 {
    mv.to() as u16 | (mv.from() as u16) << 6 | mv.promotion().map_or(0, |role| role as u16) << 12
}

pub(super) fn decode(position: &Chess, bits: u16) -> Option<Move> {
    let square = |bits: u16| Square::ALL[usize::from(bits & 63)];
    let role = *Role::ALL.get(usize::from(bits >> 12 & 7))?;
    let promotion = (role != Role::Pawn).then_some(role);
    position.resolve(UciMove::Move { from: square(bits >> 6), to: square(bits), promotion }).ok()
}
