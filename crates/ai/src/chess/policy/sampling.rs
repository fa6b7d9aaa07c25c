//! What the policy learns from: now and then, a node first searches its moves with none pruned or reduced.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Move, Position};

use super::{Hope, ONE, Progress, Scene};
use crate::chess::picker::Picker;
use crate::chess::score::{DECISIVE, INFINITE};
use crate::chess::search::{Node, NodeInfo};
use crate::chess::threats::Threats;
use crate::chess::worker::Worker;
use crate::math::scramble;

/// Deeper nodes would cost too much for what they add.
const MOST_DEPTH: i32 = 9;
/// Sampling stops at a move whose log-odds are this far below the limit for pruning.
const BEYOND_PRUNING: i32 = 5 * ONE / 2;
/// A move that beats alpha is searched again, to see whether it does so by more centipawns than each of these.
const MARGINS: [i32; 4] = [0, 15, 50, 150];

/// A quiet move of a search.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Those that are on.
    pub inputs: [u16; 11],
    /// The first three inputs, in units of [`HISTORY_ONE`](super::HISTORY_ONE).
    pub histories: [i16; 3],
    /// 0 if it failed. Otherwise from 1 to 4, the higher the further it beat alpha.
    pub success: u8,
}

impl<C: Cpu> Worker<'_, C> {
    #[inline(always)]
    pub(in crate::chess) fn sample_now_and_then(&mut self, position: &Chess, node: Node, info: &NodeInfo) {
        let Some(one_in) = self.memory.sampling else { return };
        let suits = node.depth <= MOST_DEPTH && info.static_eval.is_some() && node.alpha.abs() < DECISIVE / 2;
        if suits && scramble(self.budget.nodes ^ position.key()).is_multiple_of(one_in) {
            self.sample(position, node, info);
        }
    }

    #[cold]
    fn sample(&mut self, position: &Chess, node: Node, info: &NodeInfo) {
        let ply = node.ply;
        let threats = Threats::against_mover(self.cpu, position);
        self.frames[ply].context.threatened = threats.all;
        let mut picker = Picker::new(&self.moves, info.entry.map_or(Move::PASS, |entry| entry.mv), ply);
        let mut hope = Hope::new(position, &threats, info);
        let mut best_score = -INFINITE;
        let mut listed = Vec::new();
        while let Some(mv) = picker.next(self, position, &threats) {
            let progress = Progress { best_score, cutoffs: self.frames[ply + 1].cutoffs };
            let of_node = [&hope.fixed_inputs(node)[..], &hope.changing_inputs(node, progress)].concat();
            if let Some(merit) = picker.merit() {
                let odds = merit + hope.of_next_move(self.shared.policy, node, progress);
                if odds < self.least_odds(node.depth) - BEYOND_PRUNING {
                    break;
                }
                if listed.is_empty() {
                    listed = self.as_listed(position, &threats, ply);
                }
            }
            let (score, success) = self.try_in_full(position, mv, node);
            if self.budget.is_spent() {
                break;
            }
            if let Some(&(_, of_move, histories)) = picker.merit().and(listed.iter().find(|listed| listed.0 == mv)) {
                let all = [&of_move[..], &of_node].concat();
                let inputs = std::array::from_fn(|index| all[index] as u16);
                self.memory.samples.push(Sample { inputs, histories, success });
            }
            if success > 0 {
                break;
            }
            best_score = best_score.max(score);
        }
        picker.finish(&mut self.moves);
        self.frames[ply + 1].cutoffs = 0;
    }

    /// Each move with its inputs and histories, before the searches of the others change them.
    fn as_listed(&self, position: &Chess, threats: &Threats, ply: usize) -> Vec<(Move, [usize; 3], [i16; 3])> {
        let scene = Scene::new(self.cpu, position, threats, &self.frames[..=ply]);
        let histories = self.memory.history.quiet(&self.frames[ply].context);
        position
            .legal_moves()
            .iter()
            .map(|&mv| (mv, scene.inputs(mv, scene.hits(self.cpu, mv)), histories(mv)))
            .collect()
    }

    /// The move's score, and how many of the margins it clears.
    fn try_in_full(&mut self, position: &Chess, mv: Move, node: Node) -> (i32, u8) {
        let next = self.make(position, mv, node.ply);
        let mut score = -INFINITE;
        let mut success = 0;
        for bar in MARGINS.map(|margin| node.alpha + margin) {
            if score <= bar {
                score = score.max(-self.search(&next, node.zero_window(bar, node.depth - 1, !node.is_cut)));
            }
            if score <= bar {
                break;
            }
            success += 1;
        }
        self.unmake();
        (score, success)
    }
}
