//! What a board of Dice Chess adds, and `Dice`.

use pyo3::prelude::*;
use pyo3::types::PyType;
use rookroll_core::Position;
use rookroll_dice::{DiceChess, DiceError, Face, Rolling, SeededDice};

use super::{Board, Held, Stack, lock};
use crate::errors::{IllegalMoveError, about, argument};
use crate::moves::{AnyMove, Uci};
use crate::values::{Arg, faces, numbers};

/// A roll as an argument: a face, the throws of a turn as `Dice.rolls` gives them, or `None` for none.
#[derive(Clone, Default)]
pub(crate) struct Roll(pub(crate) Vec<Face>);

impl FromPyObject<'_, '_> for Roll {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_none() {
            return Ok(Self::default());
        }
        match object.try_iter() {
            Ok(throws) => throws.map(|throw| Ok(throw?.extract::<Arg<Face>>()?.0)).collect::<PyResult<_>>().map(Self),
            Err(_) => Ok(Self(vec![object.extract::<Arg<Face>>()?.0])),
        }
    }
}

/// A move, or the moves of a turn.
pub(crate) struct Moves(pub(crate) Vec<AnyMove>);

impl FromPyObject<'_, '_> for Moves {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.extract().or_else(|_| object.extract().map(|mv| vec![mv])).map(Self)
    }
}

impl Stack {
    /// The position after a roll, or `None` if the die is rolled again or the game is over.
    pub(crate) fn rolled(&self, roll: &Roll) -> PyResult<Option<DiceChess>> {
        match self.dice_position()?.rolled(&roll.0) {
            Ok(position) if position.is_king_captured() => Ok(None),
            Ok(position) if position.awaits_roll() => Err(argument("the dice are not rolled yet, so give the roll")),
            Ok(position) => Ok(Some(position)),
            Err(DiceError::GameOver | DiceError::MustRollAgain { .. }) => Ok(None),
            Err(error) => Err(argument(error)),
        }
    }

    /// Plays all of the moves, or none.
    fn play_turn(&mut self, rolls: &[Face], moves: &[AnyMove]) -> PyResult<()> {
        let mover = self.rules()?.turn();
        for (index, mv) in moves.iter().enumerate() {
            let played = match self.rules()?.turn() == mover {
                true => self.play_uci(mv.uci, if index == 0 { rolls } else { &[] }),
                false => Err(about::<IllegalMoveError>(mv.uci, DiceError::TurnOver)),
            };
            if played.is_err() {
                (0..index).for_each(|_| _ = self.undo());
                return played;
            }
        }
        if moves.is_empty() { Err(argument("a turn needs a move; a pass is the null move")) } else { Ok(()) }
    }
}

#[pymethods]
impl Board {
    /// The rule of Dice Chess, or `None` in chess.
    #[getter]
    fn dice(slf: &Held<'_>) -> Option<&'static str> {
        lock(slf).dice.map(|rule| rule.name())
    }

    /// The dice that are rolled and not yet spent. While there are any, the same side moves again without a roll.
    #[getter]
    fn unspent(slf: &Held<'_>) -> Vec<u32> {
        numbers(lock(slf).setup().unspent.into_iter().flatten().map(Face::from))
    }

    /// The moves that may come next after a roll: the null move alone for a pass, or nothing if the die is rolled
    /// again. Within a turn there is no roll to give.
    #[pyo3(signature = (roll=Roll::default()))]
    fn choices(slf: &Held<'_>, roll: Roll) -> PyResult<Vec<Uci>> {
        let rolled = lock(slf).rolled(&roll)?;
        Ok(rolled.map(|position| Uci::line(&position, position.legal_moves())).unwrap_or_default())
    }

    /// As `choices`, for every way to finish the turn. Each is a list of its moves.
    #[pyo3(signature = (roll=Roll::default()))]
    fn turns(slf: &Held<'_>, roll: Roll) -> PyResult<Vec<Vec<Uci>>> {
        let Some(position) = lock(slf).rolled(&roll)? else { return Ok(Vec::new()) };
        Ok(position.turns().iter().map(|turn| Uci::line(&position, turn.iter().copied())).collect())
    }

    /// The faces that are not rolled again. With one die, they are all equally likely to decide the turn.
    fn standing_rolls(slf: &Held<'_>) -> PyResult<Vec<u32>> {
        Ok(numbers(lock(slf).dice_position()?.standing_faces()))
    }

    /// Plays a move that these rolls must allow, and keeps them for `Game.from_board`. With one die, the last is the
    /// one that stood. With three dice it takes several moves of a turn too, and a turn goes on without rolls.
    fn push_turn(slf: &Held<'_>, rolls: Vec<Arg<Face>>, r#move: Moves) -> PyResult<()> {
        lock(slf).play_turn(&faces(&rolls), &r#move.0)
    }

    /// A board with these dice rolled, and no moves to take back.
    fn _rolled(slf: &Held<'_>, rolls: Vec<Arg<Face>>) -> PyResult<Stack> {
        Ok(Stack::at(lock(slf).position()?.rolled(&faces(&rolls)).map_err(argument)?))
    }
}

/// Fair dice that repeat: a seed and a move number always give the same throws, as with `rookroll play --seed`.
#[pyclass(frozen, eq, module = "rookroll")]
#[derive(PartialEq)]
pub(crate) struct Dice(SeededDice);

#[pymethods]
impl Dice {
    #[new]
    #[pyo3(signature = (seed=None))]
    fn new(py: Python<'_>, seed: Option<u64>) -> PyResult<Self> {
        let fresh = || py.import("secrets")?.call_method1("randbits", (64,))?.extract();
        Ok(Self(SeededDice::new(seed.map_or_else(fresh, Ok)?)))
    }

    /// The seed, which is a random one if none was given.
    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed()
    }

    /// The throws of the board's turn: any that are rolled again, then the one that stands. With several dice there is
    /// one for each, and within a turn there are none.
    fn rolls(&self, board: &Held<'_>) -> PyResult<Vec<u32>> {
        Ok(numbers(self.0.rolls(&lock(board).dice_position()?)))
    }

    /// The throw of one die that stands.
    fn roll(&self, board: &Held<'_>) -> PyResult<u8> {
        let position = lock(board).dice_position()?;
        if position.rule().dice() > 1 {
            return Err(argument("this game has several dice, which `rolls` gives"));
        }
        Ok(position.unspent().iter().next().unwrap_or_else(|| self.0.face(&position)).number())
    }

    fn __repr__(&self) -> String {
        format!("Dice({})", self.seed())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u64,)) {
        (py.get_type::<Self>(), (self.seed(),))
    }
}
