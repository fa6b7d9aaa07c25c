//! Self-play with two or three dice.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::several_dice::{Search, final_value};
use rookroll_core::Position;
use rookroll_core::cpu::Cpu;
use rookroll_dice::{Dice, DiceChess, Rule};

use super::self_play::{EXPLORATION, Example, Step, TRACE, correct, opening};

/// Lower than with fewer dice, as each later turn adds the luck of its roll to a target.
const TRACE_OF_THREE: f32 = 0.5;
/// Higher than with fewer dice, as only a part of the turn is random.
const EXPLORATION_OF_THREE: f32 = 0.1;

/// Plays a game and adds its positions, as with one die. With three dice, one roll that does not take the king stands in
/// for the average over all, which would cost as much as forty other positions.
pub(super) fn play<C: Cpu>(search: &mut Search<'_, C>, rule: Rule, rng: &mut ChaCha8Rng, examples: &mut Vec<Example>) {
    let (mut position, turns) = opening(rule, rng);
    let mut steps = Vec::new();
    while steps.len() < turns && final_value(&position).is_none() {
        let winning_rolls = search.winning_rolls(&position);
        let winning = winning_rolls.ways() as f32 / 6_u32.pow(rule.dice() as u32) as f32;
        if winning == 1.0 {
            break;
        }
        let roll = std::iter::repeat_with(|| throw(rule, rng)).find(|&roll| !winning_rolls.contains(roll));
        let Some(rolled) = roll.and_then(|roll| position.with_dice(roll).ok()) else { break };
        let (target, value, best) = if rule == Rule::Two {
            let by_face = search.by_face(&position, 1, f32::INFINITY);
            let (mv, value) = by_face.of_roll(rolled.unspent());
            ((by_face.average() - winning) / (1.0 - winning), value, position.after_unchecked(mv))
        } else {
            let Some(best) = search.best_turn(&rolled) else { break };
            (best.value, best.value, best.next)
        };
        let explores = rng.random::<f32>() < if rule == Rule::Two { EXPLORATION } else { EXPLORATION_OF_THREE };
        examples.push(Example { board: *position.board(), turn: position.turn(), target });
        steps.push(Step { winning, expected: (!explores).then_some(value) });
        if rng.random::<f32>() < winning {
            break;
        }
        position = if explores { stray(search, rolled, rng) } else { best };
    }
    correct(examples, &steps, if rule == Rule::Two { TRACE } else { TRACE_OF_THREE });
}

fn throw(rule: Rule, rng: &mut ChaCha8Rng) -> Dice {
    (0..rule.dice()).fold(Dice::NONE, |dice, _| dice.with(rng.random()).unwrap_or(dice))
}

/// The position after a turn that starts with one or more random moves, and ends as well as it can.
fn stray<C: Cpu>(search: &mut Search<'_, C>, mut position: DiceChess, rng: &mut ChaCha8Rng) -> DiceChess {
    while let Some(&mv) = position.legal_moves().choose(rng) {
        position = position.after_unchecked(mv);
        if !position.is_within_turn() {
            break;
        }
        if rng.random() {
            return search.best_turn(&position).map_or(position, |best| best.next);
        }
    }
    position
}
