//! Game trees. Every node is a handle on a tree that they all share.

mod edit;
mod notes;
mod pickle;
mod record;
mod root;
mod text;
mod walk;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use rookroll_notation::{GameTree, NodeId};

pub(crate) use record::{Kept, Record};
pub(crate) use root::Game;

use crate::errors::argument;

/// A place in a game: its start, or the position after a move. Two objects for one place are equal.
#[pyclass(frozen, subclass, module = "rookroll")]
pub(crate) struct GameNode {
    record: Arc<Mutex<Record>>,
    /// Where the record keeps its place. The root needs none.
    slot: Option<usize>,
}

impl Drop for GameNode {
    fn drop(&mut self) {
        if let Some(slot) = self.slot {
            self.lock().release(slot);
        }
    }
}

/// A move of a game, with its notes and its replies.
#[pyclass(frozen, extends = GameNode, module = "rookroll")]
pub(crate) struct ChildNode;

/// A value that becomes a [`Game`] or a [`ChildNode`] on its way to Python.
pub(crate) struct Node(GameNode);

impl<'py> IntoPyObject<'py> for Node {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let is_root = self.0.slot.is_none();
        let base = PyClassInitializer::from(self.0);
        if is_root {
            Bound::new(py, base.add_subclass(Game)).map(Bound::into_any)
        } else {
            Bound::new(py, base.add_subclass(ChildNode)).map(Bound::into_any)
        }
    }
}

impl From<Record> for Node {
    fn from(record: Record) -> Self {
        Self(GameNode { record: Arc::new(Mutex::new(record)), slot: None })
    }
}

impl GameNode {
    /// No Python may run and no node be dropped while the guard lives, as either could then wait for this lock.
    pub(crate) fn lock(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn id_in(&self, record: &Record) -> PyResult<NodeId> {
        self.slot.map_or(Some(NodeId::ROOT), |slot| record.place(slot)).ok_or_else(removed)
    }

    /// Works on the tree, at this place.
    fn with<T>(&self, work: impl FnOnce(&mut GameTree, NodeId) -> T) -> PyResult<T> {
        let mut record = self.lock();
        let id = self.id_in(&record)?;
        Ok(work(&mut record.tree, id))
    }

    fn handle(&self, record: &mut Record, id: NodeId) -> Node {
        Node(Self { record: self.record.clone(), slot: (id != NodeId::ROOT).then(|| record.hold(id)) })
    }

    /// Another place in the same game.
    fn node(&self, find: impl FnOnce(&mut Record, NodeId) -> PyResult<NodeId>) -> PyResult<Node> {
        let mut record = self.lock();
        let own = self.id_in(&record)?;
        let id = find(&mut record, own)?;
        Ok(self.handle(&mut record, id))
    }

    fn maybe(&self, find: impl FnOnce(&GameTree, NodeId) -> Option<NodeId>) -> PyResult<Option<Node>> {
        let mut record = self.lock();
        let found = find(&record.tree, self.id_in(&record)?);
        Ok(found.map(|id| self.handle(&mut record, id)))
    }

    fn nodes(&self, find: impl FnOnce(&GameTree, NodeId) -> Vec<NodeId>) -> PyResult<Vec<Node>> {
        let mut record = self.lock();
        let found = find(&record.tree, self.id_in(&record)?);
        Ok(found.into_iter().map(|id| self.handle(&mut record, id)).collect())
    }
}

fn removed() -> PyErr {
    argument("this move has been removed from its game")
}
