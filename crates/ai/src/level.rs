//! The named playing strengths.

use std::{fmt, str::FromStr};

use crate::Rating;

/// How well an engine plays, in either game. It displays as its name, and parses from that or its number from 1.
///
/// A weak level looks less far ahead and misjudges moves a little, so its mistakes are ones that a person might make.
///
/// ```
/// use rookroll_ai::Level;
///
/// assert_eq!("club".parse(), Ok(Level::Club));
/// assert!(Level::Club < Level::default());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Knows the moves, and often gives pieces away.
    Beginner,
    /// Sees simple threats.
    Casual,
    /// Plays sensibly, and slips now and then.
    Club,
    /// Seldom slips.
    Expert,
    /// Plays very well, but does not think for long.
    Master,
    /// Uses all that its limits allow.
    #[default]
    Full,
}

impl Level {
    /// The levels, weakest first.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Casual, Self::Club, Self::Expert, Self::Master, Self::Full];

    /// Its name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["beginner", "casual", "club", "expert", "master", "full"][self as usize]
    }

    /// The rating that it plays chess at, from 600 to 2200 in steps of 400. Full strength has none.
    #[must_use]
    pub const fn rating(self) -> Option<Rating> {
        match self {
            Self::Full => None,
            _ => Rating::new(600 + 400 * self as u16),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let by_number = text.parse::<usize>().ok().and_then(|number| Self::ALL.get(number.checked_sub(1)?));
        let by_name = || Self::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(text));
        by_number.or_else(by_name).copied().ok_or(ParseLevelError)
    }
}

/// The text is not a [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseLevelError;

impl fmt::Display for ParseLevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = Level::ALL.iter().map(|level| level.name()).collect();
        write!(f, "a level is one of {}, or its number from 1 to {}", names.join(", "), names.len())
    }
}

impl std::error::Error for ParseLevelError {}
