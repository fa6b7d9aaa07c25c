//! Forward pruning: the nodes and moves that are not searched at all.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Move, Position, Role};

use super::exchange::see;
use super::picker::Picker;
use super::reach::checks;
use super::reductions::PLY;
use super::score::{PROVEN, temper};
use super::search::{Candidate, Node, NodeInfo};
use super::threats::Threats;
use super::worker::Worker;

/// Beyond so many centipawns the search is after a mate, which a guessed score would hide.
const MOST_ALPHA: i32 = 2_000;

impl<C: Cpu> Worker<'_, C> {
    /// A score, if the node is so far above its window that its moves need not be searched.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, position: &Chess, node: Node, info: &NodeInfo) -> Option<i32> {
        let beta = node.beta;
        let static_eval = info.static_eval.filter(|_| !info.is_pv && beta.abs() < PROVEN)?;
        // A side that is about to be mated may well look fine, or be fine if it could pass.
        if self.shared.limits.mate.is_some() {
            return None;
        }
        let estimate = info.entry.map_or(static_eval, |entry| entry.refine(static_eval));

        if self.is_far_ahead(position, node, info, estimate) {
            return Some(temper(estimate, beta, 1));
        }
        self.null_move(position, node, estimate)
    }

    /// Reverse futility pruning: whether the lead over beta is more than the node is likely to lose.
    #[inline(always)]
    fn is_far_ahead(&self, position: &Chess, node: Node, info: &NodeInfo, estimate: i32) -> bool {
        let params = &self.params;
        let usual = (params.rfp_margin + params.rfp_growth * node.depth) * node.depth
            - params.rfp_improving * i32::from(info.improving);
        let calm = (usual - params.rfp_calm * node.depth).max(params.rfp_least);
        let lead = estimate - node.beta - params.rfp_was_pv * i32::from(info.was_pv);
        if node.depth > params.rfp_depth || lead < calm {
            return false;
        }
        lead >= usual + params.rfp_threat || !Threats::against_mover(self.cpu, position).endanger(position)
    }

    /// A score, if the node cuts off even after a pass.
    #[inline(always)]
    fn null_move(&mut self, position: &Chess, node: Node, estimate: i32) -> Option<i32> {
        let Node { alpha, beta, depth, ply, .. } = node;
        // With only pawns, zugzwang is too common for a null move to prove anything.
        let pieces = position.board().by_color(position.turn()) - position.board().by_role(Role::Pawn);
        if depth < self.params.nmp_depth
            || estimate < beta + self.params.nmp_margin
            || !pieces.several()
            || self.frames[ply - 1].mv.is_pass()
        {
            return None;
        }
        let reduction = self.params.nmp_reduction + depth / self.params.nmp_divisor + ((estimate - beta) / 150).min(3);
        let next = self.make(position, Move::PASS, ply);
        let score = -self.search(&next, node.zero_window(alpha, depth - reduction, !node.is_cut));
        self.unmake();
        (score >= beta).then_some(if score >= PROVEN { beta } else { score })
    }

    /// What a node is taken to be worth if even its first move is too unlikely. With that, the move can be pruned.
    #[inline(always)]
    pub(super) fn hopeless_score(&self, node: Node, info: &NodeInfo, first: Candidate) -> Option<i32> {
        let is_hopeless = first.odds? < self.least_odds(node.depth) && !info.is_pv && node.alpha.abs() < MOST_ALPHA;
        let score = info.static_eval? + self.params.hopeless_gain * node.depth;
        is_hopeless.then_some(score.min(node.alpha))
    }

    /// Whether a late move is too unlikely to be searched. It may also drop the quiet moves that look worse still.
    #[inline(always)]
    pub(super) fn prune_move(&self, position: &Chess, node: Node, candidate: Candidate, picker: &mut Picker) -> bool {
        let params = &self.params;
        let Candidate { mv, count, is_quiet, history, odds } = candidate;
        let depth = node.depth;
        if !is_quiet {
            let margin = (params.see_noisy_margin * depth + history / params.see_history).max(0);
            return depth <= params.see_depth && self.loses_over(position, mv, margin, depth);
        }
        let is_unlikely = match odds {
            // Few checks mate after a sacrifice, but a player expects those that do to be seen.
            Some(odds) => odds < self.least_odds(depth) && !picker.keep_only_forcing(),
            None => {
                picker.skip_quiets = count > params.lmp_base + depth * depth;
                picker.skip_quiets
            }
        };
        let reduced = (depth - self.base_reduction(depth, count) / PLY + history / params.see_quiet_history).max(0);
        is_unlikely
            || reduced <= params.see_depth
                && self.frames[node.ply].context.threatened.contains(mv.to())
                && self.loses_over(position, mv, params.see_quiet_margin * reduced * reduced, depth)
    }

    /// The log-odds below which a quiet move is pruned.
    #[inline(always)]
    pub(super) fn least_odds(&self, depth: i32) -> i32 {
        -self.params.odds_base - self.params.odds_depth * (depth - 1)
    }

    /// SEE pruning. A sacrifice with check is how most combinations start, so it is skipped only at the very horizon.
    #[inline(always)]
    fn loses_over(&self, position: &Chess, mv: Move, margin: i32, depth: i32) -> bool {
        !see(self.cpu, position, mv, -margin)
            && (depth <= self.params.see_check_depth || !self.gives_check(position, mv))
    }

    /// Directly or by discovery. It misses the rare checks by castling, promotion and en passant.
    #[inline(always)]
    fn gives_check(&self, position: &Chess, mv: Move) -> bool {
        let board = position.board();
        let us = position.turn();
        let occupied = (board.occupied() - mv.from()) | mv.to();
        let posts = checks(self.cpu, position.king(!us), !us, occupied);
        let [_, _, diagonal, straight, ..] = posts;
        let sliders = diagonal & board.diagonal_sliders() | straight & board.straight_sliders();
        posts[mv.role().index()].contains(mv.to()) | (sliders & (board.by_color(us) - mv.from())).any()
    }
}
