//! Who sits at the board.

use std::fmt;
use std::str::FromStr;

use rookroll_ai::{Level, ParseStrengthError, RatingInDiceError, Strength};
use rookroll_notation::AnyPosition;
use serde::{Deserialize, Serialize};

/// A person or an engine. Its text, which serde uses too, is `human`, `ai`, `ai:LEVEL`, `ai:RATING`, `random` or
/// `uci:COMMAND`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Participant {
    /// A person.
    Human,
    /// Our engine.
    Ai(Strength),
    /// It plays any legal move.
    Random,
    /// A UCI engine, by its command. A session never runs it, and a front end must not run one that a file names.
    Outside(String),
}

/// The text is not a [`Participant`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseParticipantError {
    /// It is no kind of player.
    #[error("a player is human, ai, ai:LEVEL, ai:RATING, random or uci:COMMAND")]
    Kind,
    /// What follows `ai:` is wrong.
    #[error(transparent)]
    Strength(#[from] ParseStrengthError),
}

impl Participant {
    /// Who plays against this player if nobody is named.
    #[must_use]
    pub fn usual_opponent(&self) -> Self {
        if *self == Self::Human { Self::Ai(Level::Club.into()) } else { Self::Human }
    }

    /// Checks that it can play the game of this position.
    ///
    /// # Errors
    ///
    /// If it has a rating and the game is Dice Chess. A session would let the club level stand in.
    pub fn check(&self, position: &AnyPosition) -> Result<(), RatingInDiceError> {
        match self {
            Self::Ai(strength) if position.dice().is_some() => strength.for_dice().map(drop),
            _ => Ok(()),
        }
    }

    /// What a record calls the player until somebody gives a name.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Human => "Human".to_owned(),
            Self::Ai(strength) => format!("Rookroll ({strength})"),
            Self::Random => "Random".to_owned(),
            Self::Outside(command) => command.rsplit(['/', '\\']).next().unwrap_or(command).to_owned(),
        }
    }
}

impl FromStr for Participant {
    type Err = ParseParticipantError;

    fn from_str(text: &str) -> Result<Self, ParseParticipantError> {
        if let Some(command) = text.strip_prefix("uci:").filter(|command| !command.trim().is_empty()) {
            return Ok(Self::Outside(command.to_owned()));
        }
        match text.to_lowercase().as_str() {
            "human" => Ok(Self::Human),
            "random" => Ok(Self::Random),
            "ai" => Ok(Self::Ai(Strength::default())),
            other => Ok(Self::Ai(other.strip_prefix("ai:").ok_or(ParseParticipantError::Kind)?.parse()?)),
        }
    }
}

impl fmt::Display for Participant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Ai(strength) => write!(f, "ai:{strength}"),
            Self::Random => f.write_str("random"),
            Self::Outside(command) => write!(f, "uci:{command}"),
        }
    }
}

impl From<Participant> for String {
    fn from(player: Participant) -> Self {
        player.to_string()
    }
}

impl TryFrom<String> for Participant {
    type Error = ParseParticipantError;

    fn try_from(text: String) -> Result<Self, ParseParticipantError> {
        text.parse()
    }
}
