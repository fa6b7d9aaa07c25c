//! What an engine makes of a position.

use core::{fmt, ops::Neg};

/// The centipawns by which engines report a win that endgame tables prove. Each ply that it is away takes one off.
const TABLE_CENTIPAWNS: i32 = 20_000;

/// A position's value to one side. It displays as `+0.35`, `#3` or `#-2`, and `-value` is the other side's.
///
/// ```
/// use rookroll_core::Evaluation;
///
/// assert_eq!((-Evaluation::Centipawns(35)).to_string(), "-0.35");
/// assert_eq!(-Evaluation::TableWin(7), Evaluation::TableLoss(7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Evaluation {
    /// A lead in hundredths of a pawn. In Dice Chess, the lead that would score the same in chess.
    Centipawns(i32),
    /// A forced win in so many moves, or a loss if it is negative.
    Mate(i32),
    /// A win that endgame tables prove, with the plies to the capture or pawn move that it needs next.
    TableWin(u16),
    /// The same for a loss.
    TableLoss(u16),
}

impl Evaluation {
    /// The lead, unless it is a mate. UCI and PGN have no word for a result by the tables, so that comes as a little
    /// under 200 pawns, as engines write it.
    #[must_use]
    pub const fn centipawns(self) -> Option<i32> {
        match self {
            Self::Centipawns(lead) => Some(lead),
            Self::Mate(_) => None,
            Self::TableWin(plies) => Some(TABLE_CENTIPAWNS - plies as i32),
            Self::TableLoss(plies) => Some(plies as i32 - TABLE_CENTIPAWNS),
        }
    }

    /// The moves to mate, if it is one.
    #[must_use]
    pub const fn mate(self) -> Option<i32> {
        if let Self::Mate(moves) = self { Some(moves) } else { None }
    }
}

impl Neg for Evaluation {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(lead) => Self::Centipawns(lead.saturating_neg()),
            Self::Mate(moves) => Self::Mate(moves.saturating_neg()),
            Self::TableWin(plies) => Self::TableLoss(plies),
            Self::TableLoss(plies) => Self::TableWin(plies),
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(lead) => write!(f, "{:+.2}", f64::from(lead) / 100.0),
            Self::Mate(moves) => write!(f, "#{moves}"),
            Self::TableWin(_) => f.write_str("+TB"),
            Self::TableLoss(_) => f.write_str("-TB"),
        }
    }
}
