//! Listing moves.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use rookroll_core::{self as core, MoveList, Position};
use rookroll_notation::PositionSan;

use super::{Board, Held, lock};
use crate::moves::{AnyMove, Move, Uci};
use crate::rules::Rules;
use crate::values::{Mask, Reduced};

/// The legal moves of a board, whatever its position is when they are asked for. A loop sees those of its start.
#[pyclass(frozen, sequence, module = "rookroll")]
pub(crate) struct LegalMoves {
    /// The board.
    #[pyo3(get)]
    board: Py<Board>,
}

impl LegalMoves {
    #[inline]
    fn rules(&self, py: Python<'_>) -> PyResult<Rules> {
        lock(self.board.bind(py)).rules().copied()
    }
}

#[pymethods]
impl LegalMoves {
    #[new]
    fn new(board: Py<Board>) -> Self {
        Self { board }
    }

    /// How many there are.
    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(match self.rules(py)? {
            Rules::Chess(chess) => chess.count_legal_moves(),
            rules => rules.legal_moves().len(),
        })
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.count(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        Move::list(py, &self.rules(py)?)?.try_iter()
    }

    fn __getitem__(&self, py: Python<'_>, index: isize) -> PyResult<Uci> {
        let rules = self.rules(py)?;
        let moves = rules.legal_moves();
        let index = if index < 0 { moves.len().checked_add_signed(index) } else { Some(index.unsigned_abs()) };
        let mv = index.and_then(|index| moves.get(index)).ok_or_else(|| PyIndexError::new_err("no such legal move"))?;
        Ok(Uci(rules.uci(*mv)))
    }

    fn __contains__(&self, item: &Bound<'_, PyAny>) -> PyResult<bool> {
        item.extract().map_or(Ok(false), |mv| Board::is_legal(self.board.bind(item.py()), mv))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let rules = self.rules(py)?;
        let moves: Vec<String> = rules.legal_moves().iter().map(|&mv| rules.san(mv).to_string()).collect();
        Ok(format!("<LegalMoves ({})>", moves.join(", ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (&Py<Board>,)> {
        (py.get_type::<Self>().into_any(), (&self.board,))
    }
}

/// The moves that start and end within two masks. Castling ends on the rook.
fn within(mut moves: MoveList, from: Mask, to: Mask) -> MoveList {
    moves.retain(|mv: core::Move| from.0.contains(mv.from()) && to.0.contains(mv.to()));
    moves
}

#[pymethods]
impl Board {
    /// The moves that can be played. In Dice Chess, those that some roll allows: `choices` has those of one roll. With
    /// three dice there are none before the roll, and within a turn they are those that may come next.
    #[getter]
    fn legal_moves(slf: Py<Self>) -> LegalMoves {
        LegalMoves { board: slf }
    }

    /// The legal moves from and to the squares of two masks. For castling, the rook's square counts as the target.
    #[pyo3(signature = (from_mask=Mask::ALL, to_mask=Mask::ALL))]
    fn generate_legal_moves<'py>(slf: &Held<'py>, from_mask: Mask, to_mask: Mask) -> PyResult<Bound<'py, PyIterator>> {
        let rules = *lock(slf).rules()?;
        Uci::line(&rules, within(rules.legal_moves(), from_mask, to_mask)).into_pyobject(slf.py())?.try_iter()
    }

    /// Those of them that capture.
    #[pyo3(signature = (from_mask=Mask::ALL, to_mask=Mask::ALL))]
    fn generate_legal_captures<'py>(
        slf: &Held<'py>,
        from_mask: Mask,
        to_mask: Mask,
    ) -> PyResult<Bound<'py, PyIterator>> {
        let rules = *lock(slf).rules()?;
        let captures = within(rules.legal_moves(), from_mask, to_mask).into_iter().filter(|&mv| rules.is_capture(mv));
        Uci::line(&rules, captures).into_pyobject(slf.py())?.try_iter()
    }

    /// As `generate_legal_moves`, with the moves that would leave the king in check. `push` plays those too.
    #[pyo3(signature = (from_mask=Mask::ALL, to_mask=Mask::ALL))]
    fn generate_pseudo_legal_moves<'py>(
        slf: &Held<'py>,
        from_mask: Mask,
        to_mask: Mask,
    ) -> PyResult<Bound<'py, PyIterator>> {
        let stack = lock(slf);
        let rules = *stack.rules()?;
        let moves = if stack.dice.is_some() { rules.legal_moves() } else { stack.loose()?.pseudo_legal_moves() };
        drop(stack);
        let listed = within(moves, from_mask, to_mask).into_iter().map(|mv| match rules.is_legal(mv) {
            true => Move::of(slf.py(), rules.uci(mv)).cloned(),
            false => Move::exposing(slf.py(), rules.uci(mv)),
        });
        listed.collect::<PyResult<Vec<_>>>()?.into_pyobject(slf.py())?.try_iter()
    }

    /// Whether a move is among the `legal_moves`.
    fn is_legal(slf: &Held<'_>, r#move: AnyMove) -> PyResult<bool> {
        let stack = lock(slf);
        let mv = stack.rules()?.resolve(r#move.uci);
        Ok(mv.is_ok_and(|mv| !mv.is_pass() || stack.dice.is_some()))
    }

    /// Whether a move is among the `pseudo_legal_moves`.
    fn is_pseudo_legal(slf: &Held<'_>, r#move: AnyMove) -> PyResult<bool> {
        let stack = lock(slf);
        stack.rules()?;
        Ok(stack.pseudo_legal(r#move.uci).is_ok())
    }
}
