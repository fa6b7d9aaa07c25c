//! Positions as the bytes of NumPy arrays.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rookroll_core::Position;
use rookroll_dice::Face;
use rookroll_notation::AnyPosition;
use rookroll_query::planes::{self, ACTIONS, PLANES};

use crate::board::{Board, Held, Roll, lock};
use crate::errors::{IllegalMoveError, about};
use crate::moves::{AnyMove, Uci};
use crate::rules::Rules;

pub(crate) type Bytes<'py> = Bound<'py, PyByteArray>;

/// Fewer rows are done sooner than the GIL could change hands.
const WORTH_DETACHING: usize = 256;

/// An array with a row of `WIDTH` bytes for each item. The rows start as zeros.
pub(crate) fn array<'py, T: Sync, const WIDTH: usize>(
    py: Python<'py>,
    items: &[T],
    write: impl Fn(&T, &mut [u8; WIDTH]) + Sync,
) -> PyResult<Bytes<'py>> {
    PyByteArray::new_with(py, items.len() * WIDTH, |bytes| {
        let mut fill = || items.iter().zip(bytes.as_chunks_mut().0).for_each(|(item, row)| write(item, row));
        if items.len() < WORTH_DETACHING {
            fill();
        } else {
            py.detach(fill);
        }
        Ok(())
    })
}

/// The planes, and the masks of the allowed moves.
pub(crate) fn planes_and_masks<'py, T: Sync>(
    py: Python<'py>,
    items: &[T],
    turn: impl Fn(&T) -> (AnyPosition, Option<Face>) + Sync,
) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let planes = array(py, items, |item, row: &mut [u8; PLANES * 64]| {
        let (position, roll) = turn(item);
        row.copy_from_slice(planes::of(&position, roll).as_flattened());
    })?;
    let masks = array(py, items, |item, row: &mut [u8; ACTIONS]| {
        let (position, roll) = turn(item);
        planes::allowed(&position, roll).iter().for_each(|&mv| row[planes::action(position.turn(), mv)] = 1);
    })?;
    Ok((planes, masks))
}

#[pyfunction]
pub(crate) fn encode<'py>(py: Python<'py>, turns: Vec<(Held<'py>, Roll)>) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let turns = turns.iter().map(|(board, roll)| {
        let board = lock(board);
        if roll.0.is_empty() {
            return Ok((board.position()?, None));
        }
        // A face that does not stand still shows on its plane.
        Ok(match board.rolled(roll)? {
            Some(rolled) => (rolled.into(), None),
            None => (board.position()?, roll.0.last().copied()),
        })
    });
    planes_and_masks(py, &turns.collect::<PyResult<Vec<_>>>()?, |&turn| turn)
}

#[pymethods]
impl Board {
    /// A legal move's number in the masks of `encode` and `read_positions`.
    fn move_to_action(slf: &Held<'_>, r#move: AnyMove) -> PyResult<usize> {
        let position = lock(slf).rules()?.for_spelling(|rules| rules.resolve(r#move.uci).ok());
        Ok(planes::action(position.turn(), position.playable(r#move.uci)?))
    }

    /// The legal move with this number.
    fn action_to_move(slf: &Held<'_>, action: i64) -> PyResult<Uci> {
        let numbered = |rules: &Rules| {
            rules.legal_moves().into_iter().find(|&mv| planes::action(rules.turn(), mv) as i64 == action)
        };
        let position = lock(slf).rules()?.for_spelling(numbered);
        let mv =
            numbered(&position).ok_or_else(|| about::<IllegalMoveError>(action, "no legal move has this number"))?;
        Ok(Uci(position.uci(mv)))
    }
}
