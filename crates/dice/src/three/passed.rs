//! The rights to capture en passant, of which three dice allow several.

use rookroll_core::{Bitboard, Color, Move, Role};

/// The squares that pawns have passed: the third rank in the low byte, and the sixth in the high one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Passed(u16);

impl Passed {
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn new(squares: Bitboard) -> Self {
        Self((squares.0 >> 16 & 0xff | squares.0 >> 32 & 0xff00) as u16)
    }

    #[inline(always)]
    pub(crate) const fn squares(self) -> Bitboard {
        let bits = self.0 as u64;
        Bitboard((bits & 0xff) << 16 | (bits & 0xff00) << 32)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    /// Those that this side's pawns have passed.
    #[inline(always)]
    pub(crate) fn by(self, color: Color) -> Self {
        Self(self.0 & color.pick(0xff, 0xff00))
    }

    /// A right lapses when its pawn moves on or is captured, or when a piece lands on its square.
    #[inline(always)]
    pub(crate) fn after(self, mv: Move) -> Self {
        let touched = Bitboard::from(mv.from()) | mv.to();
        // Each pawn stands on the fourth or fifth rank, next to its square.
        let behind_touched = Self((touched.0 >> 24) as u16);
        let mut passed = self.0 & !behind_touched.0 & !Self::new(mv.to().into()).0;
        if mv.role() == Role::Pawn && mv.from().index().abs_diff(mv.to().index()) == 16 {
            passed |= behind_touched.0;
        }
        Self(passed)
    }
}
