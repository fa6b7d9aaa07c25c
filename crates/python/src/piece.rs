//! `Piece`.

use pyo3::prelude::*;
use pyo3::types::PyType;
use rookroll_core::{self as core, Color, Role};

use crate::errors::{ArgumentError, about};
use crate::values::{Arg, is_white, piece_type};

/// A piece type and a colour. It cannot be changed.
#[pyclass(frozen, eq, hash, from_py_object, module = "rookroll")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Piece(pub(crate) core::Piece);

#[pymethods]
impl Piece {
    #[new]
    fn new(piece_type: Arg<Role>, color: Arg<Color>) -> Self {
        Self(piece_type.0.of(color.0))
    }

    /// The piece of a FEN letter: upper case for White, lower case for Black.
    #[staticmethod]
    fn from_symbol(symbol: &str) -> PyResult<Self> {
        let piece = symbol.parse().ok().and_then(core::Piece::from_char);
        piece.map(Self).ok_or_else(|| about::<ArgumentError>(symbol, "a piece is one of the letters PNBRQK or pnbrqk"))
    }

    /// From `PAWN` to `KING`.
    #[getter]
    fn piece_type(&self) -> usize {
        piece_type(self.0.role)
    }

    /// `WHITE` or `BLACK`.
    #[getter]
    fn color(&self) -> bool {
        is_white(self.0.color)
    }

    /// Its FEN letter.
    fn symbol(&self) -> char {
        self.0.to_char()
    }

    /// Its figurine: hollow for White and solid for Black, or the reverse.
    #[pyo3(signature = (*, invert_color=false))]
    fn unicode_symbol(&self, invert_color: bool) -> char {
        rookroll_render::figurine(if invert_color { self.0.role.of(!self.0.color) } else { self.0 })
    }

    fn __str__(&self) -> char {
        self.symbol()
    }

    fn __repr__(&self) -> String {
        format!("Piece.from_symbol('{}')", self.symbol())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize, bool)) {
        (py.get_type::<Self>(), (self.piece_type(), self.color()))
    }
}
