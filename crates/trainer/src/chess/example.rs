//! A position with what it should have been worth, small enough to keep tens of millions.

use rookroll_core::{Bitboard, Board, Color, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Example(pub(super) [u8; Self::SIZE]);

impl Example {
    /// Four sets of squares, for the three bits of each role's number and for White, and then the target.
    pub(super) const SIZE: usize = 4 * 8 + 4;

    pub(super) fn new(view: &Board, target: f32) -> Self {
        let mut sets = [0, 0, 0, view.by_color(Color::White).0];
        for (role, number) in Role::ALL.into_iter().zip(1..) {
            for bit in (0..3).filter(|bit| number >> bit & 1 == 1) {
                sets[bit] |= view.by_role(role).0;
            }
        }
        let mut bytes = [0; Self::SIZE];
        bytes[..32].copy_from_slice(sets.map(u64::to_le_bytes).as_flattened());
        bytes[32..].copy_from_slice(&target.to_le_bytes());
        Self(bytes)
    }

    /// The board as the side to move sees it.
    #[inline(always)]
    pub(super) fn view(&self) -> Option<Board> {
        let set = |index: usize| Bitboard(u64::from_le_bytes(self.0.as_chunks().0[index]));
        let (one, two, four, white) = (set(0), set(1), set(2), set(3));
        let by_role = [one - two - four, two - one - four, one & two, four - one - two, four & one, four & two];
        Board::from_sets(by_role, [white, (one | two | four) - white])
    }

    /// The expected points of the side to move.
    #[inline(always)]
    pub(super) fn target(&self) -> f32 {
        f32::from_le_bytes(self.0.as_chunks().0[8])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_back_what_it_was_made_of() {
        let example = Example::new(&Board::START, 0.625);
        assert_eq!((example.view(), example.target()), (Some(Board::START), 0.625));
    }
}
