//! Random Dice Chess positions against a second, independent program.

use std::{path::Path, process::Command};

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::{Position, perft::perft};
use rookroll_dice::{DiceChess, Face, Rule};

use crate::cargo::output;
use crate::perft::choices_in_uci;

/// The program answers `moves RULE ROLL FEN` with the sorted choices, and `perft RULE DEPTH FEN` with the count.
pub(crate) fn compare(program: &Path, positions: usize) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for index in 0..positions {
        let mut position = DiceChess::new(Rule::ONE_DIE[index % 3]);
        for _ in 0..rng.random_range(0..250) {
            let mut moves = position.legal_moves();
            moves.retain(|mv| !position.after_unchecked(mv).is_king_captured());
            if !moves.is_empty() {
                position = position.after_unchecked(moves[rng.random_range(0..moves.len())]);
            }
        }
        let (face, fen): (Face, _) = (rng.random(), position.to_string());
        for (question, number, ours) in
            [("moves", face.number(), choices_in_uci(&position, face)), ("perft", 3, perft(&position, 3).to_string())]
        {
            let theirs =
                output(Command::new(program).args([question, position.rule().name(), &number.to_string(), &fen]))?;
            ensure!(
                theirs.trim() == ours,
                "{question} {number} of {position:?} is {ours}, but the referee says {theirs}"
            );
        }
    }
    println!("{positions} random Dice Chess positions agree with the referee");
    Ok(())
}
