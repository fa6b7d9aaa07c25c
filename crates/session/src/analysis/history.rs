//! Earlier states of a record, for undo.

use std::collections::VecDeque;

use rookroll_notation::{GameTree, NodeId};

/// The oldest states are forgotten once all together hold more moves than this.
const MOST_MOVES: usize = 250_000;

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    /// Each with its current move, and its size.
    states: VecDeque<(GameTree, NodeId, usize)>,
    size: usize,
}

impl History {
    pub(super) fn push(&mut self, tree: GameTree, at: NodeId) {
        let size = 1 + tree.walk().count();
        self.size += size;
        while self.size > MOST_MOVES
            && let Some((.., oldest)) = self.states.pop_front()
        {
            self.size -= oldest;
        }
        self.states.push_back((tree, at, size));
    }

    pub(super) fn pop(&mut self) -> Option<(GameTree, NodeId)> {
        let (tree, at, size) = self.states.pop_back()?;
        self.size -= size;
        Some((tree, at))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.states.is_empty()
    }
}
