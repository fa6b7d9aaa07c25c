//! What goes into practice, and what comes out.

use std::fmt;

use rookroll_core::{Color, Role, Square};
use serde::{Deserialize, Serialize};

use super::Task;
use crate::Rolls;
use crate::view::Choice;

/// What the solver does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// Tries a move. With three dice, the turn is judged when its last move is made.
    Move {
        /// In any usual spelling.
        text: String,
    },
    /// Takes back the last move of a turn that is not finished. That is no fault.
    Undo,
    /// Asks which piece moves, and a second time for the move.
    Hint,
    /// Gives up on this position, and sees its solution.
    Solution,
    /// Goes to the next position. One that is left unsolved does not come back.
    Next,
    /// Ends with the score so far.
    Stop,
}

/// How practice has gone. It displays as a sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The positions that were tried or skipped.
    pub tried: usize,
    /// Those solved at the first try, without help.
    pub solved: usize,
    /// Those solved so when they came back.
    pub solved_later: usize,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Score: {} of {} at the first try", self.solved, self.tried)?;
        match self.solved_later {
            0 => f.write_str("."),
            later => write!(f, ", and {later} more at a later one."),
        }
    }
}

/// What has happened. It displays as whole sentences, which may hold a record's text as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A position was set.
    Set(Task),
    /// The solver's roll.
    Rolled(Rolls),
    /// A move was made, and its turn goes on.
    #[non_exhaustive]
    Played {
        /// The move.
        choice: Choice,
    },
    /// Such moves were taken back.
    Undone,
    /// The move was right, and is played.
    #[non_exhaustive]
    Right {
        /// The move.
        choice: Choice,
        /// The rest of its turn.
        rest: Vec<Choice>,
        /// The solution's own move, if that is another.
        expected: Option<String>,
        /// Whether that one is stronger. It is enough to avoid a mistake.
        is_weaker: bool,
    },
    /// The move is in the repertoire too, but this line goes on with another. It is not played, and is no fault.
    #[non_exhaustive]
    Alternative {
        /// The move.
        choice: Choice,
        /// The rest of its turn.
        rest: Vec<Choice>,
    },
    /// What the record says of a move.
    #[non_exhaustive]
    Comment {
        /// Its words.
        text: String,
    },
    /// The move was wrong, and is not played.
    #[non_exhaustive]
    Wrong {
        /// The move.
        choice: Choice,
        /// The rest of its turn.
        rest: Vec<Choice>,
        /// The record's comment on it or the engine's reason, as a sentence.
        why: Option<String>,
    },
    /// The solution went on with a move that the solver has no say in.
    #[non_exhaustive]
    Replied {
        /// By whom.
        color: Color,
        /// The move.
        choice: Choice,
        /// The rest of its turn.
        rest: Vec<Choice>,
    },
    /// The first hint.
    #[non_exhaustive]
    PieceHint {
        /// What moves.
        role: Role,
        /// Where it stands.
        from: Square,
    },
    /// The second hint.
    #[non_exhaustive]
    MoveHint {
        /// The move.
        choice: Choice,
    },
    /// The position is solved.
    #[non_exhaustive]
    Solved {
        /// Whether it will come back, as it took a wrong move or a hint.
        comes_back: bool,
        /// The record's comment on the last move.
        comment: Option<String>,
    },
    /// The solution is shown. The position will come back.
    #[non_exhaustive]
    Shown {
        /// Its moves, with their numbers.
        line: String,
    },
    /// Practice is over.
    Finished(Score),
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Set(task) => task.fmt(f),
            Self::Rolled(roll) => f.write_str(&roll.sentence()),
            Self::Played { choice } => write!(f, "{} is played, and the turn goes on.", choice.san),
            Self::Undone => f.write_str("That is taken back."),
            Self::Right { choice, rest, expected: None, .. } => write!(f, "{} is right.", choice.with(rest)),
            Self::Right { choice, rest, expected: Some(own), is_weaker: true } => {
                write!(f, "{} is right, though {own} is stronger.", choice.with(rest))
            }
            Self::Right { choice, rest, expected: Some(own), .. } => {
                write!(f, "{} is right, and as good as {own}.", choice.with(rest))
            }
            Self::Alternative { choice, rest } => {
                write!(f, "{} is in your repertoire too, but this line goes on with another move.", choice.with(rest))
            }
            Self::Comment { text } => f.write_str(text),
            Self::Wrong { choice, rest, why: None } => write!(f, "{} is not it. Try again.", choice.with(rest)),
            Self::Wrong { choice, rest, why: Some(why) } => {
                write!(f, "{} is not it. {why} Try again.", choice.with(rest))
            }
            Self::Replied { color, choice, .. } if choice.squares.is_none() => write!(f, "{color} passes."),
            Self::Replied { color, choice, rest } => write!(f, "{color} replies {}.", choice.with(rest)),
            Self::PieceHint { role, from } => write!(f, "Hint: move the {role} on {from}."),
            Self::MoveHint { choice } => write!(f, "Hint: play {}.", choice.san),
            Self::Solved { comes_back, comment } => {
                f.write_str(if *comes_back { "Solved. This one will come back." } else { "Solved!" })?;
                comment.iter().try_for_each(|words| write!(f, " {words}"))
            }
            Self::Shown { line } => write!(f, "The solution is {line}. This one will come back."),
            Self::Finished(score) => score.fmt(f),
        }
    }
}
