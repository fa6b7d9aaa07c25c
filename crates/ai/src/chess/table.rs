//! The transposition table, which all threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rookroll_core::Move;

use super::score::seen_from;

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
    pub(super) evaluation: i32,
    pub(super) depth: i32,
    pub(super) bound: Bound,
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
        let (mut buckets, mut length) = (Vec::new(), mib.saturating_mul((1 << 20) / size_of::<Bucket>()));
        while buckets.try_reserve_exact(length).is_err() {
            length /= 2;
        }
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

    #[inline(always)]
    pub(super) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let data = self.bucket(key).iter().map(read).find(|&(found, _)| found == key)?.1;
        Some(Entry {
            mv: Move::from_bits(data as u16),
            score: seen_from(i32::from((data >> 16) as i16), -(ply as i32)),
            evaluation: i32::from((data >> 32) as i16),
            depth: depth_of(data),
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][(data >> 56 & 3) as usize],
        })
    }

    #[inline(always)]
    pub(super) fn put(&self, key: u64, ply: usize, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut slot, mut least) = (&bucket[0], i32::MAX);
        for candidate in bucket {
            let (found, data) = read(candidate);
            let searches_ago = i32::from(self.age.wrapping_sub((data >> 58) as u8) % 64);
            if found == key {
                if entry.bound != Bound::Exact && searches_ago == 0 && entry.depth + 4 <= depth_of(data) {
                    return;
                }
                entry.mv = if entry.mv.is_pass() { Move::from_bits(data as u16) } else { entry.mv };
                slot = candidate;
                break;
            }
            let worth = if data == 0 { i32::MIN } else { depth_of(data) - 4 * searches_ago };
            if worth < least {
                (slot, least) = (candidate, worth);
            }
        }
        let data = u64::from(entry.mv.to_bits())
            | u64::from(seen_from(entry.score, ply as i32) as u16) << 16
            | u64::from(entry.evaluation as u16) << 32
            | u64::from(entry.depth as u8) << 48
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
    i32::from((data >> 48) as u8)
}
