//! The search with two or three dice.
//!
//! It is expectimax over whole turns. What each roll is worth starts at a lower bound and only rises, so a position is
//! left as soon as it is proven too good for the side that moves in it. That never changes a value that matters.

mod playout;
mod root;
#[cfg(test)]
mod tests;
mod three;
mod turns;
mod two;

use rookroll_core::cpu::Cpu;
use rookroll_core::{Color, Move, Position};
use rookroll_dice::{DiceChess, Rule, Turn};

use super::node::{otherwise, sum_afresh};
use super::table::{Bounds, Table};
use crate::Limits;
use crate::budget::Budget;
use crate::network::layers::{Layers, Row};
pub(super) use playout::Playout;
pub(super) use root::{Breadth, Deepening, Root};
use turns::Seen;

/// Only a game that is won is worth more.
const NEARLY_WON: f32 = 0.9999;
/// A side with more men is all but never stalemated, and a search that goes on from there sees it if it is.
const STALEMATE_MEN: usize = 5;

/// A whole turn, and what it is worth to the side that makes it.
#[derive(Clone, Copy, Debug)]
pub struct Scored {
    /// The moves.
    pub turn: Turn,
    /// The position after them.
    pub next: DiceChess,
    /// The expected points.
    pub value: f32,
}

/// The state of one search.
#[allow(missing_debug_implementations)]
pub struct Search<'a, C> {
    cpu: C,
    layers: &'a Layers,
    table: Option<&'a mut Table>,
    budget: Budget,
    seen: Seen,
    /// By side, and by face with two dice or by roll with three: what was last best. It is often best again next door.
    killers: [[Turn; 56]; 2],
}

impl<'a, C: Cpu> Search<'a, C> {
    /// A search without limits or a table, for looking one turn ahead.
    #[must_use]
    pub fn new(cpu: C, layers: &'a Layers) -> Self {
        let budget = Budget::new(&Limits::default());
        Self { cpu, layers, table: None, budget, seen: Seen::new(), killers: [[Turn::from(Move::PASS); 56]; 2] }
    }

    /// What the turn that led to `next` is worth, `depth` turns ahead with itself. At or below `floor`, the answer is
    /// only an upper bound.
    fn value_of(&mut self, next: &DiceChess, depth: u32, floor: f32) -> f32 {
        if depth <= 1 {
            return self.impression(next, &self.sum(next, next.turn()), floor, true);
        }
        self.budget.tick();
        if let Some(value) = final_value(next) {
            return 1.0 - value;
        }
        let beta = 1.0 - floor;
        let key = self.table.as_ref().map(|table| table.key_of_several(next, depth));
        let known = self.table.as_ref().zip(key).map(|(table, key)| table.get(key));
        if let Some(known) = known.filter(|known| known.lower >= beta || known.lower == known.upper) {
            return (1.0 - known.lower).min(if known.lower >= beta { floor } else { 1.0 });
        }
        let value = match next.rule() {
            Rule::Two => self.by_face(next, depth - 1, beta).average(),
            _ => self.over_rolls(next, depth - 1, beta),
        };
        if let Some((table, key)) = self.table.as_mut().zip(key).filter(|_| !self.budget.is_spent()) {
            table.put(key, Bounds { lower: value, upper: if value >= beta { 1.0 } else { value } });
        }
        // Rounding must not lift a bound above the floor.
        (1.0 - value).min(if value >= beta { floor } else { 1.0 })
    }

    /// What the turn that led to `next` is worth at first sight. `sum` holds the pieces as the side now to move sees
    /// them. The chance that the king is taken is exact, but it is not worked out further than `floor` needs.
    fn impression(&mut self, next: &DiceChess, sum: &Row, floor: f32, follows_checks: bool) -> f32 {
        self.budget.tick();
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                let is_check = next.is_check();
                let men = next.board().by_color(next.turn()).len();
                let may_be_over = next.is_king_captured()
                    || is_check
                    || next.halfmove_clock() >= 100
                    || men <= STALEMATE_MEN && next.rule() == Rule::Two;
                if may_be_over && let Some(value) = final_value(next) {
                    return 1.0 - value;
                }
                // A check has few answers, and much hangs on which faces they need.
                if is_check && follows_checks {
                    return 1.0 - self.by_face(next, 0, f32::INFINITY).average();
                }
                let if_safe = (1.0 - otherwise(cpu, self.layers, next, *sum)).min(NEARLY_WON);
                if if_safe <= floor {
                    return if_safe;
                }
                if_safe * (1.0 - next.capture_chance_up_to(cpu, 1.0 - floor / if_safe))
            },
        )
    }

    fn sum(&self, position: &DiceChess, viewer: Color) -> Row {
        self.cpu.enter(
            #[inline(always)]
            || sum_afresh(self.layers, position.board(), viewer),
        )
    }
}

/// The points of the side to move if the game is over. A draw that may be claimed counts as drawn.
#[must_use]
pub fn final_value(position: &DiceChess) -> Option<f32> {
    let points = position.outcome().map(|outcome| outcome.points(position.turn()));
    points.or(position.claimable_draw_after(1).map(|_| 0.5))
}
