//! One move of a game tree.

use rookroll_core::Move;
#[cfg(feature = "dice")]
use rookroll_dice::Face;
use smallvec::SmallVec;

use super::Notes;
use crate::AnyPosition;

/// A place in a [`GameTree`](super::GameTree): the position after a move. It stays valid while the tree is edited.
///
/// It only means something in its own tree, or a clone of it. Another tree may panic on it, as a slice does on an
/// index past its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    /// The starting position of any tree.
    pub const ROOT: Self = Self(0);
}

/// The rolls of one turn. Nearly always they need no memory of their own.
#[cfg(feature = "dice")]
pub(crate) type Rolls = SmallVec<[Face; 16]>;

/// A move, the position that it leads to, and its notes. Index a [`GameTree`](super::GameTree) to get one.
#[derive(Clone, Debug)]
pub struct Node {
    /// The comments and glyphs.
    pub notes: Notes,
    pub(super) position: AnyPosition,
    pub(super) children: SmallVec<[NodeId; 4]>,
    /// The parent, and the move from there.
    pub(super) origin: Option<(NodeId, Move)>,
    pub(super) ply: u32,
    #[cfg(feature = "dice")]
    pub(super) rolls: Rolls,
}

impl Node {
    #[inline]
    pub(super) fn new(origin: Option<(NodeId, Move)>, ply: u32, position: AnyPosition) -> Self {
        Self {
            notes: Notes::default(),
            position,
            children: SmallVec::new(),
            origin,
            ply,
            #[cfg(feature = "dice")]
            rolls: Rolls::new(),
        }
    }

    /// The position after the move.
    #[must_use]
    pub fn position(&self) -> &AnyPosition {
        &self.position
    }

    /// The move, which is [`Move::PASS`] for a pass or a null move. The root has none.
    #[must_use]
    pub fn mv(&self) -> Option<Move> {
        self.origin.map(|(_, mv)| mv)
    }

    /// The place before the move. The root has none.
    #[must_use]
    pub fn parent(&self) -> Option<NodeId> {
        self.origin.map(|(parent, _)| parent)
    }

    /// The replies: the one that goes on with this line, then its variations.
    #[must_use]
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The reply that goes on with this line.
    #[must_use]
    pub fn next(&self) -> Option<NodeId> {
        self.children.first().copied()
    }

    /// How many moves lead here from the root.
    #[must_use]
    pub fn ply(&self) -> usize {
        self.ply as usize
    }

    /// The rolls before the move, the one that stood last, or all of several dice. There are none if they were not
    /// written down, or if the move goes on with a turn.
    #[cfg(feature = "dice")]
    #[must_use]
    pub fn rolls(&self) -> &[Face] {
        &self.rolls
    }

    /// Whether all is equal but the places of the two in their trees.
    pub(super) fn says_the_same(&self, other: &Self) -> bool {
        #[cfg(feature = "dice")]
        if self.rolls != other.rolls {
            return false;
        }
        self.position == other.position && self.mv() == other.mv() && self.notes == other.notes
    }
}
