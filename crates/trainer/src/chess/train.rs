//! Teaching the chess network by self-play.

use std::{fs, path::Path, sync::Arc, thread};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_ai::ChessEngine;
use rookroll_ai::training::chess_evaluation::{UNIT, material};
use rookroll_ai::training::chess_inputs::{self as inputs, Inputs};
use rookroll_ai::training::layers::{Layers, WIDTH};
use rookroll_core::cpu::{Cpu, Task, dispatch};

use super::{example::Example, self_play};
use crate::{files, model::Model, stages::Stages};

/// About how many positions are played with one version of the network.
const STAGE: usize = 100_000;
/// The threads that play them. The machine must not decide this, or it would decide the games.
const THREADS: usize = 4;
const BATCH: usize = 1_000;
/// Playing a position costs far more than learning it, so each is learned about so many times.
const REPLAYS: usize = 6;

/// What decides the network: the same plan gives the same bytes on any machine.
#[derive(Args, Clone, Debug)]
pub(crate) struct Plan {
    /// Where the randomness starts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many times to play 100,000 positions and learn
    #[arg(long, default_value_t = 160)]
    stages: u64,
    /// A move of the last stage deepens until it has searched so many nodes. Earlier stages search less
    #[arg(long, default_value_t = 180)]
    nodes: u64,
    /// The learning rate at its height
    #[arg(long, default_value_t = 0.001)]
    rate: f32,
}

/// Trains `chess.net` in the folder, going on from the checkpoint there if there is one.
pub(crate) fn train(plan: &Plan, folder: &Path) -> Result<Arc<Layers>> {
    let stages =
        Stages { name: "chess".into(), plan: format!("{plan:?}"), seed: plan.seed, count: plan.stages, folder };
    let file = |stage: usize| folder.join(format!("chess-games/{stage}"));
    let mut optimiser = Model::untrained(inputs::COUNT, WIDTH, &mut ChaCha8Rng::seed_from_u64(plan.seed));
    let mut played: Vec<Vec<Example>> = Vec::new();
    stages.run(&mut optimiser, |optimiser, stage, rng| {
        for earlier in played.len()..stage as usize {
            played.push(load(&file(earlier))?);
        }
        let model = Model::new(optimiser);
        let examples = play(&Arc::new(model.quantise()), plan.nodes * (stage + 1) / plan.stages, rng)?;
        files::replace(&file(played.len()), &examples.iter().flat_map(|example| example.0).collect::<Vec<_>>())?;
        played.push(examples);
        let rate = plan.rate * (2.0 * (plan.stages - stage) as f32 / plan.stages as f32).min(1.0);
        // The earlier games were played too badly to keep.
        let error = dispatch(Lesson { model, stages: &played[played.len() * 2 / 3..], rate, rng });
        files::replace(&folder.join("chess.net"), &Model::new(optimiser).quantise().to_bytes()).map(|()| error)
    })?;
    Ok(Arc::new(Model::new(&mut optimiser).quantise()))
}

fn play(network: &Arc<Layers>, nodes: u64, rng: &mut ChaCha8Rng) -> Result<Vec<Example>> {
    let share = |mut rng: ChaCha8Rng| {
        let (mut engine, mut examples) = (ChessEngine::with_hash_mib(1), Vec::new());
        engine.set_experiment(network.clone(), None);
        while examples.len() < STAGE / THREADS {
            self_play::play(&mut engine, nodes, &mut rng, &mut examples);
        }
        examples
    };
    let shares = thread::scope(|scope| {
        let rngs = [(); THREADS].map(|()| ChaCha8Rng::from_rng(rng));
        rngs.map(|rng| scope.spawn(move || share(rng))).map(|thread| thread.join().ok())
    });
    Ok(shares.into_iter().collect::<Option<Vec<_>>>().ok_or_else(|| anyhow!("self-play failed"))?.concat())
}

fn load(path: &Path) -> Result<Vec<Example>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes.as_chunks().0.iter().copied().map(Example).collect())
}

/// Learning from examples that are drawn at random from some stages.
struct Lesson<'a> {
    model: Model<'a>,
    stages: &'a [Vec<Example>],
    rate: f32,
    rng: &'a mut ChaCha8Rng,
}

impl Task for Lesson<'_> {
    /// The root of the mean squared error.
    type Output = f64;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> f64 {
        let Self { mut model, stages, rate, rng } = self;
        let mut draw = || {
            let examples = &stages[rng.random_range(0..stages.len())];
            examples[rng.random_range(0..examples.len())]
        };
        let mut squares = 0.0;
        for _ in 0..REPLAYS * STAGE / BATCH {
            for example in std::iter::repeat_with(&mut draw).take(BATCH).collect::<Vec<_>>() {
                let Some(view) = example.view() else { continue };
                let (active, prior) = (Inputs::of(cpu, &view), material(&view) as f32 / UNIT);
                squares += f64::from(model.learn(active.as_slice(), inputs::head(&view), prior, example.target()));
            }
            model.optimiser.step(rate);
        }
        (squares / (REPLAYS * STAGE) as f64).sqrt()
    }
}
