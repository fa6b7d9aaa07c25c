//! Adding, ordering and removing moves.

use pyo3::prelude::*;
use rookroll_core::{self as core, UciMove};
use rookroll_dice::Face;
use rookroll_notation::{GameTree, Glyph, NodeId};

use super::walk::Reply;
use super::{GameNode, Node};
use crate::board::WithNull;
use crate::errors::{IllegalMoveError, about, argument, bad_san};
use crate::moves::Move;
use crate::values::{Arg, faces};

pub(super) fn add(tree: &mut GameTree, at: NodeId, mv: core::Move, rolls: &[Face]) -> PyResult<NodeId> {
    if !rolls.is_empty() && tree.start().dice().is_none() {
        return Err(argument("chess has no rolls"));
    }
    let uci = core::Position::uci(tree.start(), mv);
    tree.add_turn(at, rolls, mv).map_err(|error| about::<IllegalMoveError>(uci, error))
}

fn add_uci(tree: &mut GameTree, at: NodeId, uci: UciMove, rolls: &[Face]) -> PyResult<NodeId> {
    add(tree, at, WithNull(*tree[at].position()).playable(uci)?, rolls)
}

/// Any iterable of glyphs' numbers.
#[derive(Default)]
pub(super) struct Nags(pub(super) Vec<Glyph>);

impl FromPyObject<'_, '_> for Nags {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let glyph = |item: PyResult<Bound<'_, PyAny>>| {
            let number: i64 = item?.extract()?;
            number.try_into().map(Glyph).map_err(|_| argument(format_args!("a NAG is from 0 to 255, not {number}")))
        };
        object.try_iter()?.map(glyph).collect::<PyResult<_>>().map(Self)
    }
}

impl GameNode {
    /// Gives a reply another place among the variations.
    fn reorder(&self, reply: &Reply<'_>, new_index: impl FnOnce(usize) -> usize) -> PyResult<()> {
        let tree = &mut self.lock()?.tree;
        let old = self.index_of(tree, reply)?;
        let mut order = tree[self.id].children().to_vec();
        let moved = order.remove(old);
        let new = new_index(old).min(order.len());
        if new == old {
            return Ok(());
        }
        order.insert(new, moved);
        // The tree can only put a line first, and may refuse that halfway.
        let mut changed = tree.clone();
        for &id in order[..=new].iter().rev() {
            if changed[self.id].next() != Some(id) {
                changed.promote(id).map_err(argument)?;
            }
        }
        *tree = changed;
        Ok(())
    }
}

#[pymethods]
impl GameNode {
    /// Adds a legal move as the last reply, and returns its node. In Dice Chess, any `rolls` must allow it.
    #[pyo3(signature = (r#move, *, comment="", starting_comment="", nags=Nags::default(), rolls=Vec::new()))]
    fn add_variation(
        &self,
        r#move: &Move,
        comment: &str,
        starting_comment: &str,
        nags: Nags,
        rolls: Vec<Arg<Face>>,
    ) -> PyResult<Node> {
        self.node(|tree| {
            let id = add_uci(tree, self.id, r#move.uci, &faces(&rolls))?;
            let notes = &mut tree[id].notes;
            notes.comment = comment.to_owned();
            notes.before = starting_comment.to_owned();
            notes.glyphs = nags.0;
            Ok(id)
        })
    }

    /// As `add_variation`, as the first reply.
    #[pyo3(signature = (r#move, *, comment="", nags=Nags::default(), rolls=Vec::new()))]
    fn add_main_variation(&self, r#move: &Move, comment: &str, nags: Nags, rolls: Vec<Arg<Face>>) -> PyResult<Node> {
        let node = self.add_variation(r#move, comment, "", nags, rolls)?;
        let last = Reply::Index(-1);
        self.reorder(&last, |_| 0).or_else(|error| self.remove_variation(last).and(Err(error)))?;
        Ok(node)
    }

    /// As `add_variation`, for a text such as `Nf3`.
    fn add_san(&self, san: &str) -> PyResult<Node> {
        self.node(|tree| tree.add_san(self.id, san).map_err(|error| bad_san(san, error)))
    }

    /// Adds moves one after another, or none if one is illegal, and returns the last, which gets `comment` and `nags`.
    #[pyo3(signature = (moves, *, comment="", starting_comment="", nags=Nags::default()))]
    fn add_line(&self, moves: &Bound<'_, PyAny>, comment: &str, starting_comment: &str, nags: Nags) -> PyResult<Node> {
        let moves = moves.try_iter()?.map(|item| Ok(item?.cast::<Move>()?.get().uci));
        let moves: Vec<UciMove> = moves.collect::<PyResult<_>>()?;
        self.node(|tree| {
            let mut last = self.id;
            if let Some((&first, rest)) = moves.split_first() {
                let first = add_uci(tree, self.id, first, &[])?;
                tree[first].notes.before = starting_comment.to_owned();
                let added = rest.iter().try_fold(first, |at, &uci| add_uci(tree, at, uci, &[]));
                last = added.or_else(|error| tree.delete(first).map_err(argument).and(Err(error)))?;
            }
            tree[last].notes.add_comment(comment);
            tree[last].notes.glyphs.extend(nags.0);
            Ok(last)
        })
    }

    /// Makes a reply the first.
    fn promote_to_main(&self, r#move: Reply<'_>) -> PyResult<()> {
        self.reorder(&r#move, |_| 0)
    }

    /// Moves a reply one place up.
    fn promote(&self, r#move: Reply<'_>) -> PyResult<()> {
        self.reorder(&r#move, |index| index.saturating_sub(1))
    }

    /// Moves a reply one place down.
    fn demote(&self, r#move: Reply<'_>) -> PyResult<()> {
        let count = self.lock()?.tree[self.id].children().len();
        let next = self.index_of(&self.lock()?.tree, &r#move)? + 1;
        if next < count { self.promote(Reply::Index(next.cast_signed())) } else { Ok(()) }
    }

    /// Removes a reply and all that follows it.
    fn remove_variation(&self, r#move: Reply<'_>) -> PyResult<()> {
        let tree = &mut self.lock()?.tree;
        let id = tree[self.id].children()[self.index_of(tree, &r#move)?];
        tree.delete(id).map_err(argument)
    }
}
