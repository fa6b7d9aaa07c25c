//! Why a turn is refused.

use core::fmt;

use rookroll_core::{IllegalMove, Move, Role};

use crate::{Face, Rule};

/// Why a move, a pass or a roll does not fit. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DiceError {
    /// No piece moves that way.
    Illegal(IllegalMove),
    /// A king has been captured.
    GameOver,
    /// The move belongs to another face.
    WrongFace {
        /// The face that was rolled.
        rolled: Face,
        /// The move.
        played: Move,
    },
    /// The player passed, but the roll allows a move.
    MustMove {
        /// The face that was rolled.
        rolled: Face,
    },
    /// The player passed, but every roll allows a move.
    CannotPass,
    /// The face has no move, so the die had to be rolled again.
    MustRollAgain {
        /// The face that was rolled.
        rolled: Face,
    },
    /// The die was rolled again, but the face stands.
    NeedlessReroll {
        /// The face that stands.
        rolled: Face,
    },
    /// The die was rolled again under a rule without rerolls.
    NoRerolls {
        /// That rule.
        rule: Rule,
    },
}

impl fmt::Display for DiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Illegal(error) => error.fmt(f),
            Self::GameOver => f.write_str("the game is over: the king has been captured"),
            Self::WrongFace { rolled, played } => {
                write!(f, "a {} was rolled, ", rolled.role())?;
                match played.role() {
                    _ if played.is_castle() => f.write_str("and castling needs a rook or a king"),
                    _ if played.is_en_passant() => f.write_str("and en passant needs a pawn roll"),
                    Role::Pawn if played.promotion().is_some() && rolled != Face::King => {
                        write!(f, "so a pawn can only promote to a {}", rolled.role())
                    }
                    role => write!(f, "so a {role} cannot move"),
                }
            }
            Self::MustMove { rolled } => {
                write!(f, "a {} was rolled and allows a move, so the player cannot pass", rolled.role())
            }
            Self::CannotPass => f.write_str("no roll lets the player pass here"),
            Self::MustRollAgain { rolled } => {
                write!(f, "a {} was rolled and has no move, so the die is rolled again", rolled.role())
            }
            Self::NeedlessReroll { rolled } => {
                write!(f, "the roll of a {} stands, so the die is not rolled again", rolled.role())
            }
            Self::NoRerolls { rule } => write!(f, "the die is never rolled again under the {rule} rule"),
        }
    }
}

impl core::error::Error for DiceError {}

impl From<IllegalMove> for DiceError {
    fn from(error: IllegalMove) -> Self {
        Self::Illegal(error)
    }
}
