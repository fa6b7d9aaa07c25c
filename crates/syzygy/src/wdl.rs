//! The result with best play.

use std::{fmt, ops::Neg};

/// Win, draw or loss with best play, for the side to move. The better result is the greater, and `as i8` gives the
/// usual number from -2 to 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
pub enum Wdl {
    /// A loss.
    Loss = -2,
    /// A loss that the 50-move rule turns into a draw.
    BlessedLoss = -1,
    /// A draw.
    Draw = 0,
    /// A win that the 50-move rule turns into a draw.
    CursedWin = 1,
    /// A win.
    Win = 2,
}

impl Wdl {
    /// In the order of the numbers that a table stores.
    pub(crate) const ALL: [Self; 5] = [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    pub(crate) fn sign(self) -> i32 {
        (self as i32).signum()
    }

    /// The distance of a position whose best move is zeroing. A result that the 50-move rule spoils counts 100 more.
    pub(crate) fn zeroing_distance(self) -> i32 {
        self.sign() * if matches!(self, Self::CursedWin | Self::BlessedLoss) { 101 } else { 1 }
    }
}

/// The same result for the other side.
impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[(2 - self as i8) as usize]
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "a loss",
            Self::BlessedLoss | Self::CursedWin => "a draw by the 50-move rule",
            Self::Draw => "a draw",
            Self::Win => "a win",
        })
    }
}
