//! The visitor that builds a tree.

use rookroll_core::Move;
#[cfg(feature = "dice")]
use rookroll_dice::Face;

use crate::tree::commands::{append, commands, without};
use crate::{AnyPosition, GameResult, GameTree, Glyph, NodeId, Notes, Visitor};

/// The [`Visitor`] that builds a [`GameTree`], as [`Reader`](crate::Reader) does as an iterator. Call it from a
/// visitor or a [`Collector`](crate::Collector) of your own to build the trees of some games only, or on every core.
#[derive(Debug)]
pub struct TreeBuilder {
    tree: GameTree,
    at: NodeId,
    /// For each open variation, the move that it replaces.
    outer: Vec<NodeId>,
    /// What a variation says before its first move.
    opening: Option<Notes>,
    /// The first move of the variation that has just ended.
    closed: Option<NodeId>,
}

impl TreeBuilder {
    /// A builder that has been told nothing.
    #[must_use]
    pub fn new() -> Self {
        Self { tree: GameTree::default(), at: NodeId::ROOT, outer: Vec::new(), opening: None, closed: None }
    }

    /// The game that it has been told. It is then ready for the next.
    pub fn take(&mut self) -> GameTree {
        std::mem::take(self).finish()
    }

    pub(super) fn finish(mut self) -> GameTree {
        self.tree.shrink_to_fit();
        self.tree
    }

    fn notes(&mut self) -> &mut Notes {
        self.opening.as_mut().unwrap_or(&mut self.tree[self.at].notes)
    }
}

impl Default for TreeBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl Visitor for TreeBuilder {
    fn tag(&mut self, name: &str, value: &str) {
        self.tree.tags.push(name, value.to_owned());
    }

    fn start(&mut self, position: &AnyPosition) {
        self.tree.restart(*position);
    }

    #[inline]
    fn play(&mut self, _: &AnyPosition, mv: Move, after: &AnyPosition) {
        self.at = self.tree.attach(self.at, mv, *after);
        self.closed = None;
        if let Some(Notes { comment, glyphs, .. }) = self.opening.take() {
            self.tree[self.at].notes = Notes { before: comment, glyphs, ..Notes::default() };
        }
    }

    #[cfg(feature = "dice")]
    fn rolls(&mut self, rolls: &[Face]) {
        self.tree.attach_rolls(self.at, rolls);
    }

    fn comment(&mut self, text: &str) {
        let Some(variation) = self.closed.filter(|_| self.opening.is_none()) else {
            return self.notes().add_comment(text);
        };
        // Words stay behind the variation, but a clock or an evaluation is that of the move which it replaces.
        append(&mut self.tree[variation].notes.after, &without(text, |_| true));
        commands(text).for_each(|command| self.notes().add_comment(&text[command.span]));
    }

    fn glyph(&mut self, glyph: Glyph) {
        self.notes().glyphs.push(glyph);
    }

    fn begin_variation(&mut self) {
        self.outer.push(self.at);
        self.at = self.tree[self.at].parent().unwrap_or(NodeId::ROOT);
        self.opening = Some(Notes::default());
    }

    fn end_variation(&mut self) {
        let last = std::mem::replace(&mut self.at, self.outer.pop().unwrap_or(NodeId::ROOT));
        match self.opening.take() {
            // A variation without a move was a remark in brackets.
            Some(remark) => {
                self.comment(&remark.comment);
                self.notes().glyphs.extend(remark.glyphs);
            }
            None => self.closed = self.tree.ancestors(last).find(|&id| self.tree[id].ply() <= self.tree[self.at].ply()),
        }
    }

    fn result(&mut self, result: GameResult) {
        self.tree.tags.note_result(result);
    }
}
