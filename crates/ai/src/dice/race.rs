//! The choice after a known roll when no depth is set: a search, and [trials](super::trial) of the moves that are close.
//!
//! A network's errors last for many turns, and each further turn of search costs eight times as much. So once a search
//! has seen the tactics, trials are the cheaper way to find those errors.

use rookroll_core::Move;
use rookroll_core::cpu::Cpu;

use super::node::Node;
use super::outlook::Lookout;
use super::root::Root;
use super::search::{MAX_DEPTH, Search};
use super::trial::Trials;
use crate::budget::Budget;

/// The depth at which a race begins.
pub(super) const FIRST_DEPTH: u32 = 3;
/// With fewer men, lines transpose so often that a deeper search is the better use of time.
pub(super) const LEAST_MEN: usize = 7;
/// A move without trials is in the race if it is within so many points of the last line.
const MARGIN: f32 = 0.03;
/// Trials begin after the next depth, and may take so many times its nodes. Each later depth adds as much again.
const TRIAL_SHARE: u64 = 14;
/// More trials of a move would tell almost nothing new.
const MOST_TRIALS: u32 = 1_200;

struct Runner {
    mv: Move,
    /// What the search found.
    value: f32,
    trials: Trials,
    /// The same with what the trials add.
    score: f32,
}

/// The moves of one roll that may still be among the best, best first.
pub(super) struct Race {
    runners: Vec<Runner>,
    lines: usize,
    depth: u32,
    lookout: Lookout,
}

impl Race {
    /// Takes the moves from a root of the depth before [`FIRST_DEPTH`].
    pub(super) fn new(root: &Root) -> Self {
        let runner = |&(mv, value): &(Move, f32)| Runner { mv, value, trials: Trials::default(), score: value };
        Self {
            runners: root.moves.iter().map(runner).collect(),
            lines: root.lines,
            depth: FIRST_DEPTH - 1,
            lookout: Lookout::default(),
        }
    }

    /// Searches and plays trials by turns. `report` gets the standing after each depth, and says whether to go on.
    pub(super) fn run<C: Cpu>(
        mut self,
        search: &mut Search<'_, C>,
        node: &Node,
        report: &mut dyn FnMut(&[Root], u32, &mut Budget) -> bool,
    ) {
        while self.depth < MAX_DEPTH {
            let before = search.budget.nodes;
            self.deepen(search, node);
            let searched = search.budget.nodes - before;
            let share = TRIAL_SHARE * u64::from(self.depth.saturating_sub(FIRST_DEPTH));
            self.play_trials(search, node, search.budget.nodes + share * searched);
            if !report(&[self.to_root()], self.depth, &mut search.budget) {
                break;
            }
        }
    }

    /// Searches a turn deeper, and drops the moves that prove to be out of the race. If the budget runs out, nothing
    /// changes.
    fn deepen<C: Cpu>(&mut self, search: &mut Search<'_, C>, node: &Node) {
        let depth = self.depth + 1;
        let mut scores: Vec<f32> = Vec::new();
        let mut values = Vec::new();
        for runner in &self.runners {
            let beyond = runner.trials.beyond(depth);
            let alpha = scores.get(self.lines - 1).map_or(-1.0, |last_line| last_line - MARGIN - beyond);
            let value = search.value_of(node, runner.mv, depth, alpha, 2.0);
            if search.budget.is_spent() {
                return;
            }
            values.push((value > alpha).then_some(value));
            scores.insert(scores.partition_point(|&other| other >= value + beyond), value + beyond);
        }
        let stays = |(runner, value): (Runner, Option<f32>)| Some(Runner { value: value?, ..runner });
        self.runners = self.runners.drain(..).zip(values).filter_map(stays).collect();
        self.depth = depth;
        self.rank();
        let last_line = self.runners[self.lines - 1].score;
        self.runners.retain(|runner| last_line - runner.score <= MARGIN);
    }

    /// Plays trials until the order is clear, or the search has visited so many nodes.
    fn play_trials<C: Cpu>(&mut self, search: &mut Search<'_, C>, node: &Node, nodes: u64) {
        while search.budget.nodes < nodes && search.budget.allows_deeper(1.0) {
            let Some(next) = self.next_to_try() else { break };
            let runner = &mut self.runners[next];
            let start = search.child(node, runner.mv);
            runner.trials.play_block(search, &mut self.lookout, &start, self.depth);
            self.rank();
        }
    }

    /// Of the lines and the moves that could still overtake one, that with the fewest trials.
    fn next_to_try(&self) -> Option<usize> {
        let last_line = self.runners[self.lines - 1].score;
        let may_overtake = |runner: &Runner| last_line - runner.score <= doubt(runner.trials.count());
        let contenders: Vec<usize> =
            (0..self.runners.len()).filter(|&place| may_overtake(&self.runners[place])).collect();
        // A move that takes the king needs no trial.
        if contenders.len() == 1 || self.runners[0].value >= 1.0 {
            return None;
        }
        let trials = |&place: &usize| self.runners[place].trials.count();
        contenders.into_iter().min_by_key(trials).filter(|place| trials(place) < MOST_TRIALS)
    }

    fn rank(&mut self) {
        for runner in &mut self.runners {
            runner.score = runner.value + runner.trials.beyond(self.depth);
        }
        self.runners.sort_by(|a, b| b.score.total_cmp(&a.score));
    }

    fn to_root(&self) -> Root {
        let moves = self.runners.iter().map(|runner| (runner.mv, runner.score.clamp(0.0, 1.0))).collect();
        Root { moves, lines: self.lines }
    }
}

/// How far a move's score may still rise against another's, after so many trials.
fn doubt(trials: u32) -> f32 {
    MARGIN / (1.0 + trials as f32 / 6.0).sqrt()
}
