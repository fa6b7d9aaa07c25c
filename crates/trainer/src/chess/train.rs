//! Teaching the chess network by self-play.

use std::{fs, path::Path, sync::Arc, thread};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::ChessEngine;
use rookroll_ai::training::chess_inputs;
use rookroll_ai::training::layers::{Layers, WIDTH};
use rookroll_core::cpu::dispatch;

use super::lesson::Lesson;
use super::{example::Example, self_play};
use crate::{adam::Adam, files, model::Model, stages::Stages};

/// About how many positions are played with one version of the network.
const STAGE: usize = 100_000;
/// The threads that play them. The machine must not decide this, or it would decide the games.
const THREADS: usize = 4;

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
    #[arg(long, default_value_t = 200)]
    nodes: u64,
    /// The learning rate at its height
    #[arg(long, default_value_t = 0.001)]
    rate: f32,
}

impl Plan {
    fn run<'a>(&self, name: &str, count: u64, folder: &'a Path) -> Stages<'a> {
        Stages { name: name.into(), plan: format!("{self:?}"), seed: self.seed, count, folder }
    }

    fn untrained(&self) -> Adam {
        Model::untrained(chess_inputs::COUNT, WIDTH, &mut ChaCha8Rng::seed_from_u64(self.seed))
    }
}

/// Trains `chess.net` in the folder, going on from the checkpoints there if there are any.
pub(crate) fn train(plan: &Plan, folder: &Path) -> Result<Arc<Layers>> {
    let played = play_and_learn(plan, folder)?;
    // The network that played has learned each few games too well. A new one that sees most of them at once is better.
    let (stages, count) = (&played[played.len() / 4..], (plan.stages * 5).div_ceil(8));
    let mut optimiser = plan.untrained();
    plan.run("chess-final", count, folder).run(&mut optimiser, |optimiser, stage, rng| {
        let rates = [stage, stage + 1].map(|done| 2.0 * plan.rate * (count - done) as f32 / count as f32);
        Ok(dispatch(Lesson { model: Model::new(optimiser), stages, rates, decay: 0.3, rng }))
    })?;
    let network = Model::new(&mut optimiser).quantise();
    files::replace(&folder.join("chess.net"), &network.to_bytes())?;
    Ok(Arc::new(network))
}

/// Gives the examples of each stage.
fn play_and_learn(plan: &Plan, folder: &Path) -> Result<Vec<Vec<Example>>> {
    let file = |stage: usize| folder.join(format!("chess-games/{stage}"));
    let catch_up = |played: &mut Vec<Vec<Example>>, count: u64| {
        (played.len()..count as usize).try_for_each(|stage| load(&file(stage)).map(|examples| played.push(examples)))
    };
    let mut played = Vec::new();
    plan.run("chess", plan.stages, folder).run(&mut plan.untrained(), |optimiser, stage, rng| {
        catch_up(&mut played, stage)?;
        let model = Model::new(optimiser);
        let examples = play(&Arc::new(model.quantise()), plan.nodes * (stage + 1) / plan.stages, rng)?;
        files::replace(&file(played.len()), &examples.iter().flat_map(|example| example.0).collect::<Vec<_>>())?;
        played.push(examples);
        let rate = plan.rate * (2.0 * (plan.stages - stage) as f32 / plan.stages as f32).min(1.0);
        // The earlier games were played too badly to keep.
        let stages = &played[played.len() * 3 / 5..];
        // The rate falls to nothing in each lesson, so that the network has settled when it plays.
        Ok(dispatch(Lesson { model, stages, rates: [2.0 * rate, 0.0], decay: 0.15, rng }))
    })?;
    catch_up(&mut played, plan.stages).map(|()| played)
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
