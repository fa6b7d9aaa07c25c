//! Iterative deepening at the root, with aspiration windows and several lines.

use std::cmp::Reverse;

use rookroll_core::cpu::Cpu;
use rookroll_core::{Move, Position};

use super::picker::is_noisy;
use super::reductions::PLY;
use super::score::{DECISIVE, INFINITE, MATE, MAX_PLY, to_evaluation};
use super::search::Node;
use super::threats::Threats;
use super::worker::{Worker, fade};
use crate::{Line, SearchReport};

#[derive(Clone)]
struct RootMove {
    mv: Move,
    /// The last that a search proved it to reach, with the bias.
    score: i32,
    /// How much too well a handicapped engine thinks of it.
    bias: i32,
    replies: Vec<Move>,
    nodes: u64,
}

impl RootMove {
    fn line(&self) -> Line {
        let evaluation = to_evaluation(shift(self.score, -self.bias));
        Line::new(self.mv, self.replies.clone(), evaluation)
    }
}

/// Moves a score, but not a mate.
fn shift(score: i32, by: i32) -> i32 {
    if score.abs() < DECISIVE { score + by } else { score }
}

impl<C: Cpu> Worker<'_, C> {
    /// Searches until a limit is reached, calling `progress` after each depth.
    pub(super) fn deepen(&mut self, progress: &mut dyn FnMut(&SearchReport)) -> SearchReport {
        let limits = self.shared.limits;
        let mut moves = self.prepare_root();
        let lines = limits.lines.clamp(1, moves.len());
        let mut report = SearchReport::default();
        let mut stability = 0;
        // Reductions can hide a mate for some plies, but a search for one that is not there must end.
        let for_mate = limits.mate.map(|moves| moves.saturating_mul(4).saturating_add(12));
        for depth in 1..=limits.depth.or(for_mate).unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 20) {
            self.root_depth = depth as i32;
            let RootMove { mv: last_move, score: last_score, .. } = moves[0];
            // The moves that took longest to refute are the likeliest to be better.
            moves[lines..].sort_by_key(|root| Reverse(root.nodes));
            for line in 0..lines {
                self.aspiration_search(&mut moves[line..]);
                if self.budget.is_spent() {
                    break;
                }
                moves[..=line].sort_by_key(|root| Reverse(root.score));
            }
            let nodes = self.budget.nodes;
            // Lines of different depths cannot be ranked against each other.
            if self.budget.is_spent() && lines > 1 && depth > 1 {
                return SearchReport { nodes, elapsed: self.budget.elapsed(), ..report };
            }
            report = SearchReport {
                lines: moves[..lines].iter().map(RootMove::line).collect(),
                depth: depth - u32::from(self.budget.is_spent()),
                nodes,
                elapsed: self.budget.elapsed(),
            };
            progress(&report);

            let best = &moves[0];
            stability = if best.mv == last_move { stability + 1 } else { 0 };
            let has_mate = limits
                .mate
                .is_some_and(|moves| best.score >= DECISIVE && i64::from(MATE - best.score) < 2 * i64::from(moves));
            let is_obvious = moves.len() == 1 || (MATE - best.score.abs()) * 2 + 8 < report.depth as i32;
            let time_scale = time_scale(best.nodes as f32 / nodes as f32, stability, last_score - best.score);
            let has_thought_enough = self.shared.handicap.is_some_and(|handicap| handicap.is_done(depth, nodes));
            if has_mate || has_thought_enough || !self.budget.allows_deeper(if is_obvious { 0.02 } else { time_scale })
            {
                break;
            }
        }
        report
    }

    /// Fills the root's frame, and lists its moves with the captures first.
    fn prepare_root(&mut self) -> Vec<RootMove> {
        let position = self.shared.position;
        let static_eval = fade(position, self.evaluate(position)) + self.correction(position, 0);
        self.frames[0].static_eval = (!self.frames[0].in_check).then_some(static_eval);
        self.frames[0].context.threatened = Threats::against_mover(self.cpu, position).all;
        let root_move = |&mv: &Move| {
            let bias = self.shared.handicap.map_or(0, |handicap| handicap.bias(position, mv));
            RootMove { mv, score: 0, bias, replies: Vec::new(), nodes: 0 }
        };
        let mut moves: Vec<_> = self.shared.moves.iter().map(root_move).collect();
        moves.sort_by_key(|root| Reverse(position.captured(root.mv)));
        moves
    }

    /// Brings the best of these moves to the front, widening a window around the first one's score as needed.
    fn aspiration_search(&mut self, moves: &mut [RootMove]) {
        let expected = moves[0].score;
        let depth = self.root_depth;
        let mut width = if depth >= 4 { self.params.aspiration_window + expected.abs() / 16 } else { 2 * INFINITE };
        let alpha = (expected - width).max(-INFINITE);
        let beta = (expected + width).min(INFINITE);
        let mut node = Node { alpha, beta, depth, ply: 0, is_cut: false };
        loop {
            let score = self.search_root(moves, node);
            if self.budget.is_spent() || node.alpha < score && score < node.beta {
                return;
            }
            width += width / 2;
            if score <= node.alpha {
                node.beta = node.alpha.midpoint(node.beta).max(node.alpha + 2);
                node.alpha = (score - width).max(-INFINITE);
                node.depth = depth;
            } else {
                // A move that has failed high needs less proof.
                let shallower = if score < DECISIVE { node.depth - 1 } else { depth };
                node.beta = (score + width).min(INFINITE);
                node.depth = shallower.max(depth - 3).max(1);
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> i32 {
        let position = self.shared.position;
        let mut best = -INFINITE;
        for index in 0..moves.len() {
            let RootMove { mv, bias, .. } = moves[index];
            let nodes_before = self.budget.nodes;
            let next = self.make(position, mv, 0);
            self.frames[0].count = index as i32 + 1;
            let is_late = index >= 3 && node.depth >= 3 && !is_noisy(position, mv) && !self.frames[1].in_check;
            let reduction = if is_late { self.base_reduction(node.depth, index as i32) / PLY - 1 } else { 0 };
            let unbiased = Node { alpha: shift(node.alpha, -bias), beta: shift(node.beta, -bias), ..node };
            let score = shift(self.search_child(&next, unbiased, node.depth - 1, reduction, shift(best, -bias)), bias);
            self.unmake();
            let root = &mut moves[index];
            root.nodes += self.budget.nodes - nodes_before;
            if self.budget.is_spent() {
                break;
            }
            best = best.max(score);
            if score > node.alpha {
                root.score = score;
                root.replies.clone_from(&self.pvs[1]);
                node.alpha = score;
                moves[..=index].rotate_right(1);
                if score >= node.beta {
                    break;
                }
            }
        }
        best
    }
}

/// Think longer while the best move has few of the nodes, has not stood for many depths, or its score falls.
fn time_scale(node_share: f32, stability: u32, fall: i32) -> f32 {
    let by_nodes = 2.0 - 1.4 * node_share;
    let by_stability = 1.25 - 0.06 * stability.min(6) as f32;
    by_nodes * by_stability * (1.0 + fall.clamp(0, 60) as f32 / 120.0)
}
