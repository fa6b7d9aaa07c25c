//! What the histories learn from a node.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Move};

use super::picker::is_noisy;
use super::score::PROVEN;
use super::search::Node;
use super::table::{Bound, Entry};
use super::worker::Worker;

impl<C: Cpu> Worker<'_, C> {
    #[inline(always)]
    fn history_bonus(&self, depth: i32) -> i32 {
        (self.params.history_bonus * depth - self.params.history_offset).min(self.params.history_most)
    }

    /// Rewards the move that cut off, and punishes those that were tried in vain before it.
    #[inline(always)]
    pub(super) fn learn_from_cutoff(&mut self, position: &Chess, node: Node, best: Move, tried: &[Move]) {
        let bonus = self.history_bonus(node.depth);
        let malus = bonus * self.params.history_malus / 16;
        let frame = &mut self.frames[node.ply];
        let best_is_quiet = !is_noisy(position, best);
        if best_is_quiet {
            frame.killer = best;
        }
        for (mv, bonus) in tried.iter().map(|&mv| (mv, -malus)).chain([(best, bonus)]) {
            if is_noisy(position, mv) {
                self.memory.history.update_capture(position, mv, bonus);
            } else if best_is_quiet {
                self.memory.history.update_quiet(&frame.context, mv, bonus);
            }
        }
    }

    /// Rewards the opponent's quiet move by what it gained in static evaluation.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, ply: usize) {
        let parent = &self.frames[ply - 1];
        if let (Some(before), Some(after)) = (parent.static_eval, self.frames[ply].static_eval)
            && parent.mv_is_quiet
        {
            let gain = (self.params.history_tempo - after - before).clamp(-100, 100);
            self.memory.history.update_butterfly(&parent.context, parent.mv, gain * self.params.history_evaluation);
        }
    }

    /// Rewards or punishes a reduced quiet move by whether it still beat alpha when it was searched again.
    #[inline(always)]
    pub(super) fn learn_from_research(&mut self, ply: usize, has_held: bool) {
        let frame = &self.frames[ply];
        if frame.mv_is_quiet && !self.budget.is_spent() {
            let bonus = if has_held { self.params.history_research } else { -self.params.history_research };
            self.memory.history.update_continuation(&frame.context, frame.mv, bonus);
        }
    }

    /// Rewards the quiet move of an entry that cuts off, and punishes the opponent's if that was thought likely.
    #[inline(always)]
    pub(super) fn learn_from_table(&mut self, position: &Chess, mv: Move, node: Node) {
        if !mv.is_pass() && !is_noisy(position, mv) {
            let bonus = self.history_bonus(node.depth) * self.params.history_table / 16;
            self.memory.history.update_continuation(&self.frames[node.ply].context, mv, bonus);
        }
        let parent = &self.frames[node.ply - 1];
        if parent.mv_is_quiet && parent.count <= 3 {
            self.memory.history.update_continuation(&parent.context, parent.mv, -self.params.history_refuted);
        }
    }

    /// Rewards the opponent's move if nothing answered it, and corrects the static evaluation if it was proved wrong.
    #[inline(always)]
    pub(super) fn learn_from_score(&mut self, position: &Chess, ply: usize, found: Entry) {
        let parent = &self.frames[ply - 1];
        if found.bound == Bound::Upper && parent.mv_is_quiet {
            let bonus = self.history_bonus(found.depth) * self.params.history_fail_low / 16;
            self.memory.history.update_quiet(&parent.context, parent.mv, bonus);
        }
        if let Some(static_eval) = self.frames[ply].static_eval
            && (found.mv.is_pass() || !is_noisy(position, found.mv))
            && found.bound.settles(found.score, static_eval)
            && found.score.abs() < PROVEN
        {
            let slots = self.correction_slots(position, ply);
            self.memory
                .corrections
                .update(slots, (found.score - static_eval) * found.depth * self.params.correction_rate / 64);
        }
    }
}
