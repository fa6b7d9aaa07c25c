//! Finding one's way in a game.

use std::sync::Arc;

use pyo3::exceptions::{PyIndexError, PyKeyError};
use pyo3::prelude::*;
use rookroll_core::{Move, Position, UciMove};
use rookroll_notation::{GameTree, NodeId};
use rookroll_render::{Diagram, caption};

use super::{ChildNode, GameNode, Node, Record, removed, text};
use crate::board::Stack;
use crate::moves::{AnyMove, Uci};
use crate::pictures::svg;
use crate::values::{is_white, numbers, ply};

/// The ways to name one reply of a node.
#[derive(FromPyObject)]
pub(super) enum Reply<'py> {
    Index(isize),
    Node(Bound<'py, GameNode>),
    Move(AnyMove),
}

/// The moves that lead to a place, first to last.
fn path(tree: &GameTree, id: NodeId) -> Vec<NodeId> {
    let mut path: Vec<NodeId> = tree.ancestors(id).filter(|&id| id != NodeId::ROOT).collect();
    path.reverse();
    path
}

fn board(tree: &GameTree, id: NodeId) -> PyResult<Stack> {
    let mut stack = Stack::at(*tree.start());
    for node in path(tree, id).into_iter().map(|id| &tree[id]) {
        stack.play(node.mv().ok_or_else(removed)?, node.rolls())?;
    }
    Ok(stack)
}

impl GameNode {
    /// Where a reply stands among the variations.
    pub(super) fn index_of(&self, record: &Record, reply: &Reply<'_>) -> PyResult<usize> {
        let children = record.tree[self.id_in(record)?].children();
        let found = match reply {
            &Reply::Index(index) => {
                let index =
                    if index < 0 { children.len().checked_add_signed(index) } else { Some(index.unsigned_abs()) };
                let index = index.filter(|&index| index < children.len());
                return index.ok_or_else(|| PyIndexError::new_err("there is no such variation"));
            }
            Reply::Move(mv) => children.iter().position(|&child| record.tree.uci(child) == Some(mv.uci)),
            Reply::Node(node) if Arc::ptr_eq(&node.get().record, &self.record) => {
                let id = node.get().id_in(record).ok();
                children.iter().position(|&child| Some(child) == id)
            }
            Reply::Node(_) => None,
        };
        found.ok_or_else(|| PyKeyError::new_err("there is no such variation"))
    }
}

#[pymethods]
impl GameNode {
    /// The move that led here. The game itself has `None`.
    #[getter(r#move)]
    fn last_move(&self) -> PyResult<Option<Uci>> {
        self.with(|tree, id| tree.uci(id).map(Uci))
    }

    /// In Dice Chess the rolls before the move, the one that stood last. There are none if the record has none.
    #[getter]
    fn rolls(&self) -> PyResult<Vec<u32>> {
        self.with(|tree, id| numbers(tree[id].rolls().iter().copied()))
    }

    /// The place before the move. The game itself has `None`.
    #[getter]
    fn parent(&self) -> PyResult<Option<Node>> {
        self.maybe(|tree, id| tree[id].parent())
    }

    fn _variations(&self) -> PyResult<Vec<Node>> {
        self.nodes(|tree, id| tree[id].children().to_vec())
    }

