//! Why a move is refused.

use core::fmt;

use crate::{CastlingSide, ParseUciError, Piece, Role, Square};

/// Why a move cannot be played. It displays as a sentence for the player.
///
/// ```
/// use rookroll_core::{Chess, IllegalMove, Position, Square};
///
/// let error = Chess::new().parse_uci("a1a3").unwrap_err();
/// assert!(matches!(error, IllegalMove::Blocked { square: Square::A2, .. }));
/// assert_eq!(error.to_string(), "the rook on a1 is blocked at a2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The text is not a move at all.
    Syntax(ParseUciError),
    /// The origin is empty.
    NoPiece {
        /// The origin.
        square: Square,
    },
    /// The piece belongs to the side that is not to move.
    WrongColor {
        /// The piece.
        piece: Piece,
        /// Where it stands.
        square: Square,
    },
    /// The piece does not move that way, even on an empty board.
    OutOfReach {
        /// What would move.
        role: Role,
        /// Where it stands.
        from: Square,
        /// Where it would go.
        to: Square,
    },
    /// Another piece is in the way.
    Blocked {
        /// What would move.
        role: Role,
        /// Where it stands.
        from: Square,
        /// The first square in the way.
        square: Square,
    },
    /// The target holds a piece of the same side.
    OwnPiece {
        /// What stands on the target.
        role: Role,
        /// The target.
        square: Square,
    },
    /// A pawn would go diagonally to an empty square.
    NothingToCapture {
        /// Where it stands.
        from: Square,
        /// Where it would go.
        to: Square,
    },
    /// A pawn would reach the last rank and stay a pawn.
    MustPromote,
    /// The move names a promotion, but takes no pawn to the last rank.
    CannotPromote,
    /// A pawn would become a king or a pawn.
    BadPromotion {
        /// What it would become.
        role: Role,
    },
    /// The king or that rook has moved, or the rook is gone.
    NoCastlingRight {
        /// The wing.
        side: CastlingSide,
    },
    /// A piece stands where the king or the rook must go.
    CastlingBlocked {
        /// The wing.
        side: CastlingSide,
        /// Where the piece stands.
        square: Square,
    },
    /// The king would castle while in check.
    CastlingInCheck,
    /// The king would castle across or onto an attacked square.
    CastlingThroughAttack {
        /// That square.
        square: Square,
    },
    /// The move would uncover an attack on the king.
    Pinned {
        /// What would move.
        role: Role,
        /// Where it stands.
        square: Square,
    },
    /// The move does not answer the check.
    StillInCheck {
        /// What gives check.
        role: Role,
        /// Where that stands.
        square: Square,
    },
    /// The king would step onto an attacked square.
    IntoCheck {
        /// Where the king would go.
        to: Square,
        /// What attacks it there.
        role: Role,
        /// Where that stands.
        square: Square,
    },
    /// Chess has no pass.
    Pass,
    /// The move names another piece or kind of move than the board shows.
    FromAnotherPosition,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Syntax(error) => error.fmt(f),
            Self::NoPiece { square } => write!(f, "there is no piece on {square}"),
            Self::WrongColor { piece: Piece { color, role }, square } => {
                write!(f, "the {role} on {square} is {color}'s, and it is {}'s turn", !color)
            }
            Self::OutOfReach { role, from, to } => write!(f, "a {role} cannot move from {from} to {to}"),
            Self::Blocked { role, from, square } => write!(f, "the {role} on {from} is blocked at {square}"),
            Self::OwnPiece { role, square } => write!(f, "{square} is taken by a {role} of the same side"),
            Self::NothingToCapture { from, to } => write!(f, "the pawn on {from} has nothing to capture on {to}"),
            Self::MustPromote => f.write_str("the pawn must become a queen, rook, bishop or knight"),
            Self::CannotPromote => f.write_str("only a pawn that reaches the last rank can promote"),
            Self::BadPromotion { role } => write!(f, "a pawn cannot promote to a {role}"),
            Self::NoCastlingRight { side } => write!(f, "the right to castle {side} is lost"),
            Self::CastlingBlocked { side, square } => write!(f, "castling {side} is blocked at {square}"),
            Self::CastlingInCheck => f.write_str("the king cannot castle out of check"),
            Self::CastlingThroughAttack { square } => write!(f, "the king cannot castle while {square} is attacked"),
            Self::Pinned { role, square } => write!(f, "the {role} on {square} is pinned"),
            Self::StillInCheck { role, square } => {
                write!(f, "that leaves the king in check from the {role} on {square}")
            }
            Self::IntoCheck { to, role, square } => {
                write!(f, "the king would be in check on {to}, from the {role} on {square}")
            }
            Self::Pass => f.write_str("a player cannot pass in chess"),
            Self::FromAnotherPosition => f.write_str("the move belongs to another position"),
        }
    }
}

impl core::error::Error for IllegalMove {}

impl From<ParseUciError> for IllegalMove {
    fn from(error: ParseUciError) -> Self {
        Self::Syntax(error)
    }
}
