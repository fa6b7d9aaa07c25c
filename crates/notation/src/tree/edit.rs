//! Adding, promoting and deleting lines.

use rookroll_core::{Game, Move, Position};

use super::{GameTree, Node, NodeId};
use crate::san::{self, SanError};
use crate::{AnyPosition, MoveError};

/// An edit would bring a null move into the main line of a chess game, where many readers accept none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a null move cannot stand in the main line")]
#[non_exhaustive]
pub struct NullMoveError;

impl GameTree {
    /// Adds a move after `at`: it goes on with the line if that ends there, and else starts a new variation.
    ///
    /// In a variation of a chess game, [`Move::PASS`] is a null move.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    pub fn add(&mut self, at: NodeId, mv: Move) -> Result<NodeId, MoveError> {
        let position = self[at].position();
        let after = match position.null_move().filter(|_| mv.is_pass()) {
            Some(after) if self[at].next().is_some() || !self.is_main_line(at) => after,
            _ => position.after(mv)?,
        };
        Ok(self.attach(at, mv, after))
    }

    /// As [`add`](Self::add), for a move in any spelling that [`san::parse_forgiving`] reads.
    ///
    /// # Errors
    ///
    /// If the text is no legal move.
    pub fn add_san(&mut self, at: NodeId, text: &str) -> Result<NodeId, SanError<MoveError>> {
        let mv = if text == "--" { Move::PASS } else { san::parse_forgiving(self[at].position(), text)? };
        self.add(at, mv).map_err(SanError::Illegal)
    }

    /// The reply to `at` that is this move, if the tree has it.
    #[must_use]
    pub fn find(&self, at: NodeId, mv: Move) -> Option<NodeId> {
        self[at].children().iter().copied().find(|&child| self[child].mv() == Some(mv))
    }

    /// Swaps the variation that holds `id` with the line that it branches from.
    ///
    /// # Errors
    ///
    /// If that would bring a null move into the main line. The tree is then unchanged.
    pub fn promote(&mut self, id: NodeId) -> Result<(), NullMoveError> {
        let branch = |id: NodeId| {
            let parent = self[id].parent()?;
            let opens_variation = self[parent].next() != Some(id);
            opens_variation.then_some((parent, id))
        };
        let Some((parent, first)) = self.ancestors(id).find_map(branch) else { return Ok(()) };
        if self.is_main_line(parent) {
            self.refuse_null_moves(self.line_after(first).chain([first]))?;
        }
        self.put_first(first);
        Ok(())
    }

    /// Makes the main line pass through `id`.
    ///
    /// # Errors
    ///
    /// As [`promote`](Self::promote).
    pub fn promote_to_main_line(&mut self, mut id: NodeId) -> Result<(), NullMoveError> {
        self.refuse_null_moves(self.ancestors(id).chain(self.line_after(id)))?;
        while let Some(parent) = self[id].parent() {
            self.put_first(id);
            id = parent;
        }
        Ok(())
    }

    /// Deletes a move and all that follows it; its first variation takes its place. At the root, deletes all moves.
    ///
    /// # Errors
    ///
    /// As [`promote`](Self::promote).
    pub fn delete(&mut self, id: NodeId) -> Result<(), NullMoveError> {
        let Some(parent) = self[id].parent() else {
            self.delete_after(id);
            return Ok(());
        };
        if let Some(&heir) = self[parent].children().get(1).filter(|_| self.is_main_line(id)) {
            self.promote(heir)?;
        }
        self[parent].children.retain(|child| *child != id);
        Ok(())
    }

    fn refuse_null_moves(&self, mut line: impl Iterator<Item = NodeId>) -> Result<(), NullMoveError> {
        let is_new_null_move = |id: NodeId| self[id].mv() == Some(Move::PASS) && !self.is_main_line(id);
        let has_one = self.start().chess().is_some() && line.any(is_new_null_move);
        if has_one { Err(NullMoveError) } else { Ok(()) }
    }

    /// Deletes all replies to `id`, so that its line ends there.
    pub fn delete_after(&mut self, id: NodeId) {
        self[id].children.clear();
    }

    fn put_first(&mut self, id: NodeId) {
        let Some(parent) = self[id].parent() else { return };
        let siblings = &mut self[parent].children;
        if let Some(index) = siblings.iter().position(|&sibling| sibling == id) {
            siblings[..=index].rotate_right(1);
        }
    }

    /// Adds a move that has been checked.
    #[inline]
    pub(crate) fn attach(&mut self, at: NodeId, mv: Move, after: AnyPosition) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let ply = self[at].ply + 1;
        self.nodes.push(Node::new(Some((at, mv)), ply, after));
        self[at].children.push(id);
        id
    }
}

impl AnyPosition {
    /// The position after a null move, if this is chess and the king is not in check.
    pub(crate) fn null_move(&self) -> Option<Self> {
        self.chess()?.after_null_move().map(Self::from)
    }
}

/// The game's moves as the main line, with its result. It has the rolls that the game has kept.
impl<P: Position + Into<AnyPosition>> From<&Game<P>> for GameTree {
    fn from(game: &Game<P>) -> Self {
        let mut tree = Self::new(game.positions()[0]);
        let mut at = NodeId::ROOT;
        for (index, &mv) in game.moves().iter().enumerate() {
            at = tree.attach(at, mv, game.positions()[index + 1].into());
            #[cfg(feature = "dice")]
            if let Some(rolled) = game.before(index).filter(|_| game.positions()[index].awaits_roll()) {
                tree[at].rolls = rolled.to_setup().unspent.into_iter().flatten().map(Into::into).collect();
            }
        }
        if let Some(outcome) = game.outcome() {
            tree.set_result(outcome);
        }
        tree
    }
}
