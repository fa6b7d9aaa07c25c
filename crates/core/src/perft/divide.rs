//! Perft for each first move, on several threads and with a hash table.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{collections::TryReserveError, thread, vec::Vec};

use super::{Perft, perft};
use crate::Move;

/// How [`divide`] may speed up. By default it uses one thread and no hash table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// How many threads count.
    pub threads: usize,
    /// The size of the hash table in MiB, or 0 for none.
    pub hash_mib: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { threads: 1, hash_mib: 0 }
    }
}

/// The count under each first move, which together make [`perft`]. At depth 0 there are none. A hash table
/// brings counts beyond 64 bits within reach. One that does not fit is `u128::MAX`.
///
/// ```
/// use rookroll_core::Chess;
/// use rookroll_core::perft::{Options, divide};
///
/// let mut options = Options::default();
/// options.threads = 2;
/// let counts = divide(&Chess::new(), 4, options)?;
/// assert_eq!(counts.iter().map(|(_, count)| count).sum::<u128>(), 197_281);
/// # Ok::<(), std::collections::TryReserveError>(())
/// ```
///
/// # Errors
///
/// If there is no memory for the hash table.
pub fn divide<P: Perft>(position: &P, depth: u32, options: Options) -> Result<Vec<(Move, u128)>, TryReserveError> {
    let Some(below) = depth.checked_sub(1) else { return Ok(Vec::new()) };
    let table = Table::new(options.hash_mib)?;
    let mut moves = Vec::new();
    // Two plies give enough jobs for the threads to finish together.
    let mut jobs = Vec::new();
    position.visit_turns(|mv, child, weight| {
        let index = moves.iter().position(|&known| known == mv).unwrap_or(moves.len());
        if index == moves.len() {
            moves.push(mv);
        }
        if below < 3 || position.has_long_turns() {
            jobs.push((index, child, below, weight));
        } else {
            child.visit_turns(|_, next, times| jobs.push((index, next, below - 1, weight * times)));
        }
    });
    let totals = Mutex::new(std::vec![0_u128; moves.len()]);
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some((index, position, depth, weight)) = jobs.get(next.fetch_add(1, Relaxed)) {
            let count = table.count(position, *depth).saturating_mul(u128::from(*weight));
            let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
            totals[*index] = totals[*index].saturating_add(count);
        }
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        for _ in 1..options.threads.min(jobs.len()) {
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    Ok(moves.into_iter().zip(totals.into_inner().unwrap_or_else(PoisonError::into_inner)).collect())
}

/// Each slot holds the halves of a count and its key XORed with both, so a torn write reads as a miss.
struct Table(Vec<[AtomicU64; 3]>);

impl Table {
    fn new(mib: usize) -> Result<Self, TryReserveError> {
        let mut slots = Vec::new();
        let length = mib.saturating_mul((1 << 20) / size_of::<[AtomicU64; 3]>());
        slots.try_reserve_exact(length)?;
        slots.resize_with(length, Default::default);
        Ok(Self(slots))
    }

    fn count<P: Perft>(&self, position: &P, depth: u32) -> u128 {
        // Without a table, nobody lives to see a count pass 64 bits.
        let least_depth = if position.has_long_turns() { 1 } else { 2 };
        if self.0.is_empty() || depth < least_depth {
            return perft(position, depth).into();
        }
        let key = position.key() ^ u64::from(depth).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let [check, low, high] = &self.0[((u128::from(key) * self.0.len() as u128) >> 64) as usize];
        let known = u128::from(high.load(Relaxed)) << 64 | u128::from(low.load(Relaxed));
        if check.load(Relaxed) ^ digest(known) == key {
            return known;
        }
        let mut count = 0_u128;
        if depth == least_depth {
            count = perft(position, depth).into();
        } else {
            position.visit_turns(|_, child, weight| {
                count = count.saturating_add(self.count(&child, depth - 1).saturating_mul(weight.into()));
            });
        }
        check.store(key ^ digest(count), Relaxed);
        low.store(count as u64, Relaxed);
        high.store((count >> 64) as u64, Relaxed);
        count
    }
}

fn digest(count: u128) -> u64 {
    count as u64 ^ (count >> 64) as u64
}
