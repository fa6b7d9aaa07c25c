//! Finding places in the record from the current move.

use rookroll_notation::{NodeId, Step};

use super::Analysis;
use crate::line::is_marked_mistake;

impl Analysis {
    /// The start, and then every move in the order of PGN.
    pub(super) fn places(&self) -> impl Iterator<Item = NodeId> {
        let moves = self.tree.walk().filter_map(|step| if let Step::Move(id) = step { Some(id) } else { None });
        [NodeId::ROOT].into_iter().chain(moves)
    }

    pub(super) fn along(&self, plies: isize) -> NodeId {
        let count = plies.unsigned_abs();
        let to = if plies > 0 {
            self.tree.line_after(self.at).take(count).last()
        } else {
            self.tree.ancestors(self.at).skip(1).take(count).last()
        };
        to.unwrap_or(self.at)
    }

    /// The next move that could have been played in place of this one, or else in place of the next.
    #[must_use]
    pub fn variation(&self) -> Option<NodeId> {
        let siblings = self.tree[self.at].parent().map_or(&[][..], |parent| self.tree[parent].children());
        let after_this = siblings.iter().skip_while(|&&id| id != self.at).nth(1);
        after_this.or(self.tree[self.at].children().get(1)).copied()
    }

    /// The move that this variation is an alternative to.
    #[must_use]
    pub fn line_above(&self) -> Option<NodeId> {
        self.tree.ancestors(self.at).find_map(|id| self.elder(id))
    }

    /// The move that goes on with the line, if `id` starts a variation in its place.
    fn elder(&self, id: NodeId) -> Option<NodeId> {
        self.tree[self.tree[id].parent()?].next().filter(|&first| first != id)
    }

    /// The current move, or the move of the main line that its variation stands for.
    fn on_main_line(&self) -> NodeId {
        self.tree.ancestors(self.at).filter_map(|id| self.elder(id)).last().unwrap_or(self.at)
    }

    pub(super) fn next_mistake(&self) -> Option<NodeId> {
        self.tree.line_after(self.on_main_line()).find(|&id| is_marked_mistake(&self.tree, id))
    }

    pub(super) fn previous_mistake(&self) -> Option<NodeId> {
        self.tree.ancestors(self.on_main_line()).find(|&id| id != self.at && is_marked_mistake(&self.tree, id))
    }
}
