//! Teaching the search's policy which quiet moves beat alpha.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::logistic;
use rookroll_ai::training::policy::{COUNT, HISTORY_ONE, ONE, Policy, Sample};
use rookroll_ai::{ChessEngine, Limits};

use super::openings;
use super::version::Version;
use crate::{adam::Adam, files};

/// One node in so many is sampled.
const SAMPLING: u64 = 16;
/// Three plies in a row are searched deeply, so that the histories are warm, and then the game hurries on.
const DEEP_PLIES: usize = 3;
const ROUND_OF_PLIES: usize = 24;
const DEEP_NODES: u64 = 30_000;
const SHALLOW_NODES: u64 = 500;
/// A game is left once a side leads by so many centipawns.
const MOST_LEAD: i32 = 450;

/// By a sample's success. To miss a move that barely beats alpha costs little.
const IMPORTANCE: [f32; 5] = [1.0, 0.4, 1.0, 2.5, 5.0];
/// Keeps the engine's sums within their integer types.
const WEIGHT_LIMIT: f32 = 8.0;
const PASSES: usize = 4;
const BATCH: usize = 4_000;
const RATE: f32 = 0.01;
/// The inverse of the variance that weights are expected to have. It keeps those of rare inputs small.
const PRIOR: f32 = 8.0;
/// The weights are rounded to so many parts of [`ONE`], which packs them smaller.
const GRAIN: f32 = 16.0;

#[derive(Args)]
pub(crate) struct Plan {
    /// What to change in the engine, as for `duel`. Learning goes on from its policy
    #[arg(long, default_value = "", value_name = "CHANGES")]
    with: Version,
    /// How many moves to learn from
    #[arg(long, default_value_t = 5_000_000, value_parser = clap::value_parser!(u32).range(1_000..))]
    samples: u32,
    /// Where the randomness starts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where `chess.policy` goes
    #[arg(long, default_value = "target/train", value_name = "FOLDER")]
    out: PathBuf,
}

pub(crate) fn train(plan: &Plan) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(plan.seed);
    let mut engine = plan.with.engine();
    let mut samples = Vec::new();
    while samples.len() < plan.samples as usize {
        samples.extend(play(&mut engine, &mut rng));
    }
    let tenth = samples.len() / 10;
    let (held_out, samples) = samples.split_at_mut(tenth);
    let before = plan.with.policy();
    let after = fit(before, samples, &mut rng);
    eprintln!("held-out loss {:.5}, and {:.5} before", loss(&after, held_out), loss(before, held_out));
    files::replace(&plan.out.join("chess.policy"), &after.to_bytes())
}

fn play(engine: &mut ChessEngine, rng: &mut ChaCha8Rng) -> Vec<Sample> {
    engine.clear();
    let mut game = openings::choose(engine, rng).game;
    let mut samples = Vec::new();
    for ply in rng.random_range(0..ROUND_OF_PLIES)..200 {
        let is_deep = ply % ROUND_OF_PLIES < DEEP_PLIES;
        engine.set_sampling(is_deep.then_some(SAMPLING));
        let limits = Limits::nodes(if is_deep { DEEP_NODES } else { SHALLOW_NODES });
        let best = engine.search(&game, &limits, |_| {}).lines.pop();
        samples.extend(engine.take_samples());
        let open = best.filter(|best| best.evaluation.centipawns().is_some_and(|lead| lead.abs() <= MOST_LEAD));
        if open.is_none_or(|best| game.play(best.mv).is_err()) || game.claimable_draw().is_some() {
            break;
        }
    }
    engine.set_sampling(None);
    samples
}

/// Logistic regression, from the weights of this policy on.
fn fit(start: &Policy, samples: &mut [Sample], rng: &mut ChaCha8Rng) -> Policy {
    let mut optimiser = Adam::new(real(start), WEIGHT_LIMIT);
    let steps = PASSES * samples.len().div_ceil(BATCH);
    let mut step = 0;
    for _ in 0..PASSES {
        samples.shuffle(rng);
        for batch in samples.chunks(BATCH) {
            for sample in batch {
                let error = chance(&optimiser.weights, sample) - f32::from(sample.success.min(1));
                let slope = error * IMPORTANCE[usize::from(sample.success)];
                terms(sample).for_each(|(input, value)| optimiser.gradient[input] += slope * value);
            }
            for (slope, weight) in optimiser.gradient.iter_mut().zip(&optimiser.weights) {
                *slope += weight * PRIOR * batch.len() as f32 / samples.len() as f32;
            }
            optimiser.step(RATE * (1.0 - step as f32 / steps as f32).powi(2));
            step += 1;
        }
    }
    let mut policy = start.clone();
    for (whole, weight) in policy.0.iter_mut().zip(optimiser.weights) {
        *whole = ((weight * ONE as f32 / GRAIN).round() * GRAIN) as i16;
    }
    policy
}

/// The mean cross-entropy, weighed by importance.
fn loss(policy: &Policy, samples: &[Sample]) -> f64 {
    let weights = real(policy);
    let of_sample = |sample: &Sample| {
        let chance = chance(&weights, sample);
        let of_outcome = if sample.success > 0 { chance } else { 1.0 - chance };
        f64::from(-of_outcome.ln() * IMPORTANCE[usize::from(sample.success)])
    };
    samples.iter().map(of_sample).sum::<f64>() / samples.len() as f64
}

fn real(policy: &Policy) -> Vec<f32> {
    policy.0[..COUNT].iter().map(|&weight| f32::from(weight) / ONE as f32).collect()
}

fn chance(weights: &[f32], sample: &Sample) -> f32 {
    logistic(terms(sample).map(|(input, value)| weights[input] * value).sum())
}

/// The inputs that are not zero, with their values.
fn terms(sample: &Sample) -> impl Iterator<Item = (usize, f32)> {
    let histories = sample.histories.into_iter().map(|history| f32::from(history) / HISTORY_ONE as f32);
    histories.enumerate().chain(sample.inputs.into_iter().map(|input| (input.into(), 1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_policy_predicts_searches_far_better_than_none_and_a_fit_nears_it() {
        let mut rng = ChaCha8Rng::seed_from_u64(99);
        let mut engine = ChessEngine::with_hash_mib(1);
        let mut samples = Vec::new();
        while samples.len() < 40_000 {
            samples.extend(play(&mut engine, &mut rng));
        }
        let shipped = Policy::shipped();
        let blank = Policy(shipped.0.map(|_| 0));
        let fitted = fit(&blank, &mut samples, &mut rng);
        let [of_shipped, of_fitted, of_blank] = [&shipped, &fitted, &blank].map(|policy| loss(policy, &samples));
        assert!(of_shipped < of_blank / 3.0 && of_fitted < of_blank / 2.0, "{of_shipped} {of_fitted} {of_blank}");
        assert_eq!(Policy::from_bytes(&fitted.to_bytes()), Ok(fitted));
    }
}
