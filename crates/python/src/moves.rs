//! `Move`. There is one object for each, so that listing moves allocates none.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyType};
use rookroll_core::{self as core, Chess, Position, Role, Square, UciMove};

use crate::errors::{InvalidMoveError, about};
use crate::rules::Rules;
use crate::values::{Arg, piece_type};

/// By promotion, origin and target.
static ALL: [PyOnceLock<Py<Move>>; 7 * 64 * 64] = [const { PyOnceLock::new() }; _];

/// A move from one square to another, perhaps with a promotion. It cannot be changed, and the null move is false.
#[pyclass(frozen, module = "rookroll")]
pub(crate) struct Move {
    pub(crate) uci: UciMove,
    text: Py<PyString>,
    /// The `stamp` of the chess position that last listed it, with the bits of the move that it is there.
    listed: AtomicU64,
    /// That of python-chess's move, so that a set finds either by the other.
    hash: isize,
    /// Set on an object of its own for a pseudo-legal move that is not legal, which tells `push` that this is meant.
    may_expose_king: bool,
}

/// A move as an argument: one of ours, or one of python-chess's.
#[derive(Clone, Copy)]
pub(crate) struct AnyMove {
    pub(crate) uci: UciMove,
    listed: u64,
    pub(crate) may_expose_king: bool,
}

impl AnyMove {
    /// The legal move that this is, if that position was the last to list it. It spares `push` a second check.
    #[inline]
    pub(crate) fn as_listed_in(self, position: &Chess) -> Option<core::Move> {
        let is_listed = self.listed != 0 && self.listed & !0xffff == stamp(position);
        is_listed.then(|| core::Move::from_bits(self.listed as u16))
    }

    #[cold]
    fn foreign(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if !object.hasattr("from_square")? {
            return Err(PyTypeError::new_err(format!("a Move is needed, not {}", object.get_type().name()?)));
        }
        let from = object.getattr("from_square")?.extract()?;
        let to = object.getattr("to_square")?.extract()?;
        let promotion = object.getattr("promotion")?.extract()?;
        Ok(Self { uci: between(from, to, promotion), listed: 0, may_expose_king: false })
    }
}

impl FromPyObject<'_, '_> for AnyMove {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let Ok(mv) = object.cast_exact::<Move>() else { return Self::foreign(&object) };
        let mv = mv.get();
        Ok(Self { uci: mv.uci, listed: mv.listed.load(Relaxed), may_expose_king: mv.may_expose_king })
    }
}

fn between(from: Arg<Square>, to: Arg<Square>, promotion: Option<Arg<Role>>) -> UciMove {
    let uci = UciMove::Move { from: from.0, to: to.0, promotion: promotion.map(|role| role.0) };
    if index(uci) == 0 { UciMove::Pass } else { uci }
}

/// The upper 48 bits of a position's key. One of them is flipped in Chess960, where castling has other squares.
#[inline]
fn stamp(position: &Chess) -> u64 {
    (position.key() ^ u64::from(position.is_chess960()) << 16) & !0xffff
}

#[inline]
fn parts(uci: UciMove) -> (Square, Square, Option<Role>) {
    match uci {
        UciMove::Move { from, to, promotion } => (from, to, promotion),
        UciMove::Pass => (Square::A1, Square::A1, None),
    }
}

#[inline]
fn index(uci: UciMove) -> usize {
    let (from, to, promotion) = parts(uci);
    (promotion.map_or(0, piece_type) * 64 + from.index()) * 64 + to.index()
}

