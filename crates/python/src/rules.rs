//! The rules that hold on a board: those of its game where the position is valid, and loose ones where it is not.

use std::fmt;

use pyo3::PyResult;
use rookroll_core::{Chess, Move, MoveList, Outcome, Position, Reason, Role, Setup, SetupError, State, UciMove};
use rookroll_dice::{DiceChess, Face, Rolling, Rule};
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
    pub(crate) fn new(given: &Setup, dice: Option<Rule>) -> Result<Self, SetupError> {
        let mut setup = with_possible_rights(*given);
        if dice == Some(Rule::Three) {
            setup.set_passed_squares(given.passed_squares_with_three_dice());
        }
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

    /// Rules under which to read or spell a move. With three dice no move is legal before the roll, so these are then
    /// the rules of one die, or for a pass or a capture en passant that they lack, those of a roll that allows it.
    pub(crate) fn for_spelling(&self, knows_move: impl Fn(&Self) -> Option<Move>) -> Self {
        let Self::Dice(position) = self else { return *self };
        if !AnyPosition::from(*position).needs_roll() {
            return *self;
        }
        let one_die = Self::Dice(position.with_rule(Rule::Pass));
        if knows_move(&one_die).is_some() {
            return one_die;
        }
        let mut rolled = Rule::Three.rolls().iter().filter_map(|&dice| position.with_dice(dice).ok()).map(Self::Dice);
        rolled.find(|rules| knows_move(rules).is_some_and(|mv| mv.is_pass() || mv.is_en_passant())).unwrap_or(one_die)
    }

    /// A move that may have made a valid position of a loose one, or the reverse.
    #[cold]
    fn after_any(&self, mv: Move) -> Self {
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

    #[inline]
    fn is_rival(&self, mv: Move) -> bool {
        either!(self, position => position.is_rival(mv))
    }

    fn awaits_roll(&self) -> bool {
        either!(self, position => position.awaits_roll())
    }

    fn is_within_turn(&self) -> bool {
        either!(self, position => position.is_within_turn())
    }

    fn with_unspent(&self, dice: &[Role]) -> Option<Self> {
        let Self::Dice(position) = self else { return None };
        position.with_unspent(dice).map(Self::Dice)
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
        if let Self::Dice(position) = self {
            return Ok(position.resolve(uci)?);
        }
        let mv = self.state().interpret(uci)?;
        self.check_move(mv).map(|()| mv)
    }
}

impl Rolling for Rules {
    fn rolled(&self, rolls: &[Face]) -> Result<Self, MoveError> {
        let Self::Dice(position) = self else { return Ok(*self) };
        Ok(Self::Dice(position.rolled(rolls)?))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_setup().fmt(f)
    }
}
