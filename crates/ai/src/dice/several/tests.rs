use rookroll_core::cpu::{Portable, on_every_path};
use rookroll_dice::SeededDice;

use super::turns::Shortlist;
use super::*;
use crate::{Network, random_move};

/// Positions from random games in which nobody takes the king.
fn positions(rule: Rule, count: u64) -> Vec<DiceChess> {
    let position = |seed: u64| {
        let mut position = DiceChess::new(rule);
        for _ in 0..(4 + seed * 7 % 30) * if rule == Rule::Two { 3 } else { 1 } {
            let mut next = position.with_dice(SeededDice::new(seed).dice(&position)).unwrap();
            while next.is_within_turn() {
                next = next.after_unchecked(random_move(&next, &next.legal_moves(), seed).unwrap());
            }
            if final_value(&next).is_some() {
                break;
            }
            position = next;
        }
        position
    };
    (0..count).map(position).collect()
}

/// What the turn that led to `next` is worth, with nothing carried over and nothing left out.
fn plain_impression(network: &Network, next: &DiceChess, follows_checks: bool) -> f32 {
    if let Some(value) = final_value(next) {
        return 1.0 - value;
    }
    if next.is_check() && follows_checks {
        return 1.0 - plain_value(network, next, false);
    }
    let sum = sum_afresh(&network.0, next.board(), next.turn());
    (1.0 - otherwise(Portable, &network.0, next, sum)).min(NEARLY_WON) * (1.0 - next.capture_chance(Portable))
}

fn plain_best(network: &Network, rolled: &DiceChess, follows_checks: bool) -> f32 {
    let mut best: f32 = 0.0;
    rolled.for_each_turn(|_, next| best = best.max(plain_impression(network, next, follows_checks)));
    best
}

fn plain_value(network: &Network, position: &DiceChess, follows_checks: bool) -> f32 {
    let best = |roll| plain_best(network, &position.with_dice(roll).unwrap(), follows_checks);
    position.rule().rolls().iter().map(|&roll| roll.chance() * best(roll)).sum()
}

#[test]
fn merging_loses_no_position_and_lists_only_legal_turns() {
    let network = Network::shipped(Rule::Three);
    let special = DiceChess::from_fen("r3k2r/1P6/8/2pPp3/8/8/8/R3K2R w KQkq c6e6 0 2", Rule::Three).unwrap();
    let cases = positions(Rule::Three, 12).into_iter().zip(Rule::Three.rolls().iter().step_by(4));
    for (position, &roll) in cases.chain(Rule::Three.rolls().iter().take(21).map(|roll| (special, roll))) {
        let rolled = position.with_dice(roll).unwrap();
        let mut list = Shortlist::new(usize::MAX);
        Search::new(Portable, &network.0).list_turns(&rolled, &rolled.legal_moves(), &mut list);
        for scored in &list.turns {
            assert_eq!(rolled.after_turn(&scored.turn), Ok(scored.next));
            assert_eq!(scored.value, plain_impression(&network, &scored.next, true), "{rolled:?} {scored:?}");
        }
        let mut all = std::collections::BTreeSet::new();
        rolled.for_each_turn(|_, next| _ = all.insert(next.key()));
        assert_eq!(list.turns.len(), all.len(), "{rolled:?}");
    }
}

#[test]
fn pruning_gives_the_value_of_plain_expectimax_or_a_true_bound() {
    for (rule, count) in [(Rule::Two, 20), (Rule::Three, 3)] {
        let network = Network::shipped(rule);
        let mut search = Search::new(Portable, &network.0);
        for position in positions(rule, count) {
            let exact = 1.0 - plain_value(&network, &position, true);
            for floor in [-1.0, exact - 0.01, exact + 0.01, exact + 0.2] {
                let value = search.value_of(&position, 2, floor);
                assert!(exact - 1e-5 <= value && value <= exact.max(floor) + 1e-5, "{position:?}: {value} for {exact}");
            }
        }
    }
}

#[test]
fn every_cpu_path_plays_the_same_game() {
    for rule in [Rule::Two, Rule::Three] {
        let network = Network::shipped(rule);
        let playout = || Playout { layers: &network.0, start: DiceChess::new(rule), dice: 5 };
        let points: Vec<f32> = on_every_path(playout).map(|(_, points)| points).collect();
        assert!(points.iter().all(|&other| other == points[0]), "{points:?}");
    }
}
