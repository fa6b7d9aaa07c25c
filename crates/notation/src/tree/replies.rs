//! Edits for callers that keep the places of a tree themselves: any order of replies, and freeing what was deleted.

use rookroll_core::{IllegalMove, Move};

use super::{GameTree, NodeId};
use crate::MoveError;

impl GameTree {
    /// Adds a null move after `at` in a game of chess. Unlike [`add`](Self::add), it allows one in the main line, which
    /// not every reader of PGN accepts.
    ///
    /// # Errors
    ///
    /// If the side to move is in check, or the game is Dice Chess.
    pub fn add_null_move(&mut self, at: NodeId) -> Result<NodeId, MoveError> {
        let after = self[at].position().null_move().ok_or(IllegalMove::Pass)?;
        Ok(self.attach(at, Move::PASS, after))
    }

    /// Makes these the replies to `at`, in this order, and deletes the others. A reply that was deleted earlier comes
    /// back. Places that never were replies to `at` are passed over, and so are repeated ones.
    pub fn set_replies(&mut self, at: NodeId, replies: &[NodeId]) {
        self[at].children.clear();
        for &reply in replies {
            if self[reply].parent() == Some(at) && !self[at].children.contains(&reply) {
                self[at].children.push(reply);
            }
        }
    }

    /// How many places it keeps in memory, deleted ones included.
    #[must_use]
    pub fn stored_nodes(&self) -> usize {
        self.nodes.len()
    }

    /// Frees the deleted lines, but for those that hold one of the `held` places. It renumbers the places: those in
    /// `held` are put right, and any other [`NodeId`] but the root loses its meaning.
    ///
    /// ```
    /// use rookroll_notation::{GameTree, NodeId};
    ///
    /// let mut game: GameTree = "1. e4 (1. d4 d5) (1. c4) e5 *".parse()?;
    /// let [e4, _, mut c4] = game[NodeId::ROOT].children().try_into()?;
    /// game.set_replies(NodeId::ROOT, &[e4]);
    /// game.compact([&mut c4]);
    /// assert_eq!(game.stored_nodes(), 4);
    /// assert_eq!(game.san(c4).unwrap(), "c4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn compact<'a>(&mut self, held: impl IntoIterator<Item = &'a mut NodeId>) {
        let held: Vec<&mut NodeId> = held.into_iter().collect();
        let is_kept = self.reachable(held.iter().map(|id| **id).chain([NodeId::ROOT]).collect());
        let mut new_ids = Vec::with_capacity(is_kept.len());
        let mut count = 0;
        for &is_kept in &is_kept {
            new_ids.push(NodeId(count));
            count += u32::from(is_kept);
        }

        let mut is_kept = is_kept.into_iter();
        self.nodes.retain(|_| is_kept.next() == Some(true));
        self.nodes.shrink_to_fit();
        let renumber = |id: &mut NodeId| *id = new_ids[id.0 as usize];
        for node in self.nodes.iter_mut() {
            node.children.iter_mut().for_each(renumber);
            node.origin.iter_mut().for_each(|(parent, _)| renumber(parent));
        }
        held.into_iter().for_each(renumber);
    }

    /// For each place, whether replies and parents lead to it from one of `waiting`.
    fn reachable(&self, mut waiting: Vec<NodeId>) -> Vec<bool> {
        let mut is_reached = vec![false; self.nodes.len()];
        while let Some(id) = waiting.pop() {
            if !is_reached[id.0 as usize] {
                is_reached[id.0 as usize] = true;
                waiting.extend(self[id].children());
                waiting.extend(self[id].parent());
            }
        }
        is_reached
    }
}
