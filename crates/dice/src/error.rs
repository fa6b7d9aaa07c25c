//! Why a turn is refused.

use core::fmt;

use rookroll_core::{IllegalMove, Move, Role};

use crate::{Dice, Face, Rule, Waste};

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
    /// The rule has another number of dice.
    DiceCount {
        /// That rule.
        rule: Rule,
        /// How many were rolled, up to 255.
        count: u8,
    },
    /// With three dice, no move can be judged before the roll.
    RollFirst,
    /// There was a roll within a turn.
    AlreadyRolled,
    /// None of several dice allows the move.
    NoDie {
        /// The rule.
        rule: Rule,
        /// The dice that are left.
        unspent: Dice,
        /// The move.
        played: Move,
    },
    /// After the move, fewer dice could be spent than after another.
    WastesDice(Waste),
    /// The turn so far leaves a die unused, so it is legal only if it ends with the king's capture.
    MustCaptureKing,
    /// A whole turn was asked for, and its moves stop short.
    TurnUnfinished {
        /// The dice that are left.
        unspent: Dice,
    },
    /// A whole turn was asked for, and its moves go on after its end.
    TurnOver,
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
            Self::DiceCount { rule, count } => {
                let dice = ["one die", "two dice", "three dice"][rule.dice() - 1];
                write!(f, "this game is played with {dice}, and the roll has {count}")
            }
            Self::RollFirst => f.write_str("a turn with three dice needs its roll before its first move"),
            Self::AlreadyRolled => f.write_str("the dice are already rolled, and their turn is not over"),
            Self::NoDie { rule, unspent, played } => {
                let lead = match unspent.len() {
                    1 => "the last die shows",
                    left if left < rule.dice() => "the dice that are left show",
                    _ => "the dice show",
                };
                write!(f, "{lead} {}, ", unspent.in_words())?;
                match rule {
                    _ if !played.is_castle() => write!(f, "so a {} cannot move", played.role()),
                    Rule::Two => f.write_str("and castling needs a rook, a king or doubles"),
                    _ => f.write_str("and castling needs both a king and a rook"),
                }
            }
            Self::WastesDice(waste) => waste.fmt(f),
            Self::MustCaptureKing => f.write_str("this turn leaves a die unused, so it must end by capturing the king"),
            Self::TurnUnfinished { unspent } => {
                write!(f, "the turn is not over, with {} left to move", unspent.in_words())
            }
            Self::TurnOver => f.write_str("the turn is over before that move"),
        }
    }
}

impl core::error::Error for DiceError {}

impl From<IllegalMove> for DiceError {
    fn from(error: IllegalMove) -> Self {
        Self::Illegal(error)
    }
}
