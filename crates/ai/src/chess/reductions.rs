//! Reductions and extensions: the moves that are searched less deeply, and more.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Move};

use super::policy;
use super::score::DECISIVE;
use super::search::{Candidate, Node, NodeInfo};
use super::table::Bound;
use super::worker::Worker;

/// Reductions are summed in fractions of a ply.
pub(super) const PLY: i32 = 1_024;

/// What a search without the table's move shows.
pub(super) enum Singularity {
    /// The plies to add for that move, which may be negative.
    Extension(i32),
    /// Another move cuts off too, so the node is settled with this score.
    MultiCut(i32),
}

impl<C: Cpu> Worker<'_, C> {
    /// It grows with the logarithms of both the depth and the move's place.
    #[inline(always)]
    pub(super) fn base_reduction(&self, depth: i32, count: i32) -> i32 {
        // The bits of a float are a close enough base-2 logarithm, here in 64ths.
        let log = |number: i32| ((number as f32).to_bits() >> 17) as i32 - (127 << 6);
        self.params.lmr_base + log(depth) * log(count) * self.params.lmr_factor / (64 * 64)
    }

    /// The late-move reduction, in plies, of the move that was just made.
    #[inline(always)]
    pub(super) fn reduction(&self, node: Node, info: &NodeInfo, candidate: Candidate) -> i32 {
        let params = &self.params;
        if node.depth < params.lmr_depth || candidate.count <= 1 + i32::from(info.is_pv) {
            return 0;
        }
        let more = params.lmr_cut_node * i32::from(node.is_cut)
            + params.lmr_not_improving * i32::from(!info.improving)
            + params.lmr_tt_noisy * i32::from(info.tt_move_is_noisy);
        let less = params.lmr_pv * i32::from(info.is_pv)
            + params.lmr_was_pv * i32::from(info.was_pv)
            + params.lmr_correction * info.correction.abs()
            + params.lmr_check * i32::from(self.frames[node.ply + 1].in_check)
            + params.lmr_noisy * i32::from(!candidate.is_quiet)
            + params.lmr_history * candidate.history / 8_192
            + candidate.odds.map_or(0, |odds| params.lmr_odds * (odds + params.lmr_odds_usual) / policy::ONE);
        (self.base_reduction(node.depth, candidate.count) + more - less).max(0) / PLY
    }

    /// Hindsight: a ply back if a much reduced move has not hurt its side, and a ply less if a reduced one plainly has.
    #[inline(always)]
    pub(super) fn hindsight(&self, node: Node) -> i32 {
        let parent = &self.frames[node.ply - 1];
        let (Some(before), Some(after)) = (parent.static_eval, self.frames[node.ply].static_eval) else { return 0 };
        let loss = before + after;
        i32::from(parent.reduction >= 3 && loss < 0)
            - i32::from(parent.reduction >= 1 && node.depth >= 2 && loss > self.params.hindsight_margin)
    }

    /// Far from the root every move must cost depth again, or a forced line would never end.
    #[inline(always)]
    fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root_depth
    }

    /// Singular extensions: tests whether the table's move is the only good one.
    #[inline(always)]
    pub(super) fn singularity(&mut self, position: &Chess, node: Node, info: &NodeInfo, mv: Move) -> Singularity {
        let Node { depth, ply, beta, .. } = node;
        let Some(entry) = info.entry.filter(|entry| entry.mv == mv && self.may_extend(ply)) else {
            return Singularity::Extension(0);
        };
        if depth < self.params.singular_depth {
            // Too shallow for a test. A move that has cut off in a position that looks bad is likely the only one.
            let looks_bad = info.static_eval.is_some_and(|eval| eval + self.params.singular_deficit <= node.alpha);
            return Singularity::Extension(i32::from(looks_bad && node.is_cut && entry.bound == Bound::Lower));
        }
        let is_trusted = matches!(entry.bound, Bound::Lower | Bound::Exact) && entry.depth >= depth - 3;
        if !is_trusted || entry.score.abs() >= DECISIVE {
            return Singularity::Extension(0);
        }
        let bar = entry.score - self.params.singular_margin * depth / 16;
        self.frames[ply].excluded = Some(mv);
        let others = self.search(position, Node { alpha: bar - 1, beta: bar, depth: (depth - 1) / 2, ..node });
        self.frames[ply].excluded = None;
        if others < bar {
            Singularity::Extension(1 + i32::from(others < bar - self.params.double_extension_margin && !info.is_pv))
        } else if bar >= beta {
            Singularity::MultiCut(bar)
        } else {
            Singularity::Extension(-i32::from(entry.score >= beta || node.is_cut))
        }
    }
}
