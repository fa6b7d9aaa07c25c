//! Game trees. Every node is a handle on a tree that they all share.

mod edit;
mod notes;
mod pickle;
mod root;
mod walk;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use rookroll_notation::{GameTree, NodeId};

pub(crate) use root::Game;

use crate::errors::{Finding, argument};

/// A game, and what its reader had to say.
pub(crate) struct Record {
    pub(crate) tree: GameTree,
    pub(crate) number: Option<u64>,
    pub(crate) errors: Vec<Finding>,
    pub(crate) warnings: Vec<Finding>,
    /// How often the tree was replaced, which ends all nodes but the root.
    pub(crate) generation: u64,
}

/// A place in a game: its start, or the position after a move. Two objects for one place are equal.
#[pyclass(frozen, subclass, module = "rookroll")]
#[derive(Clone)]
pub(crate) struct GameNode {
    record: Arc<Mutex<Record>>,
    id: NodeId,
    generation: u64,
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
        let is_root = self.0.id == NodeId::ROOT;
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
        Self(GameNode { record: Arc::new(Mutex::new(record)), id: NodeId::ROOT, generation: 0 })
    }
}

impl GameNode {
    /// No Python may run while the guard lives: another thread could take the GIL and then wait for this lock.
    pub(crate) fn lock(&self) -> PyResult<MutexGuard<'_, Record>> {
        let record = self.record.lock().unwrap_or_else(PoisonError::into_inner);
        if self.id == NodeId::ROOT || self.generation == record.generation { Ok(record) } else { Err(removed()) }
    }

    /// Other places in the same game.
    fn nodes<I: IntoIterator<Item = NodeId>>(
        &self,
        find: impl FnOnce(&mut GameTree) -> PyResult<I>,
    ) -> PyResult<Vec<Node>> {
        let mut record = self.lock()?;
        let generation = record.generation;
        let found = find(&mut record.tree)?.into_iter();
        Ok(found.map(|id| Node(Self { record: self.record.clone(), id, generation })).collect())
    }

    fn maybe(&self, find: impl FnOnce(&GameTree) -> Option<NodeId>) -> PyResult<Option<Node>> {
        Ok(self.nodes(|tree| Ok(find(tree)))?.pop())
    }

    fn node(&self, find: impl FnOnce(&mut GameTree) -> PyResult<NodeId>) -> PyResult<Node> {
        let mut record = self.lock()?;
        let id = find(&mut record.tree)?;
        Ok(Node(Self { record: self.record.clone(), id, generation: record.generation }))
    }
}

fn removed() -> PyErr {
    argument("this move has been removed from its game")
}
