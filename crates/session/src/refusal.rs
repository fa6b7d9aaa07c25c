//! Why an action is not carried out.

use rookroll_core::Color;
use rookroll_dice::DiceError;
use rookroll_notation::{MoveError, NullMoveError, ParseValueError, SanError};

/// Why a session refuses an action, which then changes nothing. It displays as words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The text is no move, or not one that can be played.
    #[error("cannot play {text:.40}: {}", to_the_player(.reason))]
    Move {
        /// As it was typed.
        text: String,
        /// What is wrong with it.
        reason: SanError<MoveError>,
    },
    /// The rolls do not fit the turn.
    #[error(transparent)]
    Roll(#[from] DiceError),
    /// The die has to be rolled first.
    #[error("{0} must roll first: type a number from 1 to 6, or the name of a piece")]
    MustRoll(Color),
    /// So many dice have to be rolled first.
    #[error("{0} must roll first: type a number from 1 to 6 for each of the {1} dice")]
    MustRollDice(Color, usize),
    /// A move of the turn has been made, and more are to come.
    #[error("the turn is under way: finish it first, or undo its moves")]
    WithinTurn,
    /// No move of an unfinished turn is on the board.
    #[error("no move of this turn has been made yet")]
    TurnNotBegun,
    /// No roll is awaited.
    #[error("there is no die to roll now")]
    NoRollDue,
    /// The turn would have more than so many rolls.
    #[error("a turn has at most {0} rolls")]
    TooManyRolls(usize),
    /// Somebody else is to move.
    #[error("it is not your turn")]
    NotYourTurn,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// No person plays the side in question.
    #[error("you are only watching this game")]
    Watching,
    /// The rules allow no claim.
    #[error("no draw can be claimed here; type draw to offer one")]
    NoClaim,
    /// The move that a claim names does not bring a draw about.
    #[error("no draw could be claimed after that move")]
    NoClaimAfterMove,
    /// A side has yet to move.
    #[error("a draw can be agreed only when each side has moved")]
    TooEarlyForDraw,
    /// Each side has moved.
    #[error("a game can be aborted only until each side has moved")]
    TooLateToAbort,
    /// The other side is there, or has not been away for long enough on its turn.
    #[error("your opponent still has time to come back")]
    NotAbsent,
    /// There is no offer to answer or withdraw.
    #[error("no draw has been offered")]
    NoOffer,
    /// No roll of the players' own die was given.
    #[error("there is no roll of your own die to take back")]
    NoRollToTakeBack,
    /// No person has moved.
    #[error("there is no move to take back")]
    NothingToTakeBack,
    /// A take-back would delete variations.
    #[error("the record has variations there, which would be lost")]
    WouldLoseVariations,
    /// The list of moves has no such place.
    #[error("there is no such move")]
    NoSuchMove,
    /// The start is no move to delete or mark.
    #[error("go to a move first")]
    NoMoveHere,
    /// No move in that direction is marked `?` or `??`.
    #[error("no further move is marked as a mistake")]
    NoMistake,
    /// There is nothing to promote.
    #[error("this is the main line already")]
    AlreadyMainLine,
    /// The edit would bring a null move into the main line.
    #[error(transparent)]
    NullMove(#[from] NullMoveError),
    /// The text is no glyph.
    #[error(transparent)]
    Glyph(#[from] ParseValueError),
    /// A comment holds a command that would damage the record.
    #[error("a comment cannot hold a [%roll], or a [% without its ]")]
    BadCommand,
    /// The tag says how the moves are to be read, or is not one that describes a game.
    #[error("that tag cannot be edited")]
    FixedTag,
    /// The text is no result, or the last position has ended the game in another way.
    #[error("the game cannot have that result")]
    WrongResult,
    /// No edit has been made.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// No edit has been undone.
    #[error("there is nothing to redo")]
    NothingToRedo,
    /// A review is of other moves than the main line's.
    #[error("the main line has changed since the review began")]
    StaleReview,
    /// The position of practice has no move left to find.
    #[error("this position is done; go on to the next")]
    AlreadySolved,
    /// No position is left.
    #[error("practice is over")]
    PracticeOver,
    /// A name or a comment has more than so many characters.
    #[error("that is longer than {0} characters")]
    TooLong(usize),
    /// The answer to a [`Question`](crate::Question) has no move that can be played, or is of another kind.
    #[error("the AI found no move")]
    BadAnswer,
}

/// Words such as a [`Refusal`]'s, with a capital and a full stop.
pub fn sentence(words: impl std::fmt::Display) -> String {
    let words = words.to_string();
    let mut chars = words.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}

fn to_the_player(reason: &SanError<MoveError>) -> String {
    match *reason {
        SanError::Invalid => "that is no move or command; type help to see them".to_owned(),
        SanError::Illegal(MoveError::Dice(DiceError::WrongFace { rolled, .. } | DiceError::MustMove { rolled })) => {
            let role = rolled.role();
            reason.to_string().replacen(&format!("a {role} was rolled"), &format!("you rolled a {role}"), 1)
        }
        _ => reason.to_string(),
    }
}
