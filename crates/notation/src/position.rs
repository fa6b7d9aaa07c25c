//! One position type for both games, for code that learns the game from a record.

use std::fmt;

use rookroll_core::{Chess, Color, IllegalMove, Move, MoveList, Outcome, Position, Reason, Setup, SetupError, State};
use rookroll_core::{Role, UciMove};
#[cfg(feature = "dice")]
use rookroll_dice::{DiceChess, DiceError, Face, Rolling};

use crate::Variant;

/// A position of either game. It is a [`Position`] itself, so a viewer or a checker is written once.
///
/// ```
/// use rookroll_core::{Chess, Position};
/// use rookroll_notation::{AnyPosition, Variant};
///
/// let mut position = AnyPosition::from(Chess::new());
/// position.play_uci("e2e4")?;
/// assert_eq!(position.variant(), Variant::Chess);
/// # Ok::<(), rookroll_notation::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum AnyPosition {
    /// Chess or Chess960.
    Chess(Chess),
    /// Dice Chess, under its rule.
    #[cfg(feature = "dice")]
    Dice(DiceChess),
}

macro_rules! either {
    ($any:expr, $position:ident => $body:expr) => {
        match $any {
            Self::Chess($position) => $body,
            #[cfg(feature = "dice")]
            Self::Dice($position) => $body,
        }
    };
}

impl AnyPosition {
    /// The game that this position belongs to.
    #[must_use]
    pub fn variant(&self) -> Variant {
        match self.chess() {
            Some(chess) if chess.is_chess960() => Variant::Chess960,
            Some(_) => Variant::Chess,
            None => Variant::Dice,
        }
    }

    /// Another position of the same game, under the same dice rule.
    ///
    /// # Errors
    ///
    /// If the setup is no position of that game.
    pub fn with_setup(&self, setup: &Setup) -> Result<Self, SetupError> {
        match self {
            Self::Chess(_) => Chess::from_setup(setup).map(Self::from),
            #[cfg(feature = "dice")]
            Self::Dice(position) => DiceChess::from_setup(setup, position.rule()).map(Self::from),
        }
    }

    /// The position, if the game is chess or Chess960.
    #[must_use]
    #[inline]
    pub fn chess(&self) -> Option<&Chess> {
        match self {
            Self::Chess(position) => Some(position),
            #[cfg(feature = "dice")]
            Self::Dice(_) => None,
        }
    }

    /// Whether no move can be judged before the dice are rolled, as at the start of a turn with three.
    #[must_use]
    #[inline]
    pub fn needs_roll(&self) -> bool {
        #[cfg(feature = "dice")]
        if let Self::Dice(position) = self {
            return position.rule() == rookroll_dice::Rule::Three && position.awaits_roll();
        }
        false
    }

    /// The position, if the game is Dice Chess.
    #[cfg(feature = "dice")]
    #[must_use]
    #[inline]
    pub fn dice(&self) -> Option<&DiceChess> {
        match self {
            Self::Chess(_) => None,
            Self::Dice(position) => Some(position),
        }
    }
}

impl Position for AnyPosition {
    type Error = MoveError;

    #[inline(always)]
    fn state(&self) -> &State {
        either!(self, position => position.state())
    }

    fn legal_moves(&self) -> MoveList {
        either!(self, position => position.legal_moves())
    }

    #[inline]
    fn check_move(&self, mv: Move) -> Result<(), MoveError> {
        either!(self, position => Ok(position.check_move(mv)?))
    }

    #[inline]
    fn after_unchecked(&self, mv: Move) -> Self {
        either!(self, position => position.after_unchecked(mv).into())
    }

    #[inline]
    fn is_check(&self) -> bool {
        either!(self, position => position.is_check())
    }

    fn can_win(&self, color: Color) -> bool {
        either!(self, position => position.can_win(color))
    }

    fn outcome_after(&self, repetitions: usize) -> Option<Outcome> {
        either!(self, position => position.outcome_after(repetitions))
    }

    fn claimable_draw_after(&self, repetitions: usize) -> Option<Reason> {
        either!(self, position => position.claimable_draw_after(repetitions))
    }

    #[inline]
    fn is_rival(&self, mv: Move) -> bool {
        either!(self, position => position.is_rival(mv))
    }

    #[inline]
    fn awaits_roll(&self) -> bool {
        either!(self, position => position.awaits_roll())
    }

    #[inline]
    fn is_within_turn(&self) -> bool {
        either!(self, position => position.is_within_turn())
    }

    fn with_unspent(&self, dice: &[Role]) -> Option<Self> {
        either!(self, position => position.with_unspent(dice).map(Self::from))
    }

    #[inline]
    fn key(&self) -> u64 {
        either!(self, position => position.key())
    }

    #[inline]
    fn to_setup(&self) -> Setup {
        either!(self, position => position.to_setup())
    }

    #[inline]
    fn resolve(&self, uci: UciMove) -> Result<Move, MoveError> {
        either!(self, position => Ok(position.resolve(uci)?))
    }
}

/// Chess has no dice, and ignores the rolls.
#[cfg(feature = "dice")]
impl Rolling for AnyPosition {
    fn rolled(&self, rolls: &[Face]) -> Result<Self, MoveError> {
        match self {
            Self::Chess(_) => Ok(*self),
            Self::Dice(position) => Ok(position.rolled(rolls)?.into()),
        }
    }
}

/// The start of a game of chess.
impl Default for AnyPosition {
    fn default() -> Self {
        Self::Chess(Chess::new())
    }
}

impl From<Chess> for AnyPosition {
    #[inline]
    fn from(position: Chess) -> Self {
        Self::Chess(position)
    }
}

#[cfg(feature = "dice")]
impl From<DiceChess> for AnyPosition {
    #[inline]
    fn from(position: DiceChess) -> Self {
        Self::Dice(position)
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        either!(self, position => position.fmt(f))
    }
}

/// Why an [`AnyPosition`] refuses a move. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The pieces do not move so, or the king would be in check.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The dice do not allow it.
    #[cfg(feature = "dice")]
    #[error(transparent)]
    Dice(DiceError),
}

#[cfg(feature = "dice")]
impl From<DiceError> for MoveError {
    fn from(error: DiceError) -> Self {
        match error {
            DiceError::Illegal(illegal) => Self::Illegal(illegal),
            _ => Self::Dice(error),
        }
    }
}
