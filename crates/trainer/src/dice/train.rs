//! Teaching a Dice Chess network by self-play.

use std::{ops::Range, path::Path};

use anyhow::Result;
use clap::{Args, ValueEnum};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rookroll_ai::Network;
use rookroll_ai::training::dice_inputs::{self as inputs, Tactics};
use rookroll_ai::training::layers::WIDTH;
use rookroll_core::cpu::{Cpu, Task, dispatch};
use rookroll_dice::Rule;

use super::self_play::{self, Example};
use crate::{files, model::Model, stages::Stages};

/// Positions that are played with one version of the network, shuffled, and then learned.
const ROUND: usize = 50_000;
/// A stage is a million positions, and ends with a checkpoint.
const ROUNDS_PER_STAGE: u64 = 20;
const BATCH: usize = 1_000;

/// What decides the network: the same plan gives the same bytes on any machine.
#[derive(Args, Clone, Debug)]
pub(crate) struct Plan {
    /// Where the randomness starts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many million positions to learn from
    #[arg(long, default_value_t = 80)]
    millions: u64,
    /// The learning rate at its height
    #[arg(long, default_value_t = 0.001)]
    rate: f32,
    /// Use only so many units of the first layer
    #[arg(long, default_value_t = WIDTH)]
    width: usize,
    /// Leave these inputs out
    #[arg(long, value_delimiter = ',')]
    without: Vec<Inputs>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Inputs {
    Offsets,
    Threats,
    Captures,
    Flights,
    Shields,
}

impl Inputs {
    fn range(self) -> Range<usize> {
        [inputs::OFFSETS, inputs::THREATS, inputs::CAPTURES, inputs::FLIGHTS, inputs::SHIELDS][self as usize].clone()
    }
}

/// Trains `RULE.net` in the folder, going on from the checkpoint there if there is one.
pub(crate) fn train(rule: Rule, plan: &Plan, folder: &Path) -> Result<Network> {
    let stages =
        Stages { name: rule.to_string(), plan: format!("{plan:?}"), seed: plan.seed, count: plan.millions, folder };
    let mut optimiser = Model::untrained(inputs::COUNT, plan.width, &mut ChaCha8Rng::seed_from_u64(plan.seed));
    plan.without.iter().for_each(|inputs| Model::new(&mut optimiser).silence(inputs.range()));
    stages.run(&mut optimiser, |optimiser, stage, rng| {
        let error = dispatch(Stage { model: Model::new(optimiser), rule, plan, stage, rng });
        let network = Network::from(Model::new(optimiser).quantise());
        files::replace(&folder.join(format!("{rule}.net")), &network.to_bytes()).map(|()| error)
    })?;
    Ok(Model::new(&mut optimiser).quantise().into())
}

struct Stage<'a> {
    model: Model<'a>,
    rule: Rule,
    plan: &'a Plan,
    stage: u64,
    rng: &'a mut ChaCha8Rng,
}

impl Task for Stage<'_> {
    /// The root of the mean squared error.
    type Output = f64;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> f64 {
        let Self { mut model, rule, plan, stage, rng } = self;
        let (mut examples, mut active, mut squares) = (Vec::new(), Vec::new(), 0.0);
        for round in stage * ROUNDS_PER_STAGE..(stage + 1) * ROUNDS_PER_STAGE {
            let layers = model.quantise();
            examples.clear();
            while examples.len() < ROUND {
                self_play::play(cpu, &layers, rule, rng, &mut examples);
            }
            examples.truncate(ROUND);
            examples.shuffle(rng);
            let (rounds, round) = ((plan.millions * ROUNDS_PER_STAGE) as f32, round as f32);
            let rate = plan.rate * ((round + 1.0) / 10.0).min(1.0 - round / rounds);
            for batch in examples.chunks(BATCH) {
                for example in batch {
                    list_inputs(cpu, example, &plan.without, &mut active);
                    squares += f64::from(model.learn(&active, inputs::head(&example.board), 0.0, example.target));
                }
                model.optimiser.step(rate);
            }
        }
        (squares / (ROUND as f64 * ROUNDS_PER_STAGE as f64)).sqrt()
    }
}

#[inline(always)]
fn list_inputs(cpu: impl Cpu, example: &Example, without: &[Inputs], active: &mut Vec<u16>) {
    active.clear();
    inputs::of_pieces(&example.board, example.turn, |input| active.push(input as u16));
    active.extend(Tactics::new(cpu, &example.board, example.turn).inputs());
    for left_out in without.iter().map(|inputs| inputs.range()) {
        active.retain(|&input| !left_out.contains(&usize::from(input)));
    }
}
