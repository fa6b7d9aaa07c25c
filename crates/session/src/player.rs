//! Who sits at the board.

use std::fmt;
use std::str::FromStr;

use rookroll_ai::{Level, ParseLevelError};
use serde::{Deserialize, Serialize};

/// A person or the AI. Its text, which serde uses too, is `human`, `ai` or `ai:LEVEL`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Player {
    /// A person.
    Human,
    /// Our engine.
    Ai(Level),
}

/// The text is not a [`Player`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePlayerError {
    /// It is no kind of player.
    #[error("a player is human, ai or ai:LEVEL")]
    Kind,
    /// What follows `ai:` is wrong.
    #[error(transparent)]
    Level(#[from] ParseLevelError),
}

impl Player {
    /// Who plays against this player if nobody is named.
    #[must_use]
    pub fn usual_opponent(&self) -> Self {
        if *self == Self::Human { Self::Ai(Level::Club) } else { Self::Human }
    }

    /// What a record calls the player until somebody gives a name.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Human => "Human".to_owned(),
            Self::Ai(level) => format!("Rookroll ({level})"),
        }
    }
}

impl FromStr for Player {
    type Err = ParsePlayerError;

    fn from_str(text: &str) -> Result<Self, ParsePlayerError> {
        match text.to_lowercase().as_str() {
            "human" => Ok(Self::Human),
            "ai" => Ok(Self::Ai(Level::default())),
            other => Ok(Self::Ai(other.strip_prefix("ai:").ok_or(ParsePlayerError::Kind)?.parse()?)),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Ai(level) => write!(f, "ai:{level}"),
        }
    }
}

impl From<Player> for String {
    fn from(player: Player) -> Self {
        player.to_string()
    }
}

impl TryFrom<String> for Player {
    type Error = ParsePlayerError;

    fn try_from(text: String) -> Result<Self, ParsePlayerError> {
        text.parse()
    }
}
