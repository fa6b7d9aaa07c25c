//! What a board of Dice Chess adds, and `Dice`.

use pyo3::prelude::*;
use pyo3::types::PyType;
use rookroll_dice::{Face, SeededDice};

use super::{Board, Held, lock};
use crate::moves::{AnyMove, Uci};
use crate::values::{Arg, faces, numbers};

#[pymethods]
impl Board {
    /// The rule of Dice Chess, or `None` in chess.
    #[getter]
    fn dice(slf: &Held<'_>) -> Option<&'static str> {
        lock(slf).dice.map(|rule| rule.name())
    }

    /// What a roll allows: its moves, the null move alone for a pass, or nothing if the die is rolled again.
    fn choices(slf: &Held<'_>, roll: Arg<Face>) -> PyResult<Vec<Uci>> {
        let position = lock(slf).dice_position()?;
        Ok(Uci::line(&position, position.choices(roll.0)))
    }

    /// The rolls that are not rolled again. They are all equally likely to decide the turn.
    fn standing_rolls(slf: &Held<'_>) -> PyResult<Vec<u32>> {
        Ok(numbers(lock(slf).dice_position()?.standing_faces()))
    }

    /// Plays a move that these rolls must allow, and keeps them for `Game.from_board`. The last is the one that stood.
    fn push_turn(slf: &Held<'_>, rolls: Vec<Arg<Face>>, r#move: AnyMove) -> PyResult<()> {
        let mut stack = lock(slf);
        let mv = stack.rules()?.playable(r#move.uci)?;
        stack.play(mv, &faces(&rolls))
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

    /// The throws of the board's turn: any that are rolled again, then the one that stands.
    fn rolls(&self, board: &Held<'_>) -> PyResult<Vec<u32>> {
        Ok(numbers(self.0.rolls(&lock(board).dice_position()?)))
    }

    /// The throw that stands.
    fn roll(&self, board: &Held<'_>) -> PyResult<u8> {
        Ok(self.0.face(&lock(board).dice_position()?).number())
    }

    fn __repr__(&self) -> String {
        format!("Dice({})", self.seed())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u64,)) {
        (py.get_type::<Self>(), (self.seed(),))
    }
}
