//! The lasting id of a game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Error;

/// Keys have this many digits, so that they sort as their numbers do.
const DIGITS: usize = 15;

/// A kept game's id, which it has for life. Older games have lower ids.
///
/// It starts from the milliseconds since 1970 at which the game was kept or, for an account's game, played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct GameId(pub(crate) u64);

impl GameId {
    /// A time that is out of all reason still leaves room for the ids after it.
    pub(crate) fn at(time: Duration) -> Self {
        const LATEST: u64 = 10u64.pow(DIGITS as u32 - 1);
        Self(time.as_millis().min(LATEST.into()) as u64)
    }

    pub(crate) fn key(self) -> String {
        format!("{:0DIGITS$}", self.0)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for GameId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().ok().filter(|_| text.len() <= DIGITS).map(Self).ok_or(Error::NoSuchGame)
    }
}

impl From<GameId> for String {
    fn from(id: GameId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for GameId {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}
