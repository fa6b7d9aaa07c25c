//! Spending the limits during a search.

use std::time::{Duration, Instant};

use crate::{Clock, Limits, Stop};

/// How many nodes pass between looks at the time and the flag: well under a millisecond.
const POLL_NODES: u64 = 512;

/// Until the first depth is done, no limit counts below this. Only a freak position takes so many.
const FIRST_DEPTH_NODES: u64 = 4_000;

/// `Instant::now` panics on `wasm32-unknown-unknown`. There, a node is taken to last this long.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
const NANOSECONDS_A_NODE: u64 = 2_000;

/// The running account of one search thread.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    start: Option<Instant>,
    /// What a move should take on a clock. No new depth starts after about this long.
    share: Option<Duration>,
    deadline: Option<Duration>,
    node_limit: u64,
    stop: Stop,
    pub(crate) nodes: u64,
    next_poll: u64,
    spent: bool,
}

impl Budget {
    pub(crate) fn new(limits: &Limits) -> Self {
        let (share, most) = limits.clock.map(shares).unzip();
        Self {
            start: HAS_CLOCK.then(Instant::now),
            share,
            deadline: most.into_iter().chain(limits.time).min(),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            stop: limits.stop.clone(),
            nodes: 0,
            next_poll: FIRST_DEPTH_NODES,
            spent: false,
        }
    }

    /// Sets the limit of nodes anew. Those counted so far count towards it.
    #[cfg(feature = "dice")]
    pub(crate) fn limit_nodes(&mut self, nodes: Option<u64>) {
        self.node_limit = nodes.unwrap_or(u64::MAX);
    }

    /// Counts a node.
    #[inline(always)]
    pub(crate) fn tick(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Whether the search must unwind. What it returns from then on means nothing.
    #[inline(always)]
    pub(crate) fn is_spent(&self) -> bool {
        self.spent
    }

    /// Asked after each depth. `patience` stretches the share of a clock: above 1 for a hard choice.
    pub(crate) fn allows_deeper(&mut self, patience: f32) -> bool {
        self.poll();
        let had_its_share = |share: Duration| self.elapsed().as_secs_f32() >= share.as_secs_f32() * patience;
        !self.spent && (self.stop.is_pondering() || !self.share.is_some_and(had_its_share))
    }

    pub(crate) fn elapsed(&self) -> Duration {
        let estimate = || Duration::from_nanos(self.nodes.saturating_mul(NANOSECONDS_A_NODE));
        self.start.map_or_else(estimate, |start| start.elapsed())
    }

    #[cold]
    fn poll(&mut self) {
        let is_late = self.deadline.is_some_and(|deadline| self.elapsed() >= deadline) && !self.stop.is_pondering();
        self.spent |= self.nodes >= self.node_limit || self.stop.is_stopped() || is_late;
        self.next_poll = (self.nodes + POLL_NODES).min(self.node_limit);
    }
}

/// The time to aim for, and the most to spend.
fn shares(clock: Clock) -> (Duration, Duration) {
    let moves = clock.moves_to_go.unwrap_or(u32::MAX).clamp(1, 24);
    // Every coming move loses the overhead too. Keeping that back leaves a reserve however small the increment is.
    let usable = clock.remaining.saturating_sub(clock.overhead.saturating_mul(moves.min(8) + 1));
    let even = (usable / moves).saturating_add(clock.increment / 4 * 3);
    let most = even.saturating_mul(4).min(if moves == 1 { usable / 10 * 9 } else { usable / 2 });
    ((even / 10 * 7).min(most), most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_takes_the_whole_clock() {
        let times = [0, 1, 15, 200, 10_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.into_iter().flat_map(|a| times.map(|b| (a, b))) {
            for moves_to_go in [None, Some(0), Some(1), Some(2), Some(40)] {
                let clock = Clock { moves_to_go, ..Clock::new(remaining, increment) };
                let (share, most) = shares(clock);
                assert!(share <= most && most <= remaining.saturating_sub(clock.overhead), "{clock:?}");
            }
        }
    }
}
