//! Teaching the chess evaluation by self-play.

use std::{fmt::Write, fs, path::Path};

use anyhow::{Context, Result};
use clap::Args;
use rand::seq::SliceRandom;
use rookroll_ai::ChessEngine;
use rookroll_ai::training::chess_evaluation::Weights;

use super::fit;
use super::self_play::{self, Example};
use crate::files;
use crate::stages::Stages;

/// Positions that are played with one version of the weights.
const STAGE: usize = 50_000;

/// What decides the weights: the same plan gives the same bytes on any machine.
#[derive(Args, Clone, Debug)]
pub(crate) struct Plan {
    /// Where the randomness starts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many times to play 50,000 positions and fit again
    #[arg(long, default_value_t = 36)]
    stages: u64,
    /// How many nodes a move of the self-play searches
    #[arg(long, default_value_t = 600)]
    nodes: u64,
}

/// Trains `chess.eval` in the folder, going on from the checkpoint there if there is one.
pub(crate) fn train(plan: &Plan, folder: &Path) -> Result<Weights> {
    let stages =
        Stages { name: "chess".into(), plan: format!("{plan:?}"), seed: plan.seed, count: plan.stages, folder };
    let games = |stage: u64| folder.join(format!("chess-{stage}.tsv"));
    let mut optimiser = fit::untrained();
    stages.run(&mut optimiser, |optimiser, stage, rng| {
        let (mut engine, mut examples) = (ChessEngine::with_hash_mib(1), Vec::new());
        engine.set_experiment(fit::rounded(optimiser), None);
        while examples.len() < STAGE {
            self_play::play(&mut engine, plan.nodes, rng, &mut examples);
        }
        save(&games(stage), &examples)?;
        // The earliest games were played too badly to keep. Between stages a rough fit to the latest will do.
        let is_last = stage + 1 == plan.stages;
        for earlier in (stage / 5).max(if is_last { 0 } else { stage.saturating_sub(8) })..stage {
            load(&games(earlier), &mut examples)?;
        }
        let (epochs, mut error) = (if is_last { 10 } else { 3 }, 0.0);
        for epoch in 0..epochs {
            examples.shuffle(rng);
            error = fit::epoch(optimiser, &examples, [epoch, epoch + 1].map(|done| 1.0 - done as f32 / epochs as f32));
        }
        files::replace(&folder.join("chess.eval"), &fit::rounded(optimiser).to_bytes())?;
        Ok(error)
    })?;
    Ok(fit::rounded(&optimiser))
}

fn save(path: &Path, examples: &[Example]) -> Result<()> {
    let mut text = String::new();
    examples.iter().try_for_each(|(position, target)| writeln!(text, "{position}\t{target}"))?;
    files::replace(path, text.as_bytes())
}

fn load(path: &Path, examples: &mut Vec<Example>) -> Result<()> {
    for line in fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?.lines() {
        let (fen, target) = line.split_once('\t').with_context(|| format!("{} is damaged", path.display()))?;
        examples.push((fen.parse()?, target.parse()?));
    }
    Ok(())
}
