//! The transposition table, which all threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rookroll_core::Move;

use super::score::{PROVEN, seen_from};

/// How a stored score stands to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Only the evaluation is known.
    None,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    /// What a search with this window proves by returning this score.
    #[inline(always)]
    pub(super) fn of(score: i32, alpha: i32, beta: i32) -> Self {
        if score >= beta {
            Self::Lower
        } else if score > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }

    /// Whether the true score is known to be on this score's side of `edge`, where reaching it counts as above.
    #[inline(always)]
    pub(super) fn settles(self, score: i32, edge: i32) -> bool {
        self == Self::Exact || self == if score >= edge { Self::Lower } else { Self::Upper }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// A pass if there is none. Keys can collide, so it may be illegal.
    pub(super) mv: Move,
    pub(super) score: i32,
    pub(super) raw_eval: i32,
    pub(super) depth: i32,
    pub(super) bound: Bound,
    /// Whether the position has been on a principal variation.
    pub(super) was_pv: bool,
}

impl Entry {
    /// For a position that has not been searched.
    #[inline(always)]
    pub(super) fn evaluated(raw_eval: i32) -> Self {
        Self { mv: Move::PASS, score: 0, raw_eval, depth: 0, bound: Bound::None, was_pv: false }
    }

    /// The stored score if it is known to be nearer the truth, or else the static evaluation.
    #[inline(always)]
    pub(super) fn refine(&self, static_eval: i32) -> i32 {
        if self.score.abs() < PROVEN && self.bound.settles(self.score, static_eval) { self.score } else { static_eval }
    }
}

/// The data, and the key XORed with it, so that a torn write reads as a miss.
type Slot = [AtomicU64; 2];

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub(super) struct Table {
    buckets: Vec<Bucket>,
    /// Counts searches, so that old entries give way.
    age: u8,
}

impl Table {
    /// A table of this size, or as much of it as there is memory for.
    pub(super) fn new(mib: usize) -> Self {
        let mut buckets = Vec::new();
        let mut length = mib.saturating_mul((1 << 20) / size_of::<Bucket>());
        while buckets.try_reserve_exact(length).is_err() {
            length /= 2;
        }
        super::huge_pages::advise(buckets.spare_capacity_mut());
        buckets.resize_with(length.max(1), Bucket::default);
        Self { buckets, age: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    pub(super) fn start_search(&mut self) {
        self.age = (self.age + 1) % 64;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot; 4] {
        &self.buckets[crate::math::slot_of(key, self.buckets.len())].0
    }

    /// Starts to fetch a key's bucket from memory, while the search has other work to do.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        super::prefetch::prefetch(self.bucket(key));
    }

    /// The key's slot and its data. It has one branch, as the CPU cannot predict which slot it is.
    #[inline(always)]
    fn find(&self, key: u64) -> Option<(&Slot, u64)> {
        let bucket = self.bucket(key);
        let mut matches = 0u32;
        for (index, slot) in bucket.iter().enumerate() {
            matches |= u32::from(read(slot).0 == key) << index;
        }
        let slot = bucket.get(matches.trailing_zeros() as usize)?;
        // Another thread may have written it since.
        let (found, data) = read(slot);
        (found == key).then_some((slot, data))
    }

    #[inline(always)]
    fn searches_ago(&self, data: u64) -> i32 {
        i32::from(self.age.wrapping_sub((data >> 58) as u8) % 64)
    }

    /// The slot that a new key takes: an empty one, or else the one whose entry is shallowest and oldest.
    #[inline(always)]
    fn least_worth(&self, key: u64) -> &Slot {
        let bucket = self.bucket(key);
        let mut least = i32::MAX;
        for (index, slot) in bucket.iter().enumerate() {
            let data = slot[0].load(Relaxed);
            let worth = depth_of(data) - 4 * self.searches_ago(data) - 1_000 * i32::from(data == 0);
            least = least.min(worth << 2 | index as i32);
        }
        &bucket[least as usize & 3]
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let data = self.find(key)?.1;
        Some(Entry {
            mv: Move::from_bits(data as u16),
            score: seen_from(i32::from((data >> 16) as i16), -(ply as i32)),
            raw_eval: i32::from((data >> 32) as i16),
            depth: depth_of(data),
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][(data >> 56 & 3) as usize],
            was_pv: data >> 55 & 1 == 1,
        })
    }

    #[inline(always)]
    pub(super) fn put(&self, key: u64, ply: usize, mut entry: Entry) {
        let slot = match self.find(key) {
            Some((slot, data)) => {
                if entry.bound != Bound::Exact && self.searches_ago(data) == 0 && entry.depth + 4 <= depth_of(data) {
                    return;
                }
                entry.mv = if entry.mv.is_pass() { Move::from_bits(data as u16) } else { entry.mv };
                slot
            }
            None => self.least_worth(key),
        };
        let data = u64::from(entry.mv.to_bits())
            | u64::from(seen_from(entry.score, ply as i32) as u16) << 16
            | u64::from(entry.raw_eval as u16) << 32
            | (entry.depth.min(127) as u64) << 48
            | u64::from(entry.was_pv) << 55
            | (entry.bound as u64) << 56
            | u64::from(self.age) << 58;
        slot[0].store(data, Relaxed);
        slot[1].store(key ^ data, Relaxed);
    }
}

#[inline(always)]
fn read([data, check]: &Slot) -> (u64, u64) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, data)
}

#[inline(always)]
fn depth_of(data: u64) -> i32 {
    i32::from((data >> 48) as u8 & 127)
}
