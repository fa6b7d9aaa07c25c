//! What happens when the rolled piece cannot move.

use core::{fmt, str::FromStr};

/// What happens when the rolled face has no move. It displays and parses as `pass`, `reroll` or `pawn`.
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
}

impl Rule {
    /// The three rules, in order of [`index`](Self::index).
    pub const ALL: [Self; 3] = [Self::Pass, Self::Reroll, Self::Pawn];

    /// Its place in [`ALL`](Self::ALL).
    #[must_use]
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its name in records and on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["pass", "reroll", "pawn"][self.index()]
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
        f.write_str("the dice rule is pass, reroll or pawn")
    }
}

impl core::error::Error for ParseRuleError {}
