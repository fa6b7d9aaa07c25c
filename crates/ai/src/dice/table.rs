//! Bounds on the values of chance nodes.

use rookroll_core::Position;
use rookroll_dice::DiceChess;

use crate::math::scramble;

/// A position's value before its roll lies between these.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) lower: f32,
    pub(super) upper: f32,
}

impl Bounds {
    const UNKNOWN: Self = Self { lower: 0.0, upper: 1.0 };
}

/// A key and the bits of its bounds. Plain numbers let the system hand over zeroed memory without touching it.
type Slot = (u64, u32, u32);

#[derive(Clone)]
pub(super) struct Table {
    slots: Vec<Slot>,
    /// Mixed into every key, so that changing it forgets everything at once.
    epoch: u64,
}

impl Table {
    pub(super) fn new(mib: usize) -> Self {
        Self { slots: vec![(0, 0, 0); (mib << 20) / size_of::<Slot>()], epoch: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.epoch += 1;
    }

    /// Each depth has a key of its own, so that a hit never changes a value. The move clock matters only when the
    /// search could reach its limit.
    #[inline(always)]
    pub(super) fn key(&self, position: &DiceChess, depth: u32) -> u64 {
        let clock = if position.halfmove_clock() + depth >= 100 { position.halfmove_clock() } else { 0 };
        position.key()
            ^ scramble(self.epoch << 20 | u64::from(clock << 10 | depth << 2) | position.rule().index() as u64)
    }

    /// The same with several dice, where a turn may have three moves.
    pub(super) fn key_of_several(&self, position: &DiceChess, depth: u32) -> u64 {
        let clock = position.halfmove_clock();
        let clock = if clock.saturating_add(3 * depth) >= 100 { clock.min(255) } else { 0 };
        let details = u64::from(clock << 11 | depth << 3) | position.rule().index() as u64;
        position.key() ^ scramble(!(self.epoch << 20 | details))
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        crate::math::slot_of(key, self.slots.len())
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Bounds {
        match self.slots[self.index(key)] {
            (found, lower, upper) if found == key => {
                Bounds { lower: f32::from_bits(lower), upper: f32::from_bits(upper) }
            }
            _ => Bounds::UNKNOWN,
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: u64, bounds: Bounds) {
        let index = self.index(key);
        self.slots[index] = (key, bounds.lower.to_bits(), bounds.upper.to_bits());
    }
}
