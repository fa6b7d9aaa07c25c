//! The games of the family.

use core::{fmt, str::FromStr};

use crate::Dice;

/// Which Dice Chess is played. The first three have one die, and differ in what happens when its face has no move. It
/// displays and parses as `pass`, `reroll`, `pawn`, `two` or `three`.
///
/// ```
/// use rookroll_dice::Rule;
///
/// assert_eq!("reroll".parse(), Ok(Rule::Reroll));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Rule {
    /// The turn ends.
    Pass,
    /// Roll again until a face has a move. If none has, the turn ends.
    Reroll,
    /// Make any pawn move but en passant. If there is none, the turn ends.
    Pawn,
    /// Two dice: one legal move of chess with a piece of either face, or with any piece on doubles.
    Two,
    /// Three dice: a move for each, and as many as can be made.
    Three,
}

impl Rule {
    /// Every rule, in order of [`index`](Self::index).
    pub const ALL: [Self; 5] = [Self::Pass, Self::Reroll, Self::Pawn, Self::Two, Self::Three];

    /// The rules with one die.
    pub const ONE_DIE: [Self; 3] = [Self::Pass, Self::Reroll, Self::Pawn];

    /// How many dice are rolled.
    #[must_use]
    #[inline(always)]
    pub const fn dice(self) -> usize {
        match self {
            Self::Pass | Self::Reroll | Self::Pawn => 1,
            Self::Two => 2,
            Self::Three => 3,
        }
    }

    /// Every roll of that many dice: 6, 21 or 56.
    #[must_use]
    #[inline]
    pub fn rolls(self) -> &'static [Dice] {
        Dice::rolls(self.dice())
    }

    /// Its place in [`ALL`](Self::ALL).
    #[must_use]
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its name in records and on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["pass", "reroll", "pawn", "two", "three"][self.index()]
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text)).ok_or(ParseRuleError)
    }
}

/// The text is not the name of a [`Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseRuleError;

impl fmt::Display for ParseRuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the dice rule is pass, reroll, pawn, two or three")
    }
}

impl core::error::Error for ParseRuleError {}
