//! Lazy SMP: every thread searches the same position, and they help each other through the table.

use std::thread;

use rookroll_core::cpu::{Cpu, Task, dispatch};
use rookroll_core::{Chess, Move};

use super::Tablebase;
use super::handicap::Handicap;
use super::nnue::Nnue;
use super::params::Params;
use super::policy::Policy;
use super::table::Table;
use super::worker::{Memory, Worker};
use crate::budget::Budget;
use crate::{Limits, SearchReport};

/// What all threads of a search share.
pub(super) struct Shared<'a> {
    pub(super) position: &'a Chess,
    /// Of the game's positions before this one, as far back as they could repeat.
    pub(super) earlier_keys: Vec<u64>,
    /// At least one.
    pub(super) moves: &'a [Move],
    pub(super) limits: &'a Limits,
    pub(super) table: &'a Table,
    /// XORed with the table's keys, it keeps what a handicapped search believes from every other search.
    pub(super) table_salt: u64,
    pub(super) network: &'a Nnue,
    pub(super) policy: &'a Policy,
    #[cfg_attr(not(feature = "syzygy"), expect(dead_code))]
    pub(super) tablebase: Option<&'a Tablebase>,
    pub(super) params: Params,
    pub(super) handicap: Option<&'a Handicap>,
}

impl Shared<'_> {
    /// Searches on this thread, with a helper thread for each further memory.
    pub(super) fn search(&self, memories: &mut [Memory], progress: &mut dyn FnMut(&SearchReport)) -> SearchReport {
        let budget = Budget::new(self.limits);
        let Some((memory, helpers)) = memories.split_first_mut() else { return SearchReport::default() };
        if helpers.is_empty() || self.handicap.is_some() {
            return dispatch(Thread { shared: self, memory, budget, progress });
        }
        let until_stopped = &Limits::default();
        thread::scope(|scope| {
            let spawn = |memory| {
                let help = move || {
                    let mut budget = Budget::new(until_stopped);
                    // A helper owes nobody a move, so it heeds the stop from its first node on.
                    budget
                        .allows_deeper(1.0)
                        .then(|| dispatch(Thread { shared: self, memory, budget, progress: &mut |_| {} }))
                };
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = helpers.iter_mut().filter_map(spawn).collect();
            let stop_helpers = StopOnDrop(until_stopped);
            let mut report = dispatch(Thread { shared: self, memory, budget, progress });
            drop(stop_helpers);
            for helper in helpers {
                report.nodes += helper.join().ok().flatten().map_or(0, |help| help.nodes);
            }
            report
        })
    }
}

/// Ends the helpers even if the caller's callback panics.
struct StopOnDrop<'a>(&'a Limits);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop.stop();
    }
}

struct Thread<'a> {
    shared: &'a Shared<'a>,
    memory: &'a mut Memory,
    budget: Budget,
    progress: &'a mut dyn FnMut(&SearchReport),
}

impl Task for Thread<'_> {
    type Output = SearchReport;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> SearchReport {
        Worker::new(cpu, self.shared, self.memory, self.budget).deepen(self.progress)
    }
}
