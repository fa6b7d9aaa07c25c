//! What the reader gives for each game.

use std::ops::Range;

use super::place::Place;
use crate::{Diagnostic, Fault, GameResult, GameTree, Report, Tags};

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
    /// A game that a [`TreeBuilder`](crate::TreeBuilder) has built, with its report.
    #[must_use]
    pub fn new(tree: GameTree, report: Report) -> Self {
        Self { tree, report }
    }

    /// The game, if it is sound.
    ///
    /// # Errors
    ///
    /// Its fault.
    pub fn into_tree(self) -> Result<GameTree, Box<Diagnostic<Fault>>> {
        self.report.error.map_or(Ok(self.tree), Err)
    }
}

impl GameTree {
    /// Makes the most of a faulty game: the text that its fault left unread becomes a comment after the last move, and
    /// it gets the record's result. A sound game stays as it is.
    pub fn salvage(&mut self, report: &Report) {
        if report.error.is_none() {
            return;
        }
        if !report.unread.is_empty() {
            // Rolls in a comment would be checked when the game is read again.
            let unread =
                if self.start().chess().is_some() { report.unread.clone() } else { report.unread.replace('%', "") };
            let end = self.end();
            self[end].notes.add_comment(&format!("Not read: {unread}"));
        }
        if report.result != GameResult::Unknown {
            self.set_result(report.result);
        }
    }
}

/// A game that [`Reader::skim`](crate::Reader::skim) has found and not played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its tags.
    pub tags: Tags,
    /// Its bytes in the [`Decoded`](crate::Decoded) text.
    pub span: Range<u64>,
    /// The way back to it.
    pub bookmark: Bookmark,
}

/// Where a game starts, for [`Reader::resume`](crate::Reader::resume). It can be stored as bytes.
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

    /// The offset of its first byte in the [`Decoded`](crate::Decoded) text.
    #[must_use]
    pub fn offset(self) -> u64 {
        self.place.offset
    }

    /// Its first line, from 1.
    #[must_use]
    pub fn line(self) -> u64 {
        self.place.line
    }

    /// The bookmark in a form that every later release reads.
    ///
    /// ```
    /// use rookroll_notation::{Bookmark, Reader};
    ///
    /// let bookmark = Reader::new("\n1. e4 *".as_bytes())?.skim()?.unwrap().bookmark;
    /// assert_eq!(Bookmark::from_bytes(bookmark.to_bytes()), Some(bookmark));
    /// assert_eq!(Bookmark::from_bytes([0; 32]), None);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[must_use]
    pub fn to_bytes(self) -> [u8; 32] {
        let fields = [self.number, self.place.offset, self.place.line, self.place.column].map(u64::to_le_bytes);
        std::array::from_fn(|index| fields[index / 8][index % 8])
    }

    /// The reverse of [`to_bytes`](Self::to_bytes). Gives `None` for bytes that no bookmark has.
    #[must_use]
    pub fn from_bytes(bytes: [u8; 32]) -> Option<Self> {
        let fields: [u64; 4] = std::array::from_fn(|index| u64::from_le_bytes(bytes.as_chunks().0[index]));
        let [number, offset, line, column] = fields;
        let is_possible = number > 0 && line > 0 && column > 0 && fields.iter().all(|&field| field < 1 << 62);
        is_possible.then_some(Self { number, place: Place { offset, line, column } })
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

#[cfg(feature = "serde")]
impl serde::Serialize for Bookmark {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bytes().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Bookmark {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bytes(<[u8; 32]>::deserialize(deserializer)?).ok_or_else(|| serde::de::Error::custom("no bookmark"))
    }
}
