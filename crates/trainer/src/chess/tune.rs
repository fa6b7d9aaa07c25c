//! Trying many numbers of the search at once, by a random factorial design.
//!
//! In each pair of games, one side has a random one of each number's two values, and the other side has the other.
//! Every pair thus tells about every number, and their effects on each other average out.

use std::ops::ControlFlow;
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::Args;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_ai::arena::{EnginePlayer, Match, Seats, random_opening};
use rookroll_ai::{Limits, Mean};
use rookroll_core::Chess;

use super::version::Version;
use crate::duel::{Terms, percent};

#[derive(Args)]
pub(crate) struct Plan {
    /// A number of the search and two values for it, as in rfp_margin=50,90
    #[arg(required = true, value_name = "NAME=LOW,HIGH")]
    factors: Vec<Factor>,
    /// What to change for both sides, as for `duel`
    #[arg(long, default_value = "")]
    with: Version,
    /// Where the randomness starts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    terms: Terms,
}

#[derive(Clone)]
struct Factor {
    name: String,
    values: [i32; 2],
}

impl FromStr for Factor {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, values) = text.split_once('=').context("expected NAME=LOW,HIGH")?;
        let (low, high) = values.split_once(',').context("expected two values")?;
        Ok(Self { name: name.into(), values: [low.parse()?, high.parse()?] })
    }
}

/// Prints what each number's second value scores against its first, every hundred games and at the end.
pub(crate) fn run(plan: &Plan) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(plan.seed);
    let mut scores = vec![Mean::default(); plan.factors.len()];
    let pairs = plan.terms.games.div_ceil(2);
    for pair in 1..=pairs {
        let first_is_high: Vec<bool> = plan.factors.iter().map(|_| rng.random()).collect();
        let mut versions = [plan.with.clone(), plan.with.clone()];
        for (Factor { name, values }, &is_high) in plan.factors.iter().zip(&first_is_high) {
            versions[0].set(name, values[usize::from(is_high)])?;
            versions[1].set(name, values[usize::from(!is_high)])?;
        }
        let points = play_pair(&versions, plan.terms.match_nodes, rng.random());
        for (score, is_high) in scores.iter_mut().zip(first_is_high) {
            score.add(if is_high { points } else { 1.0 - points });
        }
        if pair % 50 == 0 || pair == pairs {
            println!("after {} games", 2 * pair);
            for (Factor { name, values: [low, high] }, score) in plan.factors.iter().zip(&scores) {
                println!("{name}: {high} scores {} against {low}", percent(score));
            }
        }
    }
    Ok(())
}

/// The first version's share of the points.
fn play_pair(versions: &[Version; 2], nodes: u64, seed: u64) -> f64 {
    let seat = |side: usize| Box::new(EnginePlayer::new(versions[side].engine(), Limits::nodes(nodes)));
    let seats: Seats<Chess> = [seat(0), seat(1)];
    let mut contest = Match::new(vec![random_opening(Chess::new(), seed)], 2);
    contest.adjudicate = true;
    contest.play(&mut [seats], |_, _| ControlFlow::Continue(())).pairs.value().unwrap_or(0.5)
}
