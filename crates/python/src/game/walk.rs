//! Finding one's way in a game.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use pyo3::exceptions::{PyIndexError, PyKeyError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rookroll_core::Position;
use rookroll_notation::{GameTree, NodeId};
use rookroll_render::{Diagram, caption};

use super::{ChildNode, GameNode, Node, removed};
use crate::board::{Board, svg};
use crate::moves::{Move, Uci};
use crate::values::{Reduced, is_white, numbers};

/// The ways to name one reply of a node.
#[derive(FromPyObject)]
pub(super) enum Reply<'py> {
    Index(isize),
    Move(Bound<'py, Move>),
    Node(Bound<'py, GameNode>),
}

impl GameNode {
    /// Where a reply stands among the variations.
    pub(super) fn index_of(&self, tree: &GameTree, reply: &Reply<'_>) -> PyResult<usize> {
        let children = tree[self.id].children();
        let found = match reply {
            &Reply::Index(index) => {
                let index =
                    if index < 0 { children.len().checked_add_signed(index) } else { Some(index.unsigned_abs()) };
                let index = index.filter(|&index| index < children.len());
                return index.ok_or_else(|| PyIndexError::new_err("there is no such variation"));
            }
            Reply::Move(mv) => children.iter().position(|&child| tree.uci(child) == Some(mv.get().uci)),
            Reply::Node(node) => {
                let node = node.get();
                children.iter().position(|&child| child == node.id && Arc::ptr_eq(&node.record, &self.record))
            }
        };
        found.ok_or_else(|| PyKeyError::new_err("there is no such variation"))
    }

    /// The moves that lead here, first to last.
    fn path(&self, tree: &GameTree) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = tree.ancestors(self.id).filter(|&id| id != NodeId::ROOT).collect();
        path.reverse();
        path
    }
}

#[pymethods]
impl GameNode {
    /// The move that led here. The game itself has `None`.
    #[getter(r#move)]
    fn last_move(&self) -> PyResult<Option<Uci>> {
        Ok(self.lock()?.tree.uci(self.id).map(Uci))
    }

    /// In Dice Chess the rolls before the move, the one that stood last. There are none if the record has none.
    #[getter]
    fn rolls(&self) -> PyResult<Vec<u32>> {
        Ok(numbers(self.lock()?.tree[self.id].rolls().iter().copied()))
    }

    /// The place before the move. The game itself has `None`.
    #[getter]
    fn parent(&self) -> PyResult<Option<Node>> {
        self.maybe(|tree| tree[self.id].parent())
    }

