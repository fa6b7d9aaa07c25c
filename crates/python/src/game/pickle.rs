//! A game in a pickle. Its tags and notes stand beside its JSON, as a program may set some that no file could hold.

use std::mem;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rookroll_notation::{GameTree, Glyph, NodeId, Notes, Step};

use super::root::{json, parse};
use super::{Game, Record};
use crate::errors::Finding;

/// The comments before a move, after it and after its variation, and its glyphs.
type StoredNotes = (String, String, String, Vec<u8>);

/// The moves as JSON, the tags, each node's notes, the game's number, and its errors and warnings.
type Stored = (String, Vec<(String, String)>, Vec<StoredNotes>, Option<u64>, Vec<Finding>, Vec<Finding>);

fn all_nodes(tree: &GameTree) -> Vec<NodeId> {
    let moves = tree.walk().filter_map(|step| if let Step::Move(id) = step { Some(id) } else { None });
    [NodeId::ROOT].into_iter().chain(moves).collect()
}

#[pymethods]
impl Game {
    fn __getstate__(slf: PyRef<'_, Self>) -> PyResult<Stored> {
        let record = slf.as_super().lock()?;
        let mut tree = record.tree.clone();
        let tags = mem::take(&mut tree.tags).iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        let notes = all_nodes(&tree).into_iter().map(|id| {
            let Notes { before, comment, after, glyphs, .. } = mem::take(&mut tree[id].notes);
            (before, comment, after, glyphs.iter().map(|glyph| glyph.0).collect())
        });
        let notes = notes.collect();
        Ok((json(&tree)?, tags, notes, record.number, record.errors.clone(), record.warnings.clone()))
    }

    fn __setstate__(slf: PyRef<'_, Self>, state: Stored) -> PyResult<()> {
        let (json, tags, notes, number, errors, warnings) = state;
        let mut tree = parse(&json)?;
        tree.tags = tags.into_iter().collect();
        for (id, (before, comment, after, glyphs)) in all_nodes(&tree).into_iter().zip(notes) {
            let notes = &mut tree[id].notes;
            notes.before = before;
            notes.comment = comment;
            notes.after = after;
            notes.glyphs = glyphs.into_iter().map(Glyph).collect();
        }
        let mut record = slf.as_super().lock()?;
        *record = Record { tree, number, errors, warnings, generation: record.generation + 1 };
        Ok(())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>, Stored)> {
        Ok((slf.get_type().into_any(), PyTuple::empty(slf.py()), Self::__getstate__(slf.borrow())?))
    }
}
