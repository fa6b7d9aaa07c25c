//! What goes into an analysis board, and what comes out.

use std::fmt;

use rookroll_dice::Face;
use serde::{Deserialize, Serialize};

/// What a person does on the board. Edits apply to the current move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// Goes to a move.
    Go {
        /// Its place in the order of PGN, variations included, from 1. The start is 0.
        place: usize,
    },
    /// Goes along the line, as far as it reaches.
    Step {
        /// Forward, or back if it is negative.
        plies: isize,
    },
    /// Enters a variation, or the next one.
    EnterVariation,
    /// Goes to the move that this variation is an alternative to.
    LeaveVariation,
    /// Goes to the next move of the main line that is marked `?` or `??`.
    NextMistake,
    /// Goes to the previous one.
    PreviousMistake,
    /// In Dice Chess, chooses the roll for the next turn. Of several dice it gives one more, or after the last the
    /// first of a new roll. Without a roll, a move gets its piece's own with one die, and none with two.
    Roll {
        /// The face, or none to drop the roll.
        face: Option<Face>,
    },
    /// Plays a move: the record's if it has it, and else a new one.
    Move {
        /// In any usual spelling. With three dice, it may be several moves of the turn.
        text: String,
    },
    /// Plays several moves as one edit, such as an engine's line.
    Line {
        /// Where they start, as in [`Go`](Self::Go).
        place: usize,
        /// In Dice Chess, the roll for the first.
        #[serde(default)]
        rolls: Vec<Face>,
        /// Each in any usual spelling.
        moves: Vec<String>,
        /// How many of them are on the board afterwards.
        plies: usize,
    },
    /// Swaps this variation with the line that it branches from.
    Promote,
    /// Makes this line the main line.
    MakeMainLine,
    /// Deletes this move and all that follows it.
    Delete,
    /// Replaces the comment. Clocks, arrows and a review's notes stay.
    Comment {
        /// The new one, which may be empty.
        text: String,
    },
    /// Adds a glyph in place of any other of its kind, or takes it off if the move has it.
    Glyph {
        /// A sign such as `!?` or `+-`, or `$14`. An empty one takes off all.
        sign: String,
    },
    /// Replaces the arrows and the marked squares.
    Draw {
        /// As PGN's `[%cal]` and `[%csl]` spell them: `Ge2e4`, `Rd5`. Any other text is passed over.
        shapes: Vec<String>,
    },
    /// Sets some of the [tags that describe the game](super::EDITABLE_TAGS).
    Tags {
        /// Names with their values. An empty value removes its tag.
        tags: Vec<(String, String)>,
    },
    /// Goes back to the game as it was last saved.
    Revert,
    /// Takes back the last edit.
    Undo,
    /// Makes it again.
    Redo,
}

/// What has changed in the record. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", content = "move", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// This move was added.
    Added(String),
    /// The line through this move was promoted.
    Promoted(String),
    /// This move was deleted, with all that followed it.
    Deleted(String),
    /// The comment was changed.
    Commented,
    /// This move's glyphs were changed.
    Marked(String),
    /// The arrows and marked squares were changed.
    Drawn,
    /// The tags were changed.
    Tagged,
    /// A review's notes were added.
    Reviewed,
    /// The changes since the last save were dropped.
    Reverted,
    /// An edit was taken back.
    Undone,
    /// An edit was made again.
    Redone,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added(text) => write!(f, "{text} is added."),
            Self::Promoted(text) => write!(f, "The line with {text} is promoted."),
            Self::Deleted(text) => write!(f, "{text} is deleted, with all that followed it."),
            Self::Commented => f.write_str("The comment is changed."),
            Self::Marked(text) => write!(f, "The move now reads {text}"),
            Self::Drawn => f.write_str("The arrows and circles are changed."),
            Self::Tagged => f.write_str("The tags are changed."),
            Self::Reviewed => f.write_str("The game is reviewed."),
            Self::Reverted => f.write_str("The changes are dropped."),
            Self::Undone => f.write_str("The last edit is undone."),
            Self::Redone => f.write_str("The edit is made again."),
        }
    }
}