    /// The replies: the one that goes on with this line, then its variations.
    #[getter]
    fn variations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.nodes(|tree| Ok(tree[self.id].children().to_vec()))?)
    }

    /// The reply that an index, a move or a node names. It raises `IndexError` or `KeyError` if there is none.
    fn variation(&self, r#move: Reply<'_>) -> PyResult<Node> {
        self.node(|tree| Ok(tree[self.id].children()[self.index_of(tree, &r#move)?]))
    }

    /// Whether there is such a reply.
    fn has_variation(&self, r#move: Reply<'_>) -> PyResult<bool> {
        Ok(self.index_of(&self.lock()?.tree, &r#move).is_ok())
    }

    /// The reply that goes on with this line, or `None`.
    fn next(&self) -> PyResult<Option<Node>> {
        self.maybe(|tree| tree[self.id].next())
    }

    /// The last place of this line.
    fn end(&self) -> PyResult<Node> {
        self.node(|tree| Ok(tree.line_after(self.id).last().unwrap_or(self.id)))
    }

    /// The game that this place belongs to.
    fn game(&self) -> PyResult<Node> {
        self.node(|_| Ok(NodeId::ROOT))
    }

    /// The same as `game`.
    fn root(&self) -> PyResult<Node> {
        self.game()
    }

    /// The nodes that go on from here to the end of the line, in a new list.
    fn mainline(&self) -> PyResult<Vec<Node>> {
        self.nodes(|tree| Ok(tree.line_after(self.id).collect::<Vec<_>>()))
    }

    /// Their moves, in a new list.
    fn mainline_moves(&self) -> PyResult<Vec<Uci>> {
        let tree = &self.lock()?.tree;
        Ok(Uci::line(tree.start(), tree.line_after(self.id).filter_map(|id| tree[id].mv())))
    }

    /// A new board with the moves that lead here.
    fn board(&self) -> PyResult<Board> {
        let tree = &self.lock()?.tree;
        let mut board = Board::at(*tree.start());
        for node in self.path(tree).into_iter().map(|id| &tree[id]) {
            board.play_turn(node.mv().ok_or_else(removed)?, node.rolls())?;
        }
        Ok(board)
    }

    /// The position here as FEN. It is faster than `board().fen()`.
    fn fen(&self) -> PyResult<String> {
        Ok(self.lock()?.tree[self.id].position().to_string())
    }

    /// The turns since the start of the game, by the move number.
    fn ply(&self) -> PyResult<u64> {
        Ok(Board::at(*self.lock()?.tree[self.id].position()).ply())
    }

    /// The side to move here.
    fn turn(&self) -> PyResult<bool> {
        Ok(is_white(self.lock()?.tree[self.id].position().turn()))
    }

    /// Whether no move follows.
    fn is_end(&self) -> PyResult<bool> {
        Ok(self.lock()?.tree[self.id].next().is_none())
    }

    /// Whether this is the game itself or a move of its main line.
    fn is_mainline(&self) -> PyResult<bool> {
        Ok(self.lock()?.tree.is_main_line(self.id))
    }

    /// Whether this is the first reply of its parent, or the game itself.
    fn is_main_variation(&self) -> PyResult<bool> {
        let tree = &self.lock()?.tree;
        Ok(tree[self.id].parent().is_none_or(|parent| tree[parent].next() == Some(self.id)))
    }

    /// Whether this is the first move of a variation.
    fn starts_variation(&self) -> PyResult<bool> {
        Ok(!self.is_main_variation()?)
    }

    /// An SVG picture of this place, with its move, its roll and the arrows of its comment.
    #[pyo3(signature = (*, size=400, orientation=true))]
    fn svg(&self, size: i64, orientation: bool) -> PyResult<String> {
        svg(Diagram::at(&self.lock()?.tree, self.id), size, orientation)
    }

    /// A game shows its last position.
    fn _repr_svg_(&self) -> PyResult<String> {
        let shown = if self.id == NodeId::ROOT { self.end()?.0 } else { self.clone() };
        shown.svg(400, true)
    }

    fn __eq__(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.record, &other.record)
            && self.id == other.id
            && (self.id == NodeId::ROOT || self.generation == other.generation)
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (Arc::as_ptr(&self.record), self.id).hash(&mut hasher);
        hasher.finish()
    }
}

#[pymethods]
impl ChildNode {
    /// The move in standard algebraic notation.
    fn san(slf: PyRef<'_, Self>) -> PyResult<String> {
        let node = slf.as_super();
        Ok(node.lock()?.tree.san(node.id).ok_or_else(removed)?.to_string())
    }

    /// The move in UCI form.
    fn uci(slf: PyRef<'_, Self>) -> PyResult<String> {
        Ok(slf.as_super().last_move()?.ok_or_else(removed)?.0.to_string())
    }

    fn __str__(slf: PyRef<'_, Self>) -> PyResult<String> {
        let node = slf.as_super();
        Ok(caption::numbered_move(&node.lock()?.tree, node.id))
    }

    fn __repr__(slf: PyRef<'_, Self>) -> PyResult<String> {
        Ok(format!("<ChildNode {}>", Self::__str__(slf)?))
    }

    /// It is stored as its game, and the index of each variation on the way here.
    fn __reduce__<'py>(slf: PyRef<'py, Self>) -> PyResult<Reduced<'py, (Node, Vec<usize>)>> {
        let node = slf.as_super();
        let indexes: Option<Vec<usize>> = {
            let tree = &node.lock()?.tree;
            let index = |id: NodeId| tree[tree[id].parent()?].children().iter().position(|&child| child == id);
            node.path(tree).into_iter().map(index).collect()
        };
        let descend = slf.py().import("rookroll._views")?.getattr("descend")?;
        Ok((descend, (node.game()?, indexes.ok_or_else(removed)?)))
    }
}
