//! Visiting every move of a tree, without recursion.

use std::iter::FusedIterator;

use super::{GameTree, NodeId};

/// One step of a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A move.
    Move(NodeId),
    /// A variation on the last move of the current line begins.
    Enter,
    /// The variation ends, and the line that it left goes on.
    Leave,
}

/// Every move of a tree in the order in which PGN writes them. [`GameTree::walk`] makes one.
///
/// ```
/// use rookroll_notation::{GameTree, Step};
///
/// let game: GameTree = "1. e4 (1. d4 d5) e5 *".parse()?;
/// let words = game.walk().map(|step| match step {
///     Step::Move(id) => game.san(id).unwrap().to_string(),
///     Step::Enter => "(".to_owned(),
///     Step::Leave => ")".to_owned(),
/// });
/// assert_eq!(words.collect::<Vec<_>>().join(" "), "e4 ( d4 d5 ) e5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Walk<'a> {
    tree: &'a GameTree,
    /// What is still to do, last first.
    pending: Vec<Task>,
    comment_after: &'a str,
}

#[derive(Clone, Copy, Debug)]
enum Task {
    /// Give a variation's first move.
    Open(NodeId),
    /// End the variation that has this first move.
    Close(NodeId),
    /// Give the children of this place from the so-manyth on, and then what follows the first.
    Children(NodeId, usize),
}

impl<'a> Walk<'a> {
    pub(super) fn new(tree: &'a GameTree) -> Self {
        Self { tree, pending: vec![Task::Children(NodeId::ROOT, 0)], comment_after: "" }
    }

    /// The [`Notes::after`](super::Notes::after) that belongs behind the last step: behind a variation's end, or behind
    /// its first move once it has been promoted.
    #[must_use]
    pub fn comment_after(&self) -> &'a str {
        self.comment_after
    }
}

impl Iterator for Walk<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.comment_after = "";
        loop {
            let (parent, index) = match self.pending.pop()? {
                Task::Open(first) => return Some(Step::Move(first)),
                Task::Close(first) => {
                    self.comment_after = &self.tree[first].notes.after;
                    return Some(Step::Leave);
                }
                Task::Children(parent, index) => (parent, index),
            };
            let Some(&child) = self.tree[parent].children().get(index) else {
                self.pending.extend(self.tree[parent].next().map(|next| Task::Children(next, 0)));
                continue;
            };
            self.pending.push(Task::Children(parent, index + 1));
            if index == 0 {
                self.comment_after = &self.tree[child].notes.after;
                return Some(Step::Move(child));
            }
            self.pending.extend([Task::Close(child), Task::Children(child, 0), Task::Open(child)]);
            return Some(Step::Enter);
        }
    }
}

impl FusedIterator for Walk<'_> {}
