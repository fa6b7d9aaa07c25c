//! Matches between two versions of an engine.

use std::{num::NonZero, ops::ControlFlow, thread};

use clap::Args;
use rookroll_ai::arena::{EnginePlayer, Match, Playable, Seats, Sprt, Standing, random_opening};
use rookroll_ai::{DiceEngine, Limits, Mean, Network};
use rookroll_core::{Chess, Game};
use rookroll_dice::{DiceChess, Rule};

use crate::chess::version::Version;

/// The terms of a match. Its seed is fixed, so that results can be compared.
#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct Terms {
    /// How many games the match has
    #[arg(long, default_value_t = 2_000)]
    pub(crate) games: usize,
    /// How many nodes each of its moves searches
    #[arg(long, default_value_t = 2_000)]
    pub(crate) match_nodes: u64,
}

pub(crate) fn dice(rule: Rule, networks: [&Network; 2], terms: Terms) -> Standing {
    let seat = |side: usize| {
        let mut engine = DiceEngine::with_hash_mib(1);
        engine.set_network(rule, networks[side].clone());
        Box::new(EnginePlayer::new(engine, Limits::nodes(terms.match_nodes)))
    };
    let contest = Match::new(vec![Game::new(DiceChess::new(rule))], terms.games);
    contest.play(&mut tables(|| [seat(0), seat(1)]), |_, _| ControlFlow::Continue(()))
}

/// It ends early once the test, if there is one, has a verdict.
pub(crate) fn chess(versions: [&Version; 2], games: usize, limits: &Limits, test: Option<Sprt>) -> Standing {
    let seat = |side: usize| Box::new(EnginePlayer::new(versions[side].engine(), limits.clone()));
    let mut contest = Match::new(chess_openings(games), games);
    contest.adjudicate = true;
    contest.play(&mut tables(|| [seat(0), seat(1)]), |_, standing| {
        if standing.games() % 200 == 0 {
            eprintln!("so far {}", describe(standing));
        }
        match test.and_then(|test| test.verdict(&standing.pairs)) {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    })
}

/// One for each pair.
pub(crate) fn chess_openings(games: usize) -> Vec<Game> {
    (0..games.div_ceil(2) as u64).map(|seed| random_opening(Chess::new(), seed)).collect()
}

/// A pair of seats for each core.
pub(crate) fn tables<P: Playable>(seats: impl FnMut() -> Seats<P>) -> Vec<Seats<P>> {
    std::iter::repeat_with(seats).take(thread::available_parallelism().map_or(1, NonZero::get)).collect()
}

/// The first player's score, in a line.
pub(crate) fn describe(standing: &Standing) -> String {
    let adjusted = if standing.adjusted.count() > 0 {
        format!(", {} without luck", percent(&standing.adjusted))
    } else {
        String::new()
    };
    format!("{}{adjusted}, over {} games", percent(&standing.pairs), standing.games())
}

pub(crate) fn percent(mean: &Mean) -> String {
    format!(
        "{:.2}% ± {:.2}",
        100.0 * mean.value().unwrap_or(f64::NAN),
        100.0 * mean.margin().map_or(1.0, |margin| margin.min(1.0))
    )
}
