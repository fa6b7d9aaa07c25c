//! The quiescence search at the horizon: only captures and answers to check, until the position is quiet.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Chess, Move, Position};

use super::drawn_endings;
use super::exchange::{see, worth};
use super::picker::{Picker, is_noisy};
use super::score::{DECISIVE, MATE, MAX_PLY, temper};
use super::table::{Bound, Entry};
use super::threats::Threats;
use super::worker::{Worker, fade};

/// So many plies beyond twice the root's depth, only one move is tried. A board full of queens would never be quiet.
const BRANCHING_PLIES: i32 = 6;

impl<C: Cpu> Worker<'_, C> {
    pub(super) fn quiesce(&mut self, position: &Chess, alpha: i32, beta: i32, ply: usize) -> i32 {
        self.cpu.enter(
            #[inline(always)]
            || self.quiescence_node(position, alpha, beta, ply),
        )
    }

    #[inline(always)]
    fn quiescence_node(&mut self, position: &Chess, mut alpha: i32, beta: i32, ply: usize) -> i32 {
        self.pvs[ply].clear();
        if self.is_drawn(position, ply) || ply >= MAX_PLY {
            return 0;
        }
        if beta <= 0 && self.can_repeat(position, ply) {
            return 0;
        }
        let table = self.shared.table;
        let key = self.frames[ply].key;
        let in_check = self.frames[ply].in_check;
        // This comes first, to pass the time until the table's entry has arrived from memory.
        let correction = self.correction(position, ply);
        let entry = table.get(key, ply);
        if let Some(entry) = entry.filter(|entry| beta - alpha == 1 && entry.bound.settles(entry.score, beta)) {
            return entry.score;
        }
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        let mut best =
            Entry { mv: Move::PASS, score: ply as i32 - MATE, raw_eval: 0, depth: 0, bound: Bound::None, was_pv };
        let mut static_eval = best.score;
        if !in_check {
            best.raw_eval = match entry {
                Some(entry) => entry.raw_eval,
                None => self.evaluate(position),
            };
            static_eval = fade(position, best.raw_eval) + correction;
            best.score = entry.map_or(static_eval, |entry| entry.refine(static_eval));
        }
        // Standing pat.
        if best.score >= beta {
            if entry.is_none() {
                table.put(key, ply, best);
            }
            return temper(best.score, beta, 1);
        }
        alpha = alpha.max(best.score);

        let tt_move = entry.map(|entry| entry.mv).filter(|&mv| in_check || is_noisy(position, mv));
        let mut picker = Picker::new(&self.moves, tt_move.unwrap_or(Move::PASS), ply);
        picker.skip_quiets = !in_check;
        self.frames[ply].context.threatened = Bitboard::EMPTY;
        let may_branch = ply as i32 <= 2 * self.root_depth + BRANCHING_PLIES;
        let mut count = 0;
        while let Some(mv) = picker.next(self, position, &Threats::NONE) {
            let has_tried_enough = picker.is_late() && (!in_check || count >= self.params.quiescence_evasions);
            if best.score > -DECISIVE && (has_tried_enough || count > 0 && !may_branch) {
                break;
            }
            // In an ending, a capture may turn a win into a known draw, and so be worth far more than its man.
            if !in_check && mv.promotion().is_none() && !drawn_endings::applies(position) {
                // Delta pruning.
                let hope = static_eval + position.captured(mv).map_or(0, worth) + self.params.delta_margin;
                if hope <= alpha {
                    best.score = best.score.max(hope);
                    continue;
                }
                let is_recapture = mv.to() == self.frames[ply - 1].mv.to();
                if count >= self.params.quiescence_moves && !is_recapture || self.overlooks(position, mv, ply) {
                    continue;
                }
                // An even exchange will not make up for a deficit.
                if static_eval + self.params.delta_margin <= alpha && !see(self.cpu, position, mv, 1) {
                    best.score = best.score.max(static_eval + self.params.delta_margin);
                    continue;
                }
            }
            count += 1;
            let next = self.make(position, mv, ply);
            let score = -self.quiesce(&next, -beta, -alpha, ply + 1);
            self.unmake();
            best.score = best.score.max(score);
            if score > alpha {
                alpha = score;
                best.mv = mv;
            }
            if score >= beta || self.budget.is_spent() {
                break;
            }
        }
        picker.finish(&mut self.moves);
        if !self.budget.is_spent() {
            table.put(key, ply, Entry { bound: if best.score >= beta { Bound::Lower } else { Bound::Upper }, ..best });
        }
        best.score
    }
}
