//! Playing strength by name or by rating.

use std::{fmt, str::FromStr};

use crate::{Level, ParseLevelError};

/// A chess rating that the engine can play at, from 400 to 2400. The scale is an estimate: it is tied to Stockfish's
/// `UCI_Elo`, not to games against people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "Elo")]
pub struct Rating(u16);

impl Rating {
    /// The weakest.
    pub const MIN: Self = Self(400);
    /// The strongest, short of full strength.
    pub const MAX: Self = Self(2_400);

    /// The rating, if it is within the range.
    #[must_use]
    pub const fn new(points: u16) -> Option<Self> {
        if Self::MIN.0 <= points && points <= Self::MAX.0 { Some(Self(points)) } else { None }
    }

    /// Its points.
    #[must_use]
    pub const fn get(self) -> u16 {
        self.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How well an engine plays: at a level, or in chess at a rating. It displays as it parses.
///
/// ```
/// use rookroll_ai::{ChessEngine, Level, Rating, Strength};
///
/// let strength: Strength = "1200".parse()?;
/// ChessEngine::new().set_level(strength);
/// assert_eq!(strength.rating(), Rating::new(1200));
/// assert!(strength.for_dice().is_err());
/// assert_eq!("club".parse(), Ok(Strength::Level(Level::Club)));
/// # Ok::<(), rookroll_ai::ParseStrengthError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// For either game.
    Level(Level),
    /// For chess.
    Rating(Rating),
}

impl Strength {
    /// Its rating in chess. Full strength has none.
    #[must_use]
    pub const fn rating(self) -> Option<Rating> {
        match self {
            Self::Level(level) => level.rating(),
            Self::Rating(rating) => Some(rating),
        }
    }

    /// Its level, for Dice Chess.
    ///
    /// # Errors
    ///
    /// If it is a rating.
    pub const fn for_dice(self) -> Result<Level, RatingInDiceError> {
        match self {
            Self::Level(level) => Ok(level),
            Self::Rating(_) => Err(RatingInDiceError),
        }
    }
}

impl Default for Strength {
    fn default() -> Self {
        Level::default().into()
    }
}

impl From<Level> for Strength {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}

impl From<Rating> for Strength {
    fn from(rating: Rating) -> Self {
        Self::Rating(rating)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Rating(rating) => rating.fmt(f),
        }
    }
}

impl FromStr for Strength {
    type Err = ParseStrengthError;

    fn from_str(text: &str) -> Result<Self, ParseStrengthError> {
        let rating = text.parse().ok().and_then(Rating::new).map(Self::Rating);
        rating.or(text.parse().ok().map(Self::Level)).ok_or(ParseStrengthError)
    }
}

/// The text is not a [`Strength`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseStrengthError;

impl fmt::Display for ParseStrengthError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{ParseLevelError}; in chess it can also be a rating from {} to {}", Rating::MIN, Rating::MAX)
    }
}

impl std::error::Error for ParseStrengthError {}

/// Dice Chess has no ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RatingInDiceError;

impl fmt::Display for RatingInDiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a rating is for chess only; in Dice Chess {ParseLevelError}")
    }
}

impl std::error::Error for RatingInDiceError {}