    /// The reply that an index, a move or a node names. It raises `IndexError` or `KeyError` if there is none.
    fn variation(&self, r#move: Reply<'_>) -> PyResult<Node> {
        self.node(|record, id| Ok(record.tree[id].children()[self.index_of(record, &r#move)?]))
    }

    fn __getitem__(&self, r#move: Reply<'_>) -> PyResult<Node> {
        self.variation(r#move)
    }

    /// Whether there is such a reply.
    fn has_variation(&self, r#move: Reply<'_>) -> bool {
        self.index_of(&self.lock(), &r#move).is_ok()
    }

    fn __contains__(&self, r#move: Reply<'_>) -> bool {
        self.has_variation(r#move)
    }

    /// The reply that goes on with this line, or `None`.
    fn next(&self) -> PyResult<Option<Node>> {
        self.maybe(|tree, id| tree[id].next())
    }

    /// The last place of this line.
    fn end(&self) -> PyResult<Node> {
        self.node(|record, id| Ok(record.tree.line_after(id).last().unwrap_or(id)))
    }

    /// The game that this place belongs to.
    fn game(&self) -> PyResult<Node> {
        self.node(|_, _| Ok(NodeId::ROOT))
    }

    /// The same as `game`.
    fn root(&self) -> PyResult<Node> {
        self.game()
    }

    fn _mainline(&self) -> PyResult<Vec<Node>> {
        self.nodes(|tree, id| tree.line_after(id).collect())
    }

    fn _mainline_moves(&self) -> PyResult<Vec<Uci>> {
        self.with(|tree, id| Uci::line(tree.start(), tree.line_after(id).filter_map(|id| tree[id].mv())))
    }

    fn _written_comment(&self) -> PyResult<String> {
        self.with(|tree, id| text::written_comment(&tree[id]))
    }

    /// A new board with the moves that lead here.
    fn board(&self) -> PyResult<Stack> {
        self.with(|tree, id| board(tree, id))?
    }

    /// The position here as FEN. It is faster than `board().fen()`.
    fn fen(&self) -> PyResult<String> {
        self.with(|tree, id| {
            // A board counts a null move on the halfmove clock, and a tree does not.
            let is_null = |id: &NodeId| tree[*id].mv() == Some(Move::PASS) && tree.start().dice().is_none();
            let on_clock = tree.ancestors(id).take_while(|id| is_null(id) || tree[*id].position().halfmove_clock() > 0);
            let mut setup = tree[id].position().to_setup();
            setup.halfmove_clock = setup.halfmove_clock.saturating_add(on_clock.filter(is_null).count() as u32);
            setup.to_string()
        })
    }

    /// The turns since the start of the game, by the move number.
    fn ply(&self) -> PyResult<u64> {
        self.with(|tree, id| ply(&tree[id].position().to_setup()))
    }

    /// The side to move here.
    fn turn(&self) -> PyResult<bool> {
        self.with(|tree, id| is_white(tree[id].position().turn()))
    }

    /// Whether no move follows.
    fn is_end(&self) -> PyResult<bool> {
        self.with(|tree, id| tree[id].next().is_none())
    }

    /// Whether this is the game itself or a move of its main line.
    fn is_mainline(&self) -> PyResult<bool> {
        self.with(|tree, id| tree.is_main_line(id))
    }

    /// Whether this is the first reply of its parent, or the game itself.
    fn is_main_variation(&self) -> PyResult<bool> {
        self.with(|tree, id| tree[id].parent().is_none_or(|parent| tree[parent].next() == Some(id)))
    }

    /// Whether this is the first move of a variation.
    fn starts_variation(&self) -> PyResult<bool> {
        Ok(!self.is_main_variation()?)
    }

    /// An SVG picture of this place, with its move, its roll and the arrows of its comment.
    #[pyo3(signature = (*, size=400, orientation=true))]
    fn svg(&self, size: i64, orientation: bool) -> PyResult<String> {
        svg(self.with(|tree, id| Diagram::at(tree, id))?, size, orientation)
    }

    /// A game shows its last position.
    fn _repr_svg_(&self) -> PyResult<String> {
        if self.slot.is_none() { self.end()?.0.svg(400, true) } else { self.svg(400, true) }
    }

    fn __eq__(&self, other: &Self) -> bool {
        let record = self.lock();
        let is_same_place = || self.id_in(&record).is_ok_and(|id| other.id_in(&record).is_ok_and(|other| other == id));
        Arc::ptr_eq(&self.record, &other.record) && (self.slot == other.slot || is_same_place())
    }

    /// A place keeps its position, but not its id.
    fn __hash__(&self) -> u64 {
        let place =
            self.slot.and_then(|_| self.with(|tree, id| tree[id].position().key() ^ tree[id].ply() as u64).ok());
        place.unwrap_or_default() ^ (Arc::as_ptr(&self.record) as u64).rotate_right(4)
    }
}

#[pymethods]
impl ChildNode {
    /// The move in standard algebraic notation.
    fn san(slf: PyRef<'_, Self>) -> PyResult<String> {
        Ok(slf.as_super().with(|tree, id| tree.san(id))?.ok_or_else(removed)?.to_string())
    }

    /// The move in UCI form. Castling is written as the game does it, or as `chess960` says.
    #[pyo3(signature = (*, chess960=None))]
    fn uci(slf: PyRef<'_, Self>, chess960: Option<bool>) -> PyResult<String> {
        let uci = slf.as_super().with(|tree, id| {
            let mv = tree[id].mv()?;
            let before = tree.before(id)?;
            let Some(chess960) = chess960.filter(|_| mv.is_castle()) else { return tree.uci(id) };
            let to = if chess960 || before.to_setup().needs_chess960() { mv.to() } else { mv.destination() };
            Some(UciMove::Move { from: mv.from(), to, promotion: None })
        });
        Ok(uci?.ok_or_else(removed)?.to_string())
    }

    fn __repr__(slf: PyRef<'_, Self>) -> PyResult<String> {
        slf.as_super().with(|tree, id| format!("<ChildNode {}>", caption::numbered_move(tree, id)))
    }

    /// The index of each variation on the way here.
    fn _path(slf: PyRef<'_, Self>) -> PyResult<Vec<usize>> {
        let indexes = slf.as_super().with(|tree, id| {
            let index = |id: NodeId| tree[tree[id].parent()?].children().iter().position(|&child| child == id);
            path(tree, id).into_iter().map(index).collect::<Option<_>>()
        });
        indexes?.ok_or_else(removed)
    }
}
