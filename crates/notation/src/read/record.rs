//! What the reader gives for each game.

use std::ops::Range;
use std::str::FromStr;

use super::Reader;
use super::place::Place;
use crate::{Decoded, Diagnostic, Fault, GameTree, Report, Tags};

/// One game of a file, sound or faulty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The game. If it is faulty, its tags and its moves up to the fault.
    pub tree: GameTree,
    /// Its place in the file, its fault and its warnings.
    pub report: Report,
}

impl Record {
    /// The game, if it is sound.
    ///
    /// # Errors
    ///
    /// Its fault.
    pub fn into_tree(self) -> Result<GameTree, Box<Diagnostic<Fault>>> {
        self.report.error.map_or(Ok(self.tree), Err)
    }
}

/// A game that [`Reader::skim`] has found and not played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its tags.
    pub tags: Tags,
    /// Its bytes in the [`Decoded`] text.
    pub span: Range<u64>,
    /// The way back to it.
    pub bookmark: Bookmark,
}

/// Where a game starts, for [`Reader::resume`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bookmark {
    pub(super) number: u64,
    pub(super) place: Place,
}

impl Bookmark {
    /// The game's place in the file, from 1.
    #[must_use]
    pub fn number(self) -> u64 {
        self.number
    }

    /// The offset of its first byte in the [`Decoded`] text.
    #[must_use]
    pub fn offset(self) -> u64 {
        self.place.offset
    }

    /// Its first line, from 1.
    #[must_use]
    pub fn line(self) -> u64 {
        self.place.line
    }
}

/// Why a text is not one sound game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGameError {
    /// The text holds no game.
    #[error("the text holds no game")]
    Empty,
    /// The text holds more than one game.
    #[error("the text holds more than one game")]
    Several,
    /// The game is faulty.
    #[error(transparent)]
    Faulty(#[from] Box<Diagnostic<Fault>>),
}

/// Reads a text that holds exactly one game.
impl FromStr for GameTree {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, ParseGameError> {
        let mut records = Reader::from(Decoded::verbatim(text.as_bytes())).flatten();
        let tree = records.next().ok_or(ParseGameError::Empty)?.into_tree()?;
        if records.next().is_some() { Err(ParseGameError::Several) } else { Ok(tree) }
    }
}
