//! `LegalMoves`.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use rookroll_core::Position;
use rookroll_notation::PositionSan;

use super::Board;
use crate::moves::{Move, Uci};
use crate::values::Reduced;

/// The legal moves of a board, whatever its position is when they are asked for. A loop sees those of its start.
#[pyclass(frozen, sequence, module = "rookroll")]
pub(crate) struct LegalMoves {
    pub(super) board: Py<Board>,
}

#[pymethods]
impl LegalMoves {
    /// How many there are.
    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        let board = self.board.try_borrow(py)?;
        let position = board.position()?;
        Ok(position.chess().map_or_else(|| position.legal_moves().len(), |chess| chess.count_legal_moves()))
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.count(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let position = *self.board.try_borrow(py)?.position()?;
        Move::list(py, &position)?.try_iter()
    }

    fn __getitem__(&self, py: Python<'_>, index: isize) -> PyResult<Uci> {
        let position = *self.board.try_borrow(py)?.position()?;
        let moves = position.legal_moves();
        let index = if index < 0 { moves.len().checked_add_signed(index) } else { Some(index.unsigned_abs()) };
        let mv = index.and_then(|index| moves.get(index)).ok_or_else(|| PyIndexError::new_err("no such legal move"))?;
        Ok(Uci(position.uci(*mv)))
    }

    fn __contains__(&self, item: &Bound<'_, PyAny>) -> PyResult<bool> {
        match item.cast_exact::<Move>() {
            Ok(mv) => self.board.try_borrow(item.py())?.is_legal(mv.get()),
            Err(_) => Ok(false),
        }
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let position = *self.board.try_borrow(py)?.position()?;
        let moves: Vec<String> = position.legal_moves().iter().map(|&mv| position.san(mv).to_string()).collect();
        Ok(format!("<LegalMoves ({})>", moves.join(", ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py, (&Py<Board>, &str)>> {
        Ok((py.import("builtins")?.getattr("getattr")?, (&self.board, "legal_moves")))
    }
}
