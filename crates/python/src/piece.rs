//! `Piece`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use rookroll_core::{self as core, Color, Role};

use crate::errors::{ArgumentError, about};
use crate::values::{Arg, is_white, piece_type};

/// A piece type and a colour. It cannot be changed.
#[pyclass(frozen, module = "rookroll")]
pub(crate) struct Piece(pub(crate) core::Piece);

/// A piece as an argument: one of ours, or one of python-chess's.
pub(crate) struct AnyPiece(pub(crate) core::Piece);

impl FromPyObject<'_, '_> for AnyPiece {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(piece) = object.cast_exact::<Piece>() {
            return Ok(Self(piece.get().0));
        }
        if !object.hasattr("piece_type")? {
            return Err(PyTypeError::new_err(format!("a Piece is needed, not {}", object.get_type().name()?)));
        }
        Ok(Self(Piece::new(object.getattr("piece_type")?.extract()?, object.getattr("color")?.extract()?).0))
    }
}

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

    fn __eq__(&self, other: AnyPiece) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self) -> usize {
        self.0.role.index() + self.0.color.pick(0, Role::ALL.len())
    }

    fn _repr_svg_(&self) -> String {
        rookroll_render::piece_svg(self.0, Some(45))
    }

    fn __repr__(&self) -> String {
        format!("Piece.from_symbol('{}')", self.symbol())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize, bool)) {
        (py.get_type::<Self>(), (self.piece_type(), self.color()))
    }
}
