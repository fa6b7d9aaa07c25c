//! The search at the horizon: only captures and answers to check, until the position is quiet.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Move, Position};

use super::exchange::worth;
use super::picker::{Picker, is_noisy};
use super::score::{DECISIVE, MATE, MAX_PLY};
use super::table::{Bound, Entry};
use super::worker::{Worker, faded};

/// What a capture may gain beyond its victim.
const DELTA: i32 = 200;

impl<C: Cpu> Worker<'_, C> {
    pub(super) fn quiesce(&mut self, position: &Chess, alpha: i32, beta: i32, ply: usize) -> i32 {
        self.cpu.enter(
            #[inline(always)]
            || self.quiet_node(position, alpha, beta, ply),
        )
    }

    #[inline(always)]
    fn quiet_node(&mut self, position: &Chess, mut alpha: i32, beta: i32, ply: usize) -> i32 {
        self.lines[ply].clear();
        if self.is_drawn(position, ply) || ply >= MAX_PLY {
            return 0;
        }
        let (key, table, in_check) = (position.key(), self.setting.table, self.is_check(position));
        let known = table.get(key, ply);
        if let Some(entry) = known.filter(|entry| beta - alpha == 1 && entry.bound.settles(entry.score, beta)) {
            return entry.score;
        }
        let evaluation =
            if in_check { 0 } else { known.map_or_else(|| self.evaluate(position), |entry| entry.evaluation) };
        let standing = if in_check { ply as i32 - MATE } else { faded(position, evaluation) };
        let mut best = Entry { mv: Move::PASS, score: standing, evaluation, depth: 0, bound: Bound::None };
        if standing >= beta {
            if known.is_none() {
                table.put(key, ply, best);
            }
            return standing;
        }
        alpha = alpha.max(standing);

        let remembered = known.map(|entry| entry.mv).filter(|&mv| in_check || is_noisy(position, mv));
        let mut picker = Picker::new(&self.moves, remembered.unwrap_or(Move::PASS), Move::PASS, self.context(ply));
        picker.skip_quiets = !in_check;
        while let Some(mv) = picker.next(self.cpu, position, self.history, &mut self.moves) {
            if picker.is_late() && best.score > -DECISIVE {
                break;
            }
            let hope = standing + position.captured(mv).map_or(0, worth) + DELTA;
            if !in_check && hope <= alpha && mv.promotion().is_none() {
                best.score = best.score.max(hope);
                continue;
            }
            let next = self.descend(position, mv, ply);
            let score = -self.quiesce(&next, -beta, -alpha, ply + 1);
            self.leave();
            best.score = best.score.max(score);
            if score > alpha {
                (alpha, best.mv) = (score, mv);
            }
            if score >= beta || self.budget.is_spent() {
                break;
            }
            picker.skip_quiets |= best.score > -DECISIVE;
        }
        picker.finish(&mut self.moves);
        if !self.budget.is_spent() {
            table.put(key, ply, Entry { bound: if best.score >= beta { Bound::Lower } else { Bound::Upper }, ..best });
        }
        best.score
    }
}
