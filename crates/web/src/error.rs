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
    /// The game or file is gone.
    #[error("there is no such game")]
    NoSuchGame,
    /// Help is asked for in a game between two devices.
    #[error("the AI gives no help in a game between two devices")]
    NoHelp,
    /// The game has to end first.
    #[error("the game is still being played")]
    StillInPlay,
    /// A move would start the clock of a guest who has never come.
    #[error("the clocks wait until your friend has joined")]
    GuestMissing,
    /// A file or a stored game cannot be read.
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    /// A file has more than so many bytes.
    #[error("the file is larger than {} MiB; rookroll find picks a part of it", .0 >> 20)]
    LargeFile(usize),
    /// A file holds no game.
    #[error("it holds no game")]
    NoGames,
    /// There is no mistake or puzzle to set.
    #[error("there is nothing to practise: no puzzle, and no move marked as a mistake")]
    NothingToPractise,
    /// The game is too long to review.
    #[error("a review takes at most {} moves of each side", limits::REVIEWED_PLIES / 2)]
    LongGame,
    /// So many of a thing are the most.
    #[error("the limit of {0} {1} is reached")]
    TooMany(usize, &'static str),
}

impl Error {
    pub(crate) fn unreadable(why: impl ToString) -> Self {
        Self::Unreadable(why.to_string())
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
