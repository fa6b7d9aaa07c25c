//! Teaching the chess network from files of records.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::nnue::Nnue;
use rookroll_core::cpu::dispatch;

use super::lesson::{HeldOut, Lesson};
use super::model::Model;
use super::{record, targets, weights};
use crate::{files, stages::Stages};

/// The first records of the first file, which are never learned from: so many, or a tenth of all.
const HELD_OUT: usize = 150_000;

/// What decides the network: the same plan and files give the same bytes on any machine.
#[derive(Args, Clone, Debug)]
pub(crate) struct Plan {
    /// Files of self-play. The start of the first is held out, to show the error on games that were not learned
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// A network to start from, in place of random weights
    #[arg(long)]
    from: Option<PathBuf>,
    /// How many times to learn from five million positions
    #[arg(long, default_value_t = 20)]
    stages: u64,
    /// The learning rate at the start. It falls to nothing
    #[arg(long, default_value_t = 0.0012)]
    rate: f32,
    /// How hard the weights are pulled back to where they started, for each unit of the learning rate
    #[arg(long, default_value_t = 3.0)]
    decay: f32,
    /// How much of a target is the position's own score. The rest is its TD(λ) return
    #[arg(long, default_value_t = 0.55)]
    score_weight: f32,
    /// Where the randomness starts
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Trains `chess.net` in the folder, going on from the checkpoint there if there is one.
pub(crate) fn train(plan: &Plan, folder: &Path) -> Result<()> {
    let &Plan { stages: count, score_weight, decay, seed, .. } = plan;
    let mut examples = Vec::new();
    for path in &plan.data {
        examples.extend(targets::examples(record::read(path)?.as_chunks().0, score_weight));
    }
    ensure!(examples.len() >= 10, "the files hold too few positions");
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let held = HELD_OUT.min(examples.len() / 10);
    examples[held..].shuffle(&mut rng);
    let (held_out, examples) = examples.split_at(held);
    let report = |model: Model<'_>| {
        let error = dispatch(HeldOut { network: &model.network, examples: held_out });
        eprintln!("held-out error {error:.5}");
    };

    let mut optimiser = match &plan.from {
        Some(path) => weights::resembling(&files::load(path, Nnue::from_bytes)?),
        None => weights::untrained(&mut rng),
    };
    let anchor = &optimiser.weights.clone();
    report(Model::new(&mut optimiser));
    let stages = Stages { name: "chess".into(), plan: format!("{plan:?}"), seed, count, folder };
    stages.run(&mut optimiser, |optimiser, stage, _| {
        let rates = [stage, stage + 1].map(|done| falling_rate(plan.rate, (count - done) as f32 / count as f32));
        let error = dispatch(Lesson { model: Model::new(optimiser), examples, rates, decay, anchor, stage });
        report(Model::new(optimiser));
        Ok(error)
    })?;
    files::replace(&folder.join("chess.net"), &Model::new(&mut optimiser).network.to_bytes())
}

/// Most of a run has a low rate. Only then does a weight last long enough to hear from all the records.
fn falling_rate(first: f32, share_left: f32) -> f32 {
    first * share_left * (0.15 + 0.85 * share_left * share_left)
}
