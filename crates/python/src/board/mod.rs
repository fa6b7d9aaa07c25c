//! `BaseBoard` and `Board`. This file makes, copies and stores them.

mod dice;
mod edit;
mod ending;
mod fen;
mod legal;
mod pieces;
mod play;
mod spell;
mod stack;

use std::sync::LazyLock;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use rookroll_core::Setup;
use rookroll_dice::Face;
use rookroll_notation::AnyPosition;
// Under the GIL nobody ever waits for a board, and this lock is the cheapest to take and to give back.
use spin::mutex::{SpinMutex as Mutex, SpinMutexGuard as MutexGuard};

pub(crate) use dice::{Dice, Moves, Roll};
pub(crate) use legal::LegalMoves;
pub(crate) use stack::Stack;

use crate::errors::{FenError, about};
use crate::moves::Move;
use crate::values::{Arg, faces, named, numbers};

const STARTING_BOARD_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const STARTING_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

static START: LazyLock<AnyPosition> = LazyLock::new(AnyPosition::default);

/// The pieces on their squares, without a side to move. `board_fen=None` is an empty board.
#[pyclass(frozen, subclass, weakref, module = "rookroll")]
pub(crate) struct BaseBoard(Mutex<Stack>);

/// A position of chess, Chess960 or Dice Chess, with the moves that led to it.
///
/// `fen=None` is an empty board. `dice` is the rule of Dice Chess: `"pass"`, `"reroll"` or `"pawn"` with one die, or
/// `"two"` or `"three"`.
#[pyclass(frozen, subclass, extends = BaseBoard, module = "rookroll")]
pub(crate) struct Board;

/// A board as a method or an argument gets it.
pub(crate) type Held<'py> = Bound<'py, Board>;

/// The moves between two edits in a pickle: the first FEN, Chess960, the dice rule, and each turn's move and rolls.
type Stored<Roll> = (String, bool, Option<String>, Vec<(String, Vec<Roll>)>);

impl BaseBoard {
    /// No Python may run while the guard lives: another thread could take the GIL and then wait for this lock.
    #[inline]
    pub(crate) fn lock(&self) -> MutexGuard<'_, Stack> {
        self.0.lock()
    }
}

/// As [`BaseBoard::lock`].
#[inline]
pub(crate) fn lock<'a>(board: &'a Held<'_>) -> MutexGuard<'a, Stack> {
    board.as_super().get().lock()
}

impl Stack {
    fn into_board(self) -> PyClassInitializer<Board> {
        PyClassInitializer::from(BaseBoard(Mutex::new(self))).add_subclass(Board)
    }
}

impl<'py> IntoPyObject<'py> for Stack {
    type Target = Board;
    type Output = Held<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Held<'py>> {
        Bound::new(py, self.into_board())
    }
}

#[pymethods]
impl BaseBoard {
    /// It takes any arguments, so that a subclass may have its own.
    #[new]
    #[pyo3(signature = (*_args, **_keywords))]
    fn new(_args: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> Self {
        Self(Mutex::new(Stack::new(Setup::EMPTY, None)))
    }

    #[pyo3(signature = (board_fen=Some(STARTING_BOARD_FEN)))]
    fn __init__(&self, board_fen: Option<&str>) -> PyResult<()> {
        board_fen.map_or(Ok(()), |fen| self.set_board_fen(fen))
    }

    fn _copy_from(&self, other: &Self) {
        let copy = other.lock().clone();
        *self.lock() = copy;
    }

    fn _stored(&self) -> Vec<Stored<u32>> {
        let stack = self.lock();
        let stored = stack.stretches().map(|stretch| {
            let turns = stretch.turns().map(|(uci, rolls)| (uci.to_string(), numbers(rolls.iter().copied())));
            let rule = stack.dice.map(|rule| rule.name().to_owned());
            (stretch.start.to_string(), stretch.start.chess960, rule, turns.collect())
        });
        stored.collect()
    }

    fn _restore(&self, stretches: Vec<Stored<Arg<Face>>>) -> PyResult<()> {
        let mut stack = Stack::new(Setup::EMPTY, None);
        for (fen, chess960, dice, turns) in stretches {
            let mut start: Setup = fen.parse().map_err(|error| about::<FenError>(&fen, error))?;
            start.chess960 = chess960;
            stack.dice = dice.as_deref().map(named).transpose()?;
            stack.adjust(|setup| *setup = start);
            for (uci, rolls) in turns {
                stack.play_pseudo_legal(Move::parse(&uci)?, &faces(&rolls))?;
            }
        }
        *self.lock() = stack;
        Ok(())
    }

    fn __eq__(&self, other: &Self) -> bool {
        let pieces = self.pieces();
        pieces == other.pieces()
    }
}

impl Stack {
    /// The same position with only so many of the last moves.
    fn tail(&self, moves: usize) -> PyResult<Self> {
        if moves == 0 {
            return Ok(Self::new(self.setup(), self.dice));
        }
        let mut dropped =
            self.stretches().map(|stretch| stretch.game.moves().len()).sum::<usize>().saturating_sub(moves);
        let mut tail = Self::new(Setup::EMPTY, self.dice);
        for stretch in self.stretches() {
            let skipped = dropped.min(stretch.game.moves().len());
            dropped -= skipped;
            tail.adjust(|setup| *setup = stretch.setup_after(skipped));
            stretch.turns().skip(skipped).try_for_each(|(uci, rolls)| tail.play_pseudo_legal(uci, rolls))?;
        }
        Ok(tail)
    }
}

#[pymethods]
impl Board {
    /// It takes any arguments, so that a subclass may have its own.
    #[new]
    #[pyo3(signature = (*_args, **_keywords))]
    fn new(_args: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> PyClassInitializer<Self> {
        Stack::at(*START).into_board()
    }

    #[pyo3(signature = (fen=Some(STARTING_FEN), *, chess960=false, dice=None))]
    fn __init__(slf: &Held<'_>, fen: Option<&str>, chess960: bool, dice: Option<&str>) -> PyResult<()> {
        let dice = dice.map(named).transpose()?;
        let is_usual = fen == Some(STARTING_FEN) && !chess960 && dice.is_none();
        *lock(slf) = if is_usual { Stack::at(*START) } else { Stack::read(fen, chess960, dice)? };
        Ok(())
    }

    fn _root(slf: &Held<'_>) -> Stack {
        lock(slf).root()
    }

    /// A copy with so many of the last moves, or with all.
    fn _copy(slf: &Held<'_>, moves: Option<usize>) -> PyResult<Stack> {
        let stack = lock(slf);
        moves.map_or_else(|| Ok(stack.clone()), |moves| stack.tail(moves))
    }

    fn __eq__(slf: &Held<'_>, other: &Held<'_>) -> bool {
        let identity = |board: &Held<'_>| {
            let stack = lock(board);
            let mut setup = stack.legal_setup();
            setup.chess960 = false;
            (setup, stack.dice)
        };
        identity(slf) == identity(other)
    }
}
