//! Random Dice Chess positions against a second, independent program.

use std::{path::Path, process::Command};

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::{Position, perft::perft};
use rookroll_dice::{Dice, DiceChess, Rule};

use crate::cargo::output;
use crate::perft::{choices_in_uci, turns_in_uci};

/// The program answers `moves RULE ROLL FEN` with the sorted choices, which with three dice are whole turns, and
/// `perft RULE DEPTH FEN` with the count.
pub(crate) fn compare(program: &Path, positions: usize) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for index in 0..positions {
        let rule = Rule::ALL[index % Rule::ALL.len()];
        let position = random_position(rule, &mut rng);
        let roll = random_roll(rule, &mut rng);
        let choices = if rule == Rule::Three { turns_in_uci(&position, roll) } else { choices_in_uci(&position, roll) };
        let depth = 4 - rule.dice() as u32;
        let count = perft(&position, depth).to_string();
        for (question, argument, ours) in [("moves", roll.to_string(), choices), ("perft", depth.to_string(), count)] {
            let theirs = output(Command::new(program).args([question, rule.name(), &argument, &position.to_string()]))?;
            ensure!(
                theirs.trim() == ours,
                "{question} {argument} of {position:?} is {ours}, but the referee says {theirs}"
            );
        }
    }
    println!("{positions} random Dice Chess positions agree with the referee");
    Ok(())
}

fn random_roll(rule: Rule, rng: &mut ChaCha8Rng) -> Dice {
    rule.rolls()[rng.random_range(0..rule.rolls().len())]
}

/// The position after some random turns, none of which ends the game.
fn random_position(rule: Rule, rng: &mut ChaCha8Rng) -> DiceChess {
    let mut position = DiceChess::new(rule);
    for _ in 0..rng.random_range(0..250 / rule.dice()) {
        let Ok(mut next) = position.with_dice(random_roll(rule, rng)) else { continue };
        while next.is_within_turn() {
            let moves = next.legal_moves();
            next.play_unchecked(moves[rng.random_range(0..moves.len())]);
        }
        if next.outcome().is_none() {
            position = next;
        }
    }
    position
}
