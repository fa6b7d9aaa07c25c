//! The marks of bad moves.

use std::fmt;

/// How bad a move is. It displays as a word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Mark {
    /// It loses 0.05 points, or 0.02 in Dice Chess, where one move decides less.
    Inaccuracy,
    /// It loses 0.1 points, or 0.05 in Dice Chess.
    Mistake,
    /// It loses 0.2 points, or 0.1 in Dice Chess.
    Blunder,
}

impl Mark {
    /// `?!`, `?` or `??`.
    #[must_use]
    pub const fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The number of its annotation glyph in PGN: `$6`, `$2` or `$4`.
    #[must_use]
    pub const fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    /// The mark that a loss earns, if any.
    pub(super) fn of_loss(loss: f32, has_dice: bool) -> Option<Self> {
        [Self::Blunder, Self::Mistake, Self::Inaccuracy].into_iter().find(|mark| loss >= mark.least_loss(has_dice))
    }

    /// The least loss that earns it, in Dice Chess or in chess.
    #[must_use]
    pub const fn least_loss(self, has_dice: bool) -> f32 {
        (if has_dice { [0.02, 0.05, 0.1] } else { [0.05, 0.1, 0.2] })[self as usize]
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}
