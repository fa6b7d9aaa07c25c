//! `Board`: a position with its history. This file makes, copies and stores one.

mod dice;
mod edit;
mod ending;
mod legal;
mod pictures;
mod pieces;
mod play;
mod with_null;

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use rookroll_core::{Chess, Game, Move, Position, Setup};
use rookroll_dice::{DiceChess, Face};
use rookroll_notation::{AnyPosition, Variant, fen};

pub(crate) use dice::Dice;
use edit::Edit;
pub(crate) use legal::LegalMoves;
pub(crate) use pictures::svg;
pub(crate) use with_null::WithNull;

use crate::errors::{ArgumentError, FenError, IllegalMoveError, PositionError, about};
use crate::values::{Arg, faces, named, numbers};

const STARTING_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// A position of chess, Chess960 or Dice Chess, with the moves that led to it.
///
/// `fen=None` is an empty board. `dice` is the rule for a roll without a move: `"pass"`, `"reroll"` or `"pawn"`.
#[pyclass(weakref, module = "rookroll")]
#[derive(Clone)]
pub(crate) struct Board {
    game: Game<WithNull>,
    /// The rolls that are known, each with the index of its move, in order.
    rolls: Vec<(usize, Vec<Face>)>,
    /// Set from an edit until the next move.
    edit: Option<Box<Edit>>,
}

/// A board in a pickle: the first FEN, Chess960, the dice rule, and each turn's move and rolls.
type Stored<Roll> = (String, bool, Option<String>, Vec<(String, Vec<Roll>)>);

/// How much of the history to copy.
#[derive(FromPyObject)]
enum Stack {
    Whole(bool),
    Last(usize),
}

impl Board {
    pub(crate) fn at(start: AnyPosition) -> Self {
        Self { game: Game::new(WithNull(start)), rolls: Vec::new(), edit: None }
    }

    fn usual_start(dice: Option<&str>) -> PyResult<Self> {
        Ok(Self::at(dice.map(named).transpose()?.map_or_else(AnyPosition::default, |rule| DiceChess::new(rule).into())))
    }

    fn read_fen(&mut self, text: &str, chess960: bool) -> PyResult<()> {
        let variant = if chess960 { Variant::Chess960 } else { Variant::Chess };
        let read = fen::parse_forgiving(text, variant).map_err(|error| about::<FenError>(text, error))?;
        let start = self.game.start().0.with_setup(&read.setup);
        *self = Self::at(start.map_err(|error| about::<PositionError>(text, error))?);
        Ok(())
    }

    /// The history, unless edits have left no valid position.
    #[inline]
    pub(crate) fn game(&self) -> PyResult<&Game<WithNull>> {
        match self.edit.as_ref().and_then(|edit| edit.problem) {
            Some(problem) => Err(about::<PositionError>(self.setup(), problem)),
            None => Ok(&self.game),
        }
    }

    #[inline]
    pub(crate) fn position(&self) -> PyResult<&AnyPosition> {
        Ok(&self.game()?.position().0)
    }

    /// Each move with its rolls.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Move, &[Face])> {
        self.game.moves().iter().enumerate().map(|(index, &mv)| {
            let known = self.rolls.binary_search_by_key(&index, |&(index, _)| index);
            (mv, known.map_or(&[][..], |at| &self.rolls[at].1))
        })
    }

    /// Plays a move, and keeps its rolls if it has any.
    pub(crate) fn play_turn(&mut self, mv: Move, rolls: &[Face]) -> PyResult<()> {
        let uci = self.position()?.uci(mv);
        if !rolls.is_empty() {
            self.dice_position()?.check_turn(rolls, mv).map_err(|error| about::<IllegalMoveError>(uci, error))?;
        }
        self.game.play_on(mv).map_err(|error| about::<IllegalMoveError>(uci, error))?;
        self.edit = None;
        if !rolls.is_empty() {
            self.rolls.push((self.game.moves().len() - 1, rolls.to_vec()));
        }
        Ok(())
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen=Some(STARTING_FEN), *, chess960=false, dice=None))]
    pub(crate) fn new(fen: Option<&str>, chess960: bool, dice: Option<&str>) -> PyResult<Self> {
        let mut board = Self::usual_start(dice)?;
        match fen {
            Some(fen) => board.read_fen(fen, chess960)?,
            None => board.change(|setup| {
                *setup = Setup::EMPTY;
                setup.chess960 = chess960;
            }),
        }
        Ok(board)
    }

    /// A board with no pieces, to be filled by `set_piece_at`.
    #[staticmethod]
    #[pyo3(signature = (*, chess960=false, dice=None))]
    fn empty(chess960: bool, dice: Option<&str>) -> PyResult<Self> {
        Self::new(None, chess960, dice)
    }

    /// The Chess960 start with this number, from 0 to 959.
    #[staticmethod]
    fn from_chess960_pos(scharnagl: i64) -> PyResult<Self> {
        let start = u16::try_from(scharnagl).ok().and_then(Chess::chess960);
        let start = start.ok_or_else(|| about::<ArgumentError>(scharnagl, "Chess960 has the starts 0 to 959"))?;
        Ok(Self::at(start.into()))
    }

    /// Sets a position of the same game, and forgets the moves.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        self.read_fen(fen, self.setup().chess960)
    }

    /// Goes back to the usual start, and forgets the moves.
    fn reset(&mut self) -> PyResult<()> {
        self.set_fen(STARTING_FEN)
    }

    /// A copy with all of the moves, none, or so many of the last.
    #[pyo3(signature = (*, stack=Stack::Whole(true)))]
    fn copy(&self, stack: Stack) -> PyResult<Self> {
        let dropped = match stack {
            Stack::Whole(true) => 0,
            Stack::Whole(false) => self.game.moves().len(),
            Stack::Last(kept) => self.game.moves().len().saturating_sub(kept),
        };
        if dropped == 0 {
            return Ok(self.clone());
        }
        let mut copy = Self::at(self.game.positions()[dropped].0);
        self.turns().skip(dropped).try_for_each(|(mv, rolls)| copy.play_turn(mv, rolls)).map(|()| copy)
    }

    /// A copy as it was before the first move.
    fn root(&self) -> Self {
        Self { edit: self.edit.clone(), ..Self::at(self.game.start().0) }
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.setup() == other.setup() && self.dice() == other.dice()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Bound<'py, PyTuple>, Stored<u32>) {
        let start = self.game.start();
        let turns = self.turns().map(|(mv, rolls)| (start.uci(mv).to_string(), numbers(rolls.iter().copied())));
        let first = self.root().setup();
        let stored = (first.to_string(), first.chess960, self.dice().map(str::to_owned), turns.collect());
        (py.get_type::<Self>(), PyTuple::empty(py), stored)
    }

    fn __setstate__(&mut self, state: Stored<Arg<Face>>) -> PyResult<()> {
        let (fen, chess960, dice, turns) = state;
        let first: Setup = fen.parse().map_err(|error| about::<FenError>(&fen, error))?;
        *self = Self::usual_start(dice.as_deref())?;
        self.change(|setup| {
            *setup = first;
            setup.chess960 = chess960;
        });
        turns.iter().try_for_each(|(uci, rolls)| {
            let mv = self.game()?.position().playable(crate::moves::Move::parse(uci)?)?;
            self.play_turn(mv, &faces(rolls))
        })
    }
}