impl Move {
    #[inline]
    pub(crate) fn of(py: Python<'_>, uci: UciMove) -> PyResult<&Bound<'_, Self>> {
        Ok(ALL[index(uci)].get_or_try_init(py, || Py::new(py, Self::make(py, uci)?))?.bind(py))
    }

    fn make(py: Python<'_>, uci: UciMove) -> PyResult<Self> {
        let (from, to, promotion) = parts(uci);
        let hash = (from.index(), to.index(), promotion.map(piece_type), py.None()).into_pyobject(py)?.hash()?;
        let text = PyString::new(py, &uci.to_string()).unbind();
        Ok(Self { uci, text, listed: 0.into(), hash, may_expose_king: false })
    }

    /// A move that leaves its king in check.
    pub(crate) fn exposing(py: Python<'_>, uci: UciMove) -> PyResult<Bound<'_, Self>> {
        Bound::new(py, Self { may_expose_king: true, ..Self::make(py, uci)? })
    }

    /// The legal moves of a position.
    pub(crate) fn list<'py>(py: Python<'py>, position: &Rules) -> PyResult<Bound<'py, PyList>> {
        let stamp = if let Rules::Chess(chess) = position { Some(stamp(chess)) } else { None };
        let listed = |mv: core::Move| stamp.map_or(0, |stamp| stamp | u64::from(mv.to_bits()));
        PyList::new(py, position.legal_moves().iter().map(|&mv| Listed(position.uci(mv), listed(mv))))
    }

    pub(crate) fn parse(text: &str) -> PyResult<UciMove> {
        match text.parse() {
            Ok(UciMove::Move { from, to, .. }) if from == to => {
                Err(about::<InvalidMoveError>(text, "a move has two different squares, and the null move is 0000"))
            }
            parsed => parsed.map_err(|error| about::<InvalidMoveError>(text, error)),
        }
    }
}

/// A value that becomes a [`Move`] on its way to Python.
#[derive(Clone, Copy)]
pub(crate) struct Uci(pub(crate) UciMove);

impl Uci {
    /// Moves that are played one after another.
    pub(crate) fn line(start: &impl Position, moves: impl IntoIterator<Item = core::Move>) -> Vec<Self> {
        // Only whether the game is Chess960 decides a move's form.
        moves.into_iter().map(|mv| Self(start.uci(mv))).collect()
    }
}

impl<'py> IntoPyObject<'py> for Uci {
    type Target = Move;
    type Output = Borrowed<'py, 'py, Move>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Move::of(py, self.0).map(Bound::as_borrowed)
    }
}

/// As [`Uci`], for a move that notes where it was listed.
struct Listed(UciMove, u64);

impl<'py> IntoPyObject<'py> for Listed {
    type Target = Move;
    type Output = Borrowed<'py, 'py, Move>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Uci(self.0).into_pyobject(py).inspect(|mv| mv.get().listed.store(self.1, Relaxed))
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion=None))]
    fn new(
        py: Python<'_>,
        from_square: Arg<Square>,
        to_square: Arg<Square>,
        promotion: Option<Arg<Role>>,
    ) -> PyResult<Py<Self>> {
        Ok(Self::of(py, between(from_square, to_square, promotion))?.clone().unbind())
    }

    /// The move that a text such as `e2e4`, `e7e8q` or `0000` means.
    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<Uci> {
        Self::parse(uci).map(Uci)
    }

    /// A turn without a move: a pass in Dice Chess, or a null move in analysis.
    #[staticmethod]
    fn null() -> Uci {
        Uci(UciMove::Pass)
    }

    /// The square that the piece leaves.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        parts(self.uci).0.index()
    }

    /// The square that it moves to. In Chess960, a castling king moves to its rook.
    #[getter(to_square)]
    fn target(&self) -> usize {
        parts(self.uci).1.index()
    }

    /// The piece type that a pawn becomes, or `None`.
    #[getter]
    fn promotion(&self) -> Option<usize> {
        parts(self.uci).2.map(piece_type)
    }

    /// Always `None`, as no game here has drops.
    #[getter]
    fn drop(&self) -> Option<usize> {
        None
    }

    /// Its text for the XBoard protocol, which differs from `uci` only in the null move.
    fn xboard(&self) -> String {
        if self.uci == UciMove::Pass { "@@@@".to_owned() } else { self.uci.to_string() }
    }

    /// Its text, such as `e2e4`.
    fn uci(&self) -> &Py<PyString> {
        &self.text
    }

    fn __str__(&self) -> &Py<PyString> {
        &self.text
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.uci)
    }

    fn __bool__(&self) -> bool {
        self.uci != UciMove::Pass
    }

    fn __eq__(&self, other: AnyMove) -> bool {
        self.uci == other.uci
    }

    fn __hash__(&self) -> isize {
        self.hash
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize, usize, Option<usize>)) {
        (py.get_type::<Self>(), (self.origin(), self.target(), self.promotion()))
    }
}
