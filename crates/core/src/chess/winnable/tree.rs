//! The positions that a search has met.

use crate::{Chess, Move, Position};

const CAPACITY: usize = 2_048;

/// Positions, each kept as the move that led to it from an earlier one, so that they fit on the stack.
pub(super) struct Tree<'a> {
    root: &'a Chess,
    pub(super) len: usize,
    origins: [(u16, Move); CAPACITY],
    keys: [u64; CAPACITY],
    /// A hash table of indexes, each plus one. It is never more than half full.
    slots: [u16; 2 * CAPACITY],
}

impl<'a> Tree<'a> {
    pub(super) fn new(root: &'a Chess) -> Self {
        let mut tree =
            Self { root, len: 0, origins: [(0, Move::PASS); CAPACITY], keys: [0; CAPACITY], slots: [0; 2 * CAPACITY] };
        tree.add(0, Move::PASS, root);
        tree
    }

    pub(super) fn position(&self, mut index: usize) -> Chess {
        let mut line = [Move::PASS; 64];
        let mut plies = 0;
        while index != 0 && plies < line.len() {
            let (parent, mv) = self.origins[index];
            line[plies] = mv;
            plies += 1;
            index = usize::from(parent);
        }
        let start = if index == 0 { *self.root } else { self.position(index) };
        line[..plies].iter().rev().fold(start, |position, &mv| position.after_unchecked(mv))
    }

    /// The slot that has this key, or else the free one that would get it.
    fn slot(&self, key: u64) -> usize {
        let mut slot = key as usize % self.slots.len();
        while self.slots[slot] != 0 && self.keys[usize::from(self.slots[slot]) - 1] != key {
            slot = (slot + 1) % self.slots.len();
        }
        slot
    }

    pub(super) fn holds(&self, position: &Chess) -> bool {
        self.slots[self.slot(position.key())] != 0
    }

    /// Returns whether there was room.
    pub(super) fn add(&mut self, parent: usize, mv: Move, position: &Chess) -> bool {
        if self.len == CAPACITY {
            return false;
        }
        self.origins[self.len] = (parent as u16, mv);
        self.keys[self.len] = position.key();
        self.len += 1;
        self.slots[self.slot(position.key())] = self.len as u16;
        true
    }
}
