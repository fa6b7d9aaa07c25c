//! One game of a rollout with several dice.

use rookroll_core::cpu::{Cpu, Task};
use rookroll_core::{MoveList, Position};
use rookroll_dice::{Dice, DiceChess, Face, Rolls, Rule};

use super::turns::king_capture;
use super::{Search, final_value};
use crate::dice::node::otherwise;
use crate::math::{scramble, slot_of};
use crate::network::layers::Layers;

/// How much of the difference between two faces' best single moves lasts to the end of a turn of three.
const LASTING: f32 = 0.6;

/// It gives the points of the side that starts, less that side's luck, plus the other's.
pub(in crate::dice) struct Playout<'a> {
    pub(in crate::dice) layers: &'a Layers,
    pub(in crate::dice) start: DiceChess,
    pub(in crate::dice) dice: u64,
}

impl Task for Playout<'_> {
    type Output = f32;

    fn run<C: Cpu>(self, cpu: C) -> f32 {
        let mut search = Search::new(cpu, self.layers);
        let mut position = self.start;
        let mut starters_luck = 0.0;
        for turn in 0.. {
            let is_starter = position.turn() == self.start.turn();
            if let Some(points) = final_value(&position) {
                return if is_starter { points } else { 1.0 - points } - starters_luck;
            }
            let roll = throw(scramble(self.dice ^ turn), position.rule());
            let Some((next, luck)) = search.take_turn(&position, roll) else { break };
            starters_luck += if is_starter { luck } else { -luck };
            position = next;
        }
        0.5
    }
}

fn throw(bits: u64, rule: Rule) -> Dice {
    let throw = slot_of(bits, 216);
    let faces = [throw % 6, throw / 6 % 6, throw / 36].map(|index| Face::ALL[index]);
    Dice::from_faces(&faces[..rule.dice()]).unwrap_or_default()
}

impl<C: Cpu> Search<'_, C> {
    /// The position after the best turn, and the roll's luck. Dice that the position already has are used instead.
    fn take_turn(&mut self, position: &DiceChess, roll: Dice) -> Option<(DiceChess, f32)> {
        if position.is_within_turn() {
            return Some((self.best_turn(position)?.next, 0.0));
        }
        if position.rule() == Rule::Two {
            let by_face = self.by_face(position, 1, f32::INFINITY);
            let (mv, value) = by_face.of_roll(roll);
            return Some((position.after_unchecked(mv), value - by_face.average()));
        }
        let rolled = position.with_dice(roll).ok()?;
        let winning = self.winning_rolls(position);
        let next = if winning.contains(roll) {
            rolled.after_turn(&king_capture(&rolled, &rolled.legal_moves())?).ok()?
        } else {
            self.best_turn(&rolled)?.next
        };
        Some((next, self.rough_luck(position, roll, winning)))
    }

    /// The luck of a roll of three dice, told from the rolls that take the king and each face's best single move. It
    /// averages exactly zero. Searching every roll would tell more, but not enough for forty times the work.
    fn rough_luck(&mut self, position: &DiceChess, roll: Dice, winning: Rolls) -> f32 {
        let idle = self.value_of(&position.end_turn(), 1, -1.0);
        let by_face = Face::ALL.map(|face| {
            let mut moves = MoveList::new();
            position.generate_steps(self.cpu, face.into(), &mut moves);
            let quiet = moves.iter().map(|&mv| position.step(mv).end_turn()).filter(|next| !next.is_king_captured());
            quiet.fold(idle, |best, next| best.max(self.value_of(&next, 1, best)))
        });
        let best_face = |roll: Dice| roll.iter().map(|face| by_face[face.index()]).fold(idle, f32::max);
        let mut others = 0.0;
        let mut sum = 0.0;
        for &other in position.rule().rolls().iter().filter(|&&other| !winning.contains(other)) {
            others += other.chance();
            sum += other.chance() * best_face(other);
        }
        if others == 0.0 {
            return 0.0;
        }
        let usual = self.if_no_capture(position);
        let value = if winning.contains(roll) { 1.0 } else { usual + LASTING * (best_face(roll) - sum / others) };
        value - (1.0 - others + others * usual)
    }

    fn if_no_capture(&self, position: &DiceChess) -> f32 {
        let sum = self.sum(position, position.turn());
        otherwise(self.cpu, self.layers, position, sum)
    }
}
