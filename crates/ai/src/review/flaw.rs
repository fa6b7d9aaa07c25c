//! Why a move was bad.

use std::fmt;

use rookroll_core::{Reason, Role, Square};

use super::FlawKind;
#[cfg(feature = "dice")]
use super::Threat;

/// Why a move was bad. It displays as a clause for the player, such as "it hangs the bishop on c4", which does not
/// give the better move away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Flaw {
    /// The opponent can now force mate.
    AllowsMate {
        /// In how many moves.
        moves: u32,
    },
    /// The mover could have forced mate.
    MissesMate {
        /// In how many moves.
        moves: u32,
    },
    /// The move draws by stalemate.
    Stalemate,
    /// The move draws, or lets the opponent draw, by repetition, the 50-move rule or stalemate.
    AllowsDraw(Reason),
    /// The best move would have drawn in one of those ways.
    MissesDraw(Reason),
    /// The refutation promotes a pawn.
    AllowsPromotion,
    /// The best move would have promoted a pawn.
    MissesPromotion,
    /// The reply takes a piece, for a pawn at most.
    Hangs {
        /// The piece.
        role: Role,
        /// Where it stands after the move.
        square: Square,
    },
    /// The refutation wins material.
    LosesMaterial {
        /// The most valuable man that is lost.
        role: Role,
        /// The most valuable man that the mover gets for it.
        in_return: Option<Role>,
    },
    /// The best move would have won material.
    MissesMaterial {
        /// The most valuable man that it wins. In Dice Chess that may be the king.
        role: Role,
    },
    /// In Dice Chess, the next roll may take the king or another man, and the best move risks less.
    #[cfg(feature = "dice")]
    Risks(Threat),
    /// In Dice Chess, the best move would have attacked the king, and this one does not.
    #[cfg(feature = "dice")]
    MissesAttack,
    /// In Dice Chess, the best move would have attacked the king with more rolls than this one does.
    #[cfg(feature = "dice")]
    MissesStrongerAttack,
}

impl Flaw {
    /// Its kind, without the details.
    #[must_use]
    pub const fn kind(self) -> FlawKind {
        match self {
            Self::AllowsMate { .. } => FlawKind::AllowsMate,
            Self::MissesMate { .. } => FlawKind::MissesMate,
            Self::Stalemate | Self::AllowsDraw(Reason::Stalemate) => FlawKind::Stalemate,
            Self::AllowsDraw(Reason::FiftyMoves) => FlawKind::FiftyMoves,
            Self::AllowsDraw(_) => FlawKind::Repetition,
            Self::MissesDraw(_) => FlawKind::MissesDraw,
            Self::AllowsPromotion => FlawKind::AllowsPromotion,
            Self::MissesPromotion => FlawKind::MissesPromotion,
            Self::Hangs { .. } => FlawKind::Hangs,
            Self::LosesMaterial { .. } => FlawKind::LosesMaterial,
            Self::MissesMaterial { .. } => FlawKind::MissesMaterial,
            #[cfg(feature = "dice")]
            Self::Risks(_) => FlawKind::Risks,
            #[cfg(feature = "dice")]
            Self::MissesAttack | Self::MissesStrongerAttack => FlawKind::MissesAttack,
        }
    }

    /// Whether the fault is something that the mover left undone, so that the opponent's reply does not show it.
    #[must_use]
    pub const fn is_omission(self) -> bool {
        match self {
            Self::MissesMate { .. } | Self::MissesMaterial { .. } | Self::MissesDraw(_) | Self::MissesPromotion => true,
            #[cfg(feature = "dice")]
            Self::MissesAttack | Self::MissesStrongerAttack => true,
            _ => false,
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::AllowsMate { moves } => write!(f, "it allows mate in {moves}"),
            Self::MissesMate { moves } => write!(f, "it misses mate in {moves}"),
            Self::Stalemate => write!(f, "it gives stalemate"),
            Self::AllowsDraw(reason) => write!(f, "it allows a draw by {}", rule(reason)),
            Self::MissesDraw(reason) => write!(f, "it misses a draw by {}", rule(reason)),
            Self::AllowsPromotion => write!(f, "it lets a pawn promote"),
            Self::MissesPromotion => write!(f, "it misses a chance to promote a pawn"),
            Self::Hangs { role, square } => write!(f, "it hangs the {role} on {square}"),
            Self::LosesMaterial { role, in_return: None } => write!(f, "it loses a {role}"),
            Self::LosesMaterial { role, in_return: Some(other) } => write!(f, "it loses a {role} for a {other}"),
            Self::MissesMaterial { role: Role::King } => write!(f, "it misses a chance to take the king"),
            Self::MissesMaterial { role } => write!(f, "it misses a chance to win a {role}"),
            #[cfg(feature = "dice")]
            Self::Risks(threat) => write!(f, "{}: {threat}", threat.clause()),
            #[cfg(feature = "dice")]
            Self::MissesAttack => write!(f, "it misses a chance to attack the king"),
            #[cfg(feature = "dice")]
            Self::MissesStrongerAttack => write!(f, "it misses a stronger attack on the king"),
        }
    }
}

fn rule(draw: Reason) -> &'static str {
    match draw {
        Reason::Stalemate => "stalemate",
        Reason::FiftyMoves => "the 50-move rule",
        _ => "repetition",
    }
}

/// The values that players count by.
pub(super) fn points(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 0][role.index()]
}
