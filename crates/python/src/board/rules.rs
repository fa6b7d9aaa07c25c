//! The rules that hold on a board: those of its game where the position is valid, and loose ones where it is not.

use std::fmt;

use pyo3::PyResult;
use rookroll_core::{Chess, Move, MoveList, Outcome, Position, Reason, Setup, SetupError, State, UciMove};
use rookroll_dice::{DiceChess, Rule};
use rookroll_loose::{Loose, with_possible_rights};
use rookroll_notation::{AnyPosition, MoveError};

use crate::errors::{IllegalMoveError, PositionError, about};

/// In chess a side may also pass, as python-chess's null move does. That is never listed as a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    Chess(Chess),
    Dice(DiceChess),
    Loose(Loose),
}

macro_rules! either {
    ($rules:expr, $position:ident => $body:expr) => {
        match $rules {
            Self::Chess($position) => $body,
            Self::Dice($position) => $body,
            Self::Loose($position) => $body,
        }
    };
}

impl Rules {
    pub(crate) fn new(setup: &Setup, dice: Option<Rule>) -> Result<Self, SetupError> {
        let setup = with_possible_rights(*setup);
        match dice {
            Some(rule) => DiceChess::from_setup(&setup, rule).map(Self::Dice),
            None => Chess::from_setup(&setup).map(Self::Chess).or_else(|_| Loose::from_setup(&setup).map(Self::Loose)),
        }
    }

    /// The position as the engines, the tables and a game's tree need it.
    pub(crate) fn valid(&self) -> PyResult<AnyPosition> {
        match *self {
            Self::Chess(chess) => Ok(chess.into()),
            Self::Dice(dice) => Ok(dice.into()),
            Self::Loose(loose) => {
                let chess = Chess::from_setup(&loose.to_setup());
                chess.map(AnyPosition::from).map_err(|error| about::<PositionError>(loose, error))
            }
        }
    }

    /// The move that can be pushed for these squares.
    pub(crate) fn playable(&self, uci: UciMove) -> PyResult<Move> {
        self.resolve(uci).map_err(|error| about::<IllegalMoveError>(uci, error))
    }

    /// A move that may have made a valid position of a loose one, or the reverse.
    #[cold]
    pub(super) fn after_any(&self, mv: Move) -> Self {
        let mut setup = self.state().after(mv).to_setup();
        setup.halfmove_clock = setup.halfmove_clock.saturating_add(mv.is_pass().into());
        Self::new(&setup, None).unwrap_or(*self)
    }
}

impl From<AnyPosition> for Rules {
    fn from(position: AnyPosition) -> Self {
        match position.dice() {
            Some(&dice) => Self::Dice(dice),
            None => Self::Chess(position.chess().copied().unwrap_or_default()),
        }
    }
}

impl Position for Rules {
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
        match self {
            Self::Chess(_) | Self::Loose(_) if mv.is_pass() => Ok(()),
            _ => either!(self, position => Ok(position.check_move(mv)?)),
        }
    }

    #[inline(always)]
    fn after_unchecked(&self, mv: Move) -> Self {
        match self {
            Self::Chess(chess) if !mv.is_pass() => Self::Chess(chess.after_unchecked(mv)),
            Self::Dice(dice) => Self::Dice(dice.after_unchecked(mv)),
            _ => self.after_any(mv),
        }
    }

    fn is_check(&self) -> bool {
        either!(self, position => position.is_check())
    }

    fn outcome_after(&self, repetitions: usize) -> Option<Outcome> {
        either!(self, position => position.outcome_after(repetitions))
    }

    fn claimable_draw_after(&self, repetitions: usize) -> Option<Reason> {
        either!(self, position => position.claimable_draw_after(repetitions))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_setup().fmt(f)
    }
}
