//! Iterative deepening at the root, with aspiration windows and several lines.

use std::cmp::Reverse;

use rookroll_core::cpu::Cpu;
use rookroll_core::{Move, Position};

use super::ideas::Idea;
use super::picker::is_noisy;
use super::pruning::base_reduction;
use super::score::{DECISIVE, INFINITE, MATE, MAX_PLY, to_evaluation};
use super::search::Probe;
use super::worker::Worker;
use crate::{Line, Report};

#[derive(Clone)]
struct RootMove {
    mv: Move,
    /// The last that a search proved it to reach.
    score: i32,
    replies: Vec<Move>,
    nodes: u64,
}

impl<C: Cpu> Worker<'_, C> {
    /// Searches until a limit is reached, calling `progress` after each depth.
    pub(super) fn deepen(&mut self, progress: &mut dyn FnMut(&Report)) -> Report {
        let (setting, limits) = (self.setting, self.setting.limits);
        let mut moves: Vec<_> =
            setting.moves.iter().map(|&mv| RootMove { mv, score: 0, replies: Vec::new(), nodes: 0 }).collect();
        moves.sort_by_key(|root| Reverse(setting.position.captured(root.mv)));
        let lines = limits.lines.clamp(1, moves.len());
        let (mut report, mut steady_depths) = (Report::default(), 0);
        self.frames[0].evaluation = (!setting.position.is_check()).then(|| self.evaluate(setting.position));
        // Reductions can hide a mate for some plies, but a search for one that is not there must end.
        let for_mate = limits.mate.map(|moves| moves.saturating_mul(4).saturating_add(12));
        for depth in 1..=limits.depth.or(for_mate).unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 20) {
            self.root_depth = depth as i32;
            let before = (moves[0].mv, moves[0].score);
            for line in 0..lines {
                self.aspire(&mut moves[line..]);
                if self.budget.is_spent() {
                    break;
                }
                moves[..=line].sort_by_key(|root| Reverse(root.score));
            }
            // Lines of different depths cannot be ranked against each other.
            if self.budget.is_spent() && lines > 1 && depth > 1 {
                return Report { nodes: self.budget.nodes, elapsed: self.budget.elapsed(), ..report };
            }
            let line = |root: &RootMove| {
                let evaluation = to_evaluation(root.score);
                Line { mv: root.mv, replies: root.replies.clone(), score: evaluation.score(), evaluation }
            };
            let (depth, nodes) = (depth - u32::from(self.budget.is_spent()), self.budget.nodes);
            report = Report {
                lines: moves[..lines].iter().map(line).collect(),
                depth,
                nodes,
                elapsed: self.budget.elapsed(),
            };
            progress(&report);

            let best = &moves[0];
            steady_depths = if best.mv == before.0 { steady_depths + 1 } else { 0 };
            let has_mate = limits
                .mate
                .is_some_and(|moves| best.score >= DECISIVE && i64::from(MATE - best.score) < 2 * i64::from(moves));
            let is_obvious = moves.len() == 1 || (MATE - best.score.abs()) * 2 + 8 < depth as i32;
            // Think longer while the best move changes, its score falls, or its rivals take much of the effort.
            let rivals = 1.0 - best.nodes as f32 / nodes as f32;
            let fall = (before.1 - best.score).clamp(0, 60) as f32;
            let patience = (0.6 + 1.4 * rivals) * (1.25 - 0.06 * steady_depths.min(6) as f32) * (1.0 + fall / 120.0);
            if has_mate || !self.budget.allows_deeper(if is_obvious { 0.02 } else { patience }) {
                break;
            }
        }
        report
    }

    /// Brings the best of these moves to the front, widening a window around the first one's score as needed.
    fn aspire(&mut self, moves: &mut [RootMove]) {
        let (expected, depth) = (moves[0].score, self.root_depth);
        let mut width = if depth >= 4 && self.uses(Idea::Aspiration) { 16 + expected.abs() / 16 } else { 2 * INFINITE };
        let (alpha, beta) = ((expected - width).max(-INFINITE), (expected + width).min(INFINITE));
        let mut probe = Probe { alpha, beta, depth, ply: 0, expects_cut: false };
        loop {
            let score = self.search_root(moves, probe);
            if self.budget.is_spent() || probe.alpha < score && score < probe.beta {
                return;
            }
            width += width / 2;
            if score <= probe.alpha {
                (probe.alpha, probe.depth) = ((score - width).max(-INFINITE), depth);
            } else {
                // A move that has failed high needs less proof.
                let shallower = if score < DECISIVE { probe.depth - 1 } else { depth };
                (probe.beta, probe.depth) = ((score + width).min(INFINITE), shallower.max(depth - 3).max(1));
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut probe: Probe) -> i32 {
        let (position, mut best) = (self.setting.position, -INFINITE);
        for index in 0..moves.len() {
            let (mv, nodes_before) = (moves[index].mv, self.budget.nodes);
            let next = self.descend(position, mv, 0);
            let is_late = index >= 3 && probe.depth >= 3 && !is_noisy(position, mv) && !next.is_check();
            let reduction =
                if is_late && self.uses(Idea::Reductions) { base_reduction(probe.depth, index as i32) - 1 } else { 0 };
            let score = self.search_child(&next, probe, probe.depth - 1, reduction, index == 0);
            self.leave();
            let root = &mut moves[index];
            root.nodes += self.budget.nodes - nodes_before;
            if self.budget.is_spent() {
                break;
            }
            best = best.max(score);
            if score > probe.alpha {
                (root.score, probe.alpha) = (score, score);
                root.replies.clone_from(&self.lines[1]);
                moves[..=index].rotate_right(1);
                if score >= probe.beta {
                    break;
                }
            }
        }
        best
    }
}
