//! What can go wrong with an outside engine.

use std::time::Duration;
use std::{fmt, io};

/// Why an outside engine gave no answer. The text reads on from the engine's name: "crashed or quit before…".
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The command is empty, or has an open quote.
    Command,
    /// The system could not run the program.
    Spawn(io::Error),
    /// It lacks an option, or does not take that value.
    Option(String),
    /// It does not play this game.
    Variant(String),
    /// It closed its output.
    Ended {
        /// The word that it owed.
        awaited: &'static str,
    },
    /// It took too long.
    Timeout {
        /// The word that it owed.
        awaited: &'static str,
        /// How long it was given.
        waited: Duration,
    },
    /// Its move cannot be played.
    Move {
        /// The move as it was written.
        text: String,
        /// What is wrong with it.
        why: String,
    },
    /// It gave a move but no evaluation.
    NoScore,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command => f.write_str("has a command that is empty or has an open quote"),
            Self::Spawn(error) => write!(f, "cannot be run: {error}"),
            Self::Option(why) => f.write_str(why),
            Self::Variant(game) => write!(f, "does not play {game}"),
            Self::Ended { awaited } => write!(f, "crashed or quit before it said {awaited}"),
            Self::Timeout { awaited, waited } => {
                write!(f, "did not say {awaited} within {:.1} s", waited.as_secs_f64())
            }
            Self::Move { text, .. } if text.is_empty() => f.write_str("said bestmove without a move"),
            Self::Move { text, why } => write!(f, "played the illegal move {text}: {why}"),
            Self::NoScore => f.write_str("gave a move but no score"),
        }
    }
}

impl std::error::Error for Error {}
