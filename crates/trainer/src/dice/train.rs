//! Teaching a Dice Chess network by self-play.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rookroll_ai::Network;
use rookroll_ai::training::dice_inputs::{self as inputs, Tactics};
use rookroll_ai::training::layers::{Layers, WIDTH};
use rookroll_ai::training::several_dice::Search;
use rookroll_core::cpu::{Cpu, Task, dispatch};
use rookroll_dice::Rule;

use super::self_play::{self, Example};
use super::several;
use crate::{files, model::Model, stages::Stages};

/// The positions of a stage, which ends with a checkpoint.
const STAGE: usize = 1_000_000;

/// How many positions are played with one version of the network before they are shuffled and learned, and how many
/// make a step. Those of three dice are dear, so the network follows them more closely.
fn round_and_batch(rule: Rule) -> (usize, usize) {
    if rule == Rule::Three { (10_000, 400) } else { (50_000, 1_000) }
}

/// What decides the network: the same plan gives the same bytes on any machine.
#[derive(Args, Clone, Debug)]
pub(crate) struct Plan {
    /// Where the randomness starts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many million positions to learn from
    #[arg(long, default_value_t = 80)]
    millions: u64,
    /// Go on from this network, instead of random weights
    #[arg(long, conflicts_with_all = ["width", "without"])]
    from: Option<PathBuf>,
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
    let mut optimiser = match &plan.from {
        Some(path) => Model::trained(&Layers::from_bytes(&crate::load(path)?.to_bytes(), inputs::COUNT)?),
        None => Model::untrained(inputs::COUNT, plan.width, &mut ChaCha8Rng::seed_from_u64(plan.seed)),
    };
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
        let mut examples = Vec::new();
        let mut active = Vec::new();
        let mut squares = 0.0;
        let (round_size, batch_size) = round_and_batch(rule);
        let rounds_per_stage = (STAGE / round_size) as u64;
        for round in stage * rounds_per_stage..(stage + 1) * rounds_per_stage {
            let layers = model.quantise();
            examples.clear();
            let mut search = Search::new(cpu, &layers);
            while examples.len() < round_size {
                match rule.dice() {
                    1 => self_play::play(cpu, &layers, rule, rng, &mut examples),
                    _ => several::play(&mut search, rule, rng, &mut examples),
                }
            }
            examples.truncate(round_size);
            examples.shuffle(rng);
            let rounds = (plan.millions * rounds_per_stage) as f32;
            let round = round as f32;
            let rate = plan.rate * ((round + 1.0) / 10.0).min(1.0 - round / rounds);
            for batch in examples.chunks(batch_size) {
                for example in batch {
                    list_inputs(cpu, example, &plan.without, &mut active);
                    squares += f64::from(model.learn(&active, inputs::head(&example.board), 0.0, example.target));
                }
                model.optimiser.step(rate);
            }
        }
        (squares / STAGE as f64).sqrt()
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
