//! Adding, ordering and removing moves.

use std::sync::Arc;

use pyo3::prelude::*;
use rookroll_core::{Position, UciMove};
use rookroll_dice::{Face, Rolling};
use rookroll_notation::{GameTree, Glyph, NodeId};

use super::walk::Reply;
use super::{GameNode, Node};
use crate::errors::{IllegalMoveError, about, argument, bad_san};
use crate::moves::AnyMove;
use crate::values::{Arg, faces};

pub(super) fn add(tree: &mut GameTree, at: NodeId, uci: UciMove, rolls: &[Face]) -> PyResult<NodeId> {
    let position = *tree[at].position();
    let added = match position.dice() {
        None if !rolls.is_empty() => return Err(argument("chess has no rolls")),
        None if uci == UciMove::Pass => tree.add_null_move(at),
        _ => position.rolled(rolls).and_then(|rolled| rolled.resolve(uci)).and_then(|mv| tree.add_turn(at, rolls, mv)),
    };
    added.map_err(|error| about::<IllegalMoveError>(uci, error))
}

fn change_replies(tree: &mut GameTree, at: NodeId, change: impl FnOnce(&mut Vec<NodeId>)) {
    let mut replies = tree[at].children().to_vec();
    change(&mut replies);
    tree.set_replies(at, &replies);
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
    /// Changes the replies, given where one of them stands.
    fn rearrange(&self, reply: &Reply<'_>, change: impl FnOnce(&mut Vec<NodeId>, usize)) -> PyResult<()> {
        let mut record = self.lock();
        let id = self.id_in(&record)?;
        let index = self.index_of(&record, reply)?;
        change_replies(&mut record.tree, id, |replies| change(replies, index));
        Ok(())
    }
}

#[pymethods]
impl GameNode {
    /// Adds a legal move as the last reply, and returns its node. In Dice Chess, any `rolls` must allow it.
    /// With three dice, the first move of a turn needs them.
    #[pyo3(signature = (r#move, *, comment="", starting_comment="", nags=Nags::default(), rolls=Vec::new()))]
    fn add_variation(
        &self,
        r#move: AnyMove,
        comment: &str,
        starting_comment: &str,
        nags: Nags,
        rolls: Vec<Arg<Face>>,
    ) -> PyResult<Node> {
        self.node(|record, at| {
            let id = add(&mut record.tree, at, r#move.uci, &faces(&rolls))?;
            let notes = &mut record.tree[id].notes;
            notes.comment = comment.to_owned();
            notes.before = starting_comment.to_owned();
            notes.glyphs = nags.0;
            Ok(id)
        })
    }

    /// As `add_variation`, as the first reply.
    #[pyo3(signature = (r#move, *, comment="", nags=Nags::default(), rolls=Vec::new()))]
    fn add_main_variation(&self, r#move: AnyMove, comment: &str, nags: Nags, rolls: Vec<Arg<Face>>) -> PyResult<Node> {
        let node = self.add_variation(r#move, comment, "", nags, rolls)?;
        self.promote_to_main(Reply::Index(-1)).map(|()| node)
    }

    /// As `add_variation`, for a text such as `Nf3`.
    fn add_san(&self, san: &str) -> PyResult<Node> {
        self.node(|record, at| match san {
            "--" => add(&mut record.tree, at, UciMove::Pass, &[]),
            _ => record.tree.add_san(at, san).map_err(|error| bad_san(san, error)),
        })
    }

    #[pyo3(signature = (moves, comment, starting_comment, nags))]
    fn _add_line(&self, moves: Vec<AnyMove>, comment: &str, starting_comment: &str, nags: Nags) -> PyResult<Node> {
        self.node(|record, at| {
            let tree = &mut record.tree;
            let replies = tree[at].children().to_vec();
            let last = match moves.iter().try_fold(at, |last, mv| add(tree, last, mv.uci, &[])) {
                Ok(last) => last,
                Err(error) => {
                    tree.set_replies(at, &replies);
                    record.collect_garbage();
                    return Err(error);
                }
            };
            if let Some(&first) = tree[at].children().get(replies.len()) {
                tree[first].notes.before = starting_comment.to_owned();
            }
            tree[last].notes.add_comment(comment);
            tree[last].notes.glyphs.extend(nags.0);
            Ok(last)
        })
    }

    /// Makes a reply the first.
    fn promote_to_main(&self, r#move: Reply<'_>) -> PyResult<()> {
        self.rearrange(&r#move, |replies, index| replies[..=index].rotate_right(1))
    }

    /// Moves a reply one place up.
    fn promote(&self, r#move: Reply<'_>) -> PyResult<()> {
        self.rearrange(&r#move, |replies, index| replies.swap(index, index.saturating_sub(1)))
    }

    /// Moves a reply one place down.
    fn demote(&self, r#move: Reply<'_>) -> PyResult<()> {
        self.rearrange(&r#move, |replies, index| {
            if index + 1 < replies.len() {
                replies.swap(index, index + 1);
            }
        })
    }

    /// Removes a reply and all that follows it. Its nodes can still be read for as long as you hold one of them.
    fn remove_variation(&self, r#move: Reply<'_>) -> PyResult<()> {
        self.rearrange(&r#move, |replies, index| {
            replies.remove(index);
        })?;
        self.lock().collect_garbage();
        Ok(())
    }

    fn _set_variations(&self, replies: Vec<Bound<'_, Self>>) -> PyResult<()> {
        let mut record = self.lock();
        let at = self.id_in(&record)?;
        let own_reply = |node: &Bound<'_, Self>| {
            let node = Some(node.get()).filter(|node| Arc::ptr_eq(&node.record, &self.record))?;
            node.id_in(&record).ok().filter(|&id| record.tree[id].parent() == Some(at))
        };
        let ids: Option<Vec<NodeId>> = replies.iter().map(own_reply).collect();
        let ids =
            ids.ok_or_else(|| argument("a node's variations are its own replies; add_variation makes a new one"))?;
        record.tree.set_replies(at, &ids);
        record.collect_garbage();
        Ok(())
    }
}
