//! Why a request is not carried out.

use rookroll_notation::SanError;
use rookroll_session::Refusal;

use crate::limits;

/// Why a hub refuses a request or a file. It displays as words for the person.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The session refuses the action.
    #[error("{}", for_a_page(.0))]
    Session(#[from] Refusal),
    /// The library refuses, or cannot be read or written.
    #[error(transparent)]
    Library(#[from] rookroll_library::Error),
    /// What a guest is told when the library cannot be read or written.
    #[error("your host's games cannot be saved just now: {0}")]
    HostStorage(String),
    /// A search among games is not understood.
    #[error(transparent)]
    Query(#[from] rookroll_query::FilterError),
    /// A game cannot be set up so.
    #[error("{0:.200}")]
    Setup(String),
    /// The text is no request.
    #[error("the message is not understood: {0:.200}")]
    Message(String),
    /// A message has more than so many bytes.
    #[error("a message has at most {0} bytes")]
    LongMessage(usize),
    /// No game has that key.
    #[error("this link is not valid; open the address that rookroll serve printed, or ask for a new invitation")]
    UnknownKey,
    /// A guest or a watcher asks for what is the owner's.
    #[error("only the owner can do that")]
    OwnerOnly,
    /// The request does not fit what the page has open.
    #[error("that cannot be done here")]
    NotHere,
    /// The game is gone.
    #[error("there is no such game; it may have been deleted")]
    NoSuchGame,
    /// Help is asked for in a game between two devices.
    #[error("the AI gives no help in a game between two devices")]
    NoHelp,
    /// The game has to end first.
    #[error("the game is still being played")]
    StillInPlay,
    /// A file or a stored game cannot be read.
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    /// A file from a page cannot be held until it is whole.
    #[error("the file cannot be held in the folder for temporary files: {0}")]
    Spool(std::io::Error),
    /// A file has more than so many bytes.
    #[error("the file is larger than {} MiB; rookroll find picks a part of it", .0 >> 20)]
    LargeFile(usize),
    /// A file holds no game.
    #[error("it holds no game: neither PGN nor a FEN")]
    NoGames,
    /// There is no mistake or puzzle to set.
    #[error("there is nothing to practise: no puzzle, and no move marked as a mistake")]
    NothingToPractise,
    /// No card is due.
    #[error("nothing is due today")]
    NothingDue,
    /// The records have no move to train, or no repertoire has that name.
    #[error("that is no repertoire: it has no move of that side")]
    NoRepertoire,
    /// Games cannot be fetched from another site.
    #[error(transparent)]
    Fetch(#[from] rookroll_sync::Error),
    /// The game is too long to review.
    #[error("a review takes at most {} moves of each side", limits::REVIEWED_PLIES / 2)]
    LongGame,
    /// A thread of the host did not start, or did not end well.
    #[error("that failed; try again")]
    Failed,
    /// So many of a thing are the most.
    #[error("the limit of {0} {1} is reached")]
    TooMany(usize, &'static str),
}

impl Error {
    pub(crate) fn unreadable(why: impl ToString) -> Self {
        Self::Unreadable(why.to_string())
    }

    pub(crate) fn setup(why: impl ToString) -> Self {
        Self::Setup(why.to_string())
    }

    /// Without the path of the owner's library.
    pub(crate) fn for_a_guest(self) -> Self {
        use rookroll_library::Error::{Read, Write};
        match self {
            Self::Library(Read { cause, .. } | Write { cause, .. }) => Self::HostStorage(cause),
            other => other,
        }
    }

    /// Whether what was asked for does not exist.
    pub(crate) fn is_absence(&self) -> bool {
        use rookroll_library::Error::{NoSuchCollection, NoSuchGame};
        matches!(self, Self::NoSuchGame | Self::Library(NoSuchGame | NoSuchCollection(_)))
    }
}

/// A page has no commands to type.
fn for_a_page(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Move { text, reason: SanError::Invalid } => format!("{text:.40} is no move"),
        Refusal::MustRoll(color) => format!("{color} must roll first"),
        _ => refusal.to_string(),
    }
}
