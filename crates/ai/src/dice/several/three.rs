//! A position before the roll of three dice.

use rookroll_core::Position;
use rookroll_core::cpu::Cpu;
use rookroll_dice::{Dice, DiceChess, Face, Rolls};

use super::Search;
use super::turns::Shortlist;

/// The rolls that offer the same turns.
struct Case {
    /// Of the first of them, among all rolls.
    index: usize,
    rolled: DiceChess,
    useful: Dice,
    chance: f32,
    /// What its best turn is proven to reach.
    lower: Option<f32>,
}

impl<C: Cpu> Search<'_, C> {
    /// The mover's expected points, `depth` turns ahead. From `beta` up, they are only a lower bound. Above the last
    /// turn, it follows only each roll's best-looking turn.
    pub(super) fn over_rolls(&mut self, position: &DiceChess, depth: u32, beta: f32) -> f32 {
        let winning = self.winning_rolls(position);
        let won = winning.ways() as f32 / 216.0;
        let side = position.turn().index();
        let mut cases = cases(position, winning);
        // Summed afresh each time, so that the value does not depend on the order in which it was found.
        let total = |cases: &[Case]| cases.iter().fold(won, |sum, case| sum + case.chance * case.lower.unwrap_or(0.0));
        if depth == 1 {
            for case in &mut cases {
                let next = case.rolled.after_turn(&self.killers[side][case.index]).ok();
                case.lower = next.map(|next| self.value_of(&next, 1, -1.0));
            }
        }
        // The likely rolls that have no bound yet will raise the total most.
        let mut order: Vec<usize> = (0..cases.len()).collect();
        order.sort_by_key(|&place| (cases[place].lower.is_some(), -(cases[place].chance * 216.0) as i32));
        for place in order {
            if total(&cases) >= beta || self.budget.is_spent() {
                break;
            }
            let case = &mut cases[place];
            let mut list = Shortlist::above(case.lower.unwrap_or(-1.0), 1);
            self.list_turns(&case.rolled, &case.rolled.legal_moves(), &mut list);
            if let Some(best) = list.turns.pop() {
                self.killers[side][case.index] = best.turn;
                case.lower = Some(if depth == 1 { best.value } else { self.value_of(&best.next, depth, -1.0) });
            }
        }
        total(&cases).min(1.0)
    }

    /// As [`DiceChess::winning_rolls`].
    pub fn winning_rolls(&self, position: &DiceChess) -> Rolls {
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || position.winning_rolls(cpu),
        )
    }
}

/// The rolls that do not take the king.
fn cases(position: &DiceChess, winning: Rolls) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::with_capacity(56);
    for (index, &roll) in position.rule().rolls().iter().enumerate().filter(|&(_, &roll)| !winning.contains(roll)) {
        let useful = useful_dice(position, roll);
        if let Some(case) = cases.iter_mut().find(|case| case.useful == useful) {
            case.chance += roll.chance();
        } else if let Ok(rolled) = position.with_dice(roll) {
            cases.push(Case { index, rolled, useful, chance: roll.chance(), lower: None });
        }
    }
    cases
}

/// The roll without the dice of pieces that the mover lacks, unless a promotion might bring one.
fn useful_dice(position: &DiceChess, roll: Dice) -> Dice {
    let has = |face: Face| position.board().pieces(position.turn(), face.role()).any();
    if roll.contains(Face::Pawn) && has(Face::Pawn) {
        return roll;
    }
    roll.iter().filter(|&face| !has(face)).fold(roll, Dice::without)
}
