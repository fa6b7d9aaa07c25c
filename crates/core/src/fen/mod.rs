//! FEN: four fields or six, with X-FEN or Shredder castling rights going in and X-FEN coming out. Dice Chess may add
//! en passant squares, and a seventh field with its unspent dice.

mod read;
mod write;

use core::fmt;

pub use self::write::FenWriter;
use crate::{Rank, SetupError};

/// Why a text is not the FEN of a position.
///
/// ```
/// use rookroll_core::Chess;
///
/// let error = "4k3/8/8/8/8/8/4K3 w - - 0 1".parse::<Chess>().unwrap_err();
/// assert_eq!(error.to_string(), "the board has 7 ranks, not 8");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FenError {
    /// There are fewer than four fields, or more than six and the rest is no dice.
    Fields {
        /// How many there are.
        count: usize,
    },
    /// The board does not have eight ranks.
    Ranks {
        /// How many it has.
        count: usize,
    },
    /// A rank does not have eight squares.
    RankLength {
        /// That rank.
        rank: Rank,
        /// How many it has.
        count: usize,
    },
    /// The board holds something that is no piece and no number of empty squares.
    Piece {
        /// What it holds.
        found: char,
    },
    /// The side to move is not `w` or `b`.
    Turn,
    /// The castling rights cannot be read.
    Castling,
    /// The en passant field is not `-` or a square.
    EnPassant,
    /// The halfmove clock is not a number.
    HalfmoveClock,
    /// The fullmove number is not a number.
    FullmoveNumber,
    /// The text is sound, but the game has no such position.
    Setup(SetupError),
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fields { count } => write!(
                f,
                "a FEN has four to six fields (board, turn, castling, en passant and two counters), and this has {count}"
            ),
            Self::Ranks { count } => {
                write!(f, "the board has {count} rank{}, not 8", if count == 1 { "" } else { "s" })
            }
            Self::RankLength { rank, count } => write!(f, "rank {rank} adds up to {count}, not 8 squares"),
            Self::Piece { found } => write!(f, "{found:?} is neither a piece nor a number from 1 to 8"),
            Self::Turn => f.write_str("the side to move is not w or b"),
            Self::Castling => f.write_str("the castling rights are not -, or letters from KQkq or of files, each once"),
            Self::EnPassant => f.write_str("the en passant field is not - or a square"),
            Self::HalfmoveClock => write!(f, "the halfmove clock is not a number from 0 to {}", u32::MAX),
            Self::FullmoveNumber => write!(f, "the move number is not a number from 0 to {}", u32::MAX),
            Self::Setup(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for FenError {}

impl From<SetupError> for FenError {
    fn from(error: SetupError) -> Self {
        Self::Setup(error)
    }
}
