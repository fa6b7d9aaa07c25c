//! A game, with the places in it that Python holds.

use std::mem;
use std::path::PathBuf;
use std::sync::LazyLock;

use rookroll_library::GameId;
use rookroll_notation::{GameTree, NodeId, Step, Tags};

use crate::errors::Finding;

/// The tags that every game has, in their order, with their values where nothing is known.
pub(super) static ROSTER: LazyLock<Tags> =
    LazyLock::new(|| GameTree::default().to_string().parse::<GameTree>().unwrap_or_default().tags);

/// Where a game is kept, and how it stood when it was last read or saved.
#[derive(Clone)]
pub(crate) struct Kept {
    pub(crate) folder: PathBuf,
    pub(crate) id: GameId,
    pub(crate) base: GameTree,
}

/// A game, and what its reader had to say.
#[derive(Default)]
pub(crate) struct Record {
    pub(crate) tree: GameTree,
    pub(crate) number: Option<u64>,
    pub(crate) errors: Vec<Finding>,
    pub(crate) warnings: Vec<Finding>,
    pub(crate) kept: Option<Box<Kept>>,
    /// The place of each `ChildNode` that lives, which changes when the tree is compacted and ends when it is replaced.
    slots: Vec<Option<NodeId>>,
    free_slots: Vec<usize>,
    /// The size of the tree when it was last compacted.
    compacted_size: usize,
}

impl Record {
    /// A game with just the tags that it has.
    pub(crate) fn bare(mut tree: GameTree) -> Self {
        move_comments_before_variations(&mut tree);
        Self { tree, ..Self::default() }
    }

    pub(super) fn hold(&mut self, id: NodeId) -> usize {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        self.slots[slot] = Some(id);
        slot
    }

    pub(super) fn release(&mut self, slot: usize) {
        self.slots[slot] = None;
        self.free_slots.push(slot);
    }

    pub(super) fn place(&self, slot: usize) -> Option<NodeId> {
        self.slots[slot]
    }

    /// Ends all nodes but the root.
    pub(super) fn replace_tree(&mut self, tree: GameTree) {
        self.tree = tree;
        self.slots.fill(None);
    }

    /// Frees the removed lines that no node refers to, whenever the tree has doubled, so that it costs little on average.
    pub(super) fn collect_garbage(&mut self) {
        if self.tree.stored_nodes() > 2 * self.compacted_size {
            self.tree.compact(self.slots.iter_mut().flatten());
            self.compacted_size = self.tree.stored_nodes();
        }
    }
}

impl From<GameTree> for Record {
    fn from(mut tree: GameTree) -> Self {
        for (name, unknown) in ROSTER.iter() {
            if tree.tags.get(name).is_none() {
                tree.tags.set(name, unknown);
            }
        }
        Self::bare(tree)
    }
}

/// As in python-chess, a comment after a variation belongs to the move that the variation replaces.
pub(super) fn move_comments_before_variations(tree: &mut GameTree) {
    if tree.stored_nodes() == 1 + tree.main_line().count() {
        return;
    }
    let has_one = |id: &NodeId| !tree[*id].notes.after.is_empty();
    for id in all_moves(tree).filter(has_one).collect::<Vec<_>>() {
        let comment = mem::take(&mut tree[id].notes.after);
        let replaced = tree[id].parent().and_then(|parent| tree[parent].next()).unwrap_or(id);
        tree[replaced].notes.add_comment(&comment);
    }
}

/// In the order of PGN, in which a move comes after its parent, and replies come in their own order.
pub(super) fn all_moves(tree: &GameTree) -> impl Iterator<Item = NodeId> {
    tree.walk().filter_map(|step| if let Step::Move(id) = step { Some(id) } else { None })
}
