//! Games of the chess engine against itself, kept as training data.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::chess_evaluation::mop_up;
use rookroll_ai::{ChessEngine, Evaluation, Limits, Line};
use rookroll_core::{Chess, Color, Game, Position};

use super::openings::{self, Opening};
use super::record::{self, Appender, Label, Record};
use super::targets::points;
use super::version::Version;

/// How much of the rest of the game reaches a position, ply by ply. The remainder is its own search's score.
const LAMBDA: f32 = 0.9;
const MATE_SCORE: i32 = 5_000;
/// An opening that leaves a greater lead is not played out, unless it is meant to.
const MOST_OPENING_LEAD: i32 = 300;

#[derive(Args)]
pub(crate) struct Plan {
    /// The file to add to. For several cores, run once for each with a file and a seed of its own
    file: PathBuf,
    /// What to change in the engine, as for `duel`
    #[arg(long, default_value = "")]
    with: Version,
    /// Where the randomness starts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A move deepens until it has searched so many nodes
    #[arg(long, default_value_t = 220)]
    nodes: u64,
    /// Stop once the file holds so many positions
    #[arg(long, default_value_t = 100_000_000)]
    positions: u64,
}

/// A position of a game, and what its search found.
struct Searched {
    position: Chess,
    white_lead: i32,
    is_kept: bool,
}

/// Adds games to the file. Each depends only on the seed and the file's length, so a stopped run goes on as it would
/// have.
pub(crate) fn run(plan: &Plan) -> Result<()> {
    let mut file = Appender::open(&plan.file)?;
    let mut engine = plan.with.engine();
    while file.count < plan.positions {
        let mut rng = ChaCha8Rng::seed_from_u64(plan.seed);
        rng.set_stream(file.count);
        let mut records = Vec::new();
        while records.is_empty() {
            engine.clear();
            records = play(&mut engine, plan.nodes, &mut rng);
        }
        if file.count / 1_000_000 != (file.count + records.len() as u64) / 1_000_000 {
            eprintln!("{} million positions", file.count / 1_000_000 + 1);
        }
        file.append(&records)?;
    }
    Ok(())
}

/// The quiet positions of a game.
fn play(engine: &mut ChessEngine, nodes: u64, rng: &mut ChaCha8Rng) -> Vec<Record> {
    let Opening { mut game, is_unbalanced } = openings::choose(engine, rng);
    let most_opening_lead = if is_unbalanced { i32::MAX } else { MOST_OPENING_LEAD };
    let mut searched: Vec<Searched> = Vec::new();
    // Some games go on, so that the network also learns to win a won position.
    let winning_lead = if is_unbalanced || rng.random_ratio(1, 10) { 1_500 } else { 550 };
    let white_points = loop {
        if let Some(white_points) = result(&game, &searched, winning_lead) {
            break white_points;
        }
        let position = *game.position();
        let Some(best) = search(engine, &game, nodes) else { return Vec::new() };
        let white_lead = match position.turn().pick(best.evaluation, -best.evaluation) {
            Evaluation::Mate(moves) => MATE_SCORE * moves.signum(),
            other => other.centipawns().unwrap_or(0),
        };
        if searched.is_empty() && white_lead.abs() > most_opening_lead || game.play(best.mv).is_err() {
            return Vec::new();
        }
        let is_quiet = !position.is_check() && !position.is_capture(best.mv) && best.mv.promotion().is_none();
        // A long shuffle teaches the same thing over and over.
        let is_fresh = position.halfmove_clock() < 16 || rng.random_ratio(1, 4);
        let is_kept = is_quiet && is_fresh && mop_up(position.board()).is_none();
        searched.push(Searched { position, white_lead, is_kept });
    };
    label(&searched, white_points)
}

/// White's points, once the game is over or its end is plain.
fn result(game: &Game, searched: &[Searched], winning_lead: i32) -> Option<f32> {
    let all_last = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        searched.len() >= plies && searched.iter().rev().take(plies).all(|ply| holds(ply.white_lead))
    };
    let is_dead = game.position().halfmove_clock() >= 16 && all_last(12, &|lead| lead.abs() <= 40);
    if let Some(outcome) = game.outcome() {
        Some(outcome.points(Color::White))
    } else if game.claimable_draw().is_some() || searched.len() >= 60 && is_dead {
        Some(0.5)
    } else if all_last(4, &|lead| lead > winning_lead) {
        Some(1.0)
    } else {
        all_last(4, &|lead| lead < -winning_lead).then_some(0.0)
    }
}

fn label(searched: &[Searched], white_points: f32) -> Vec<Record> {
    let mut records = Vec::new();
    let mut white_return = white_points;
    for Searched { position, white_lead, is_kept } in searched.iter().rev() {
        white_return = LAMBDA * white_return + (1.0 - LAMBDA) * points(*white_lead);
        let us = position.turn();
        let label = Label {
            score: (us.pick(1, -1) * white_lead) as i16,
            td_return: us.pick(white_return, 1.0 - white_return),
            result: Some(us.pick(white_points, 1.0 - white_points)),
        };
        if *is_kept {
            records.push(record::pack(position, label));
        }
    }
    records
}

/// Deepens until it has searched so many nodes. Stopping within a depth would waste it.
fn search(engine: &mut ChessEngine, game: &Game, nodes: u64) -> Option<Line> {
    let limits = Limits::default();
    let mut report = engine.search(game, &limits, |report| {
        if report.nodes >= nodes {
            limits.stop.stop();
        }
    });
    report.lines.pop()
}
