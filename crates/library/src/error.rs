//! Why the library refuses.

use std::io;

use crate::LONGEST_NAME;

/// Why a call failed. The library is then as it was before the call.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a folder cannot be read.
    #[error("cannot read {place}: {cause}")]
    Read {
        /// Its path.
        place: String,
        /// What the system or SQLite says.
        cause: String,
    },
    /// A file or a folder cannot be written.
    #[error("cannot write to {place}: {cause}")]
    Write {
        /// Its path.
        place: String,
        /// What the system or SQLite says.
        cause: String,
    },
    /// A later release has changed the library's format.
    #[error("{place} was written by a later release of Rookroll (format {format}); upgrade to open it")]
    Newer {
        /// The library's path.
        place: String,
        /// The number of its format.
        format: u32,
    },
    /// No game has this id, or it has been deleted.
    #[error("there is no such game in the library")]
    NoSuchGame,
    /// No collection has this name.
    #[error("the library has no collection named {0:?}")]
    NoSuchCollection(String),
    /// Another collection has this name.
    #[error("the library already has a collection named {0:?}")]
    NameTaken(String),
    /// A collection cannot have this name.
    #[error("a collection's name is one line of 1 to {LONGEST_NAME} characters")]
    BadName,
    /// Somebody else has moved in this game since it was read.
    #[error("the game has gone on in another window or program")]
    Stale,
    /// The notes are of a game with another starting position.
    #[error("these notes are of another game")]
    OtherGame,
    /// The game could not be read again if it were kept, as when it is past one of the reader's limits.
    #[error("the game cannot be kept: {0}")]
    Unsound(String),
    /// The games to import cannot be read.
    #[error(transparent)]
    Input(#[from] io::Error),
}

impl Error {
    pub(crate) fn read(place: impl ToString, cause: impl ToString) -> Self {
        Self::Read { place: place.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn write(place: impl ToString, cause: impl ToString) -> Self {
        Self::Write { place: place.to_string(), cause: cause.to_string() }
    }
}
