//! Playing a match for each two players, and writing the games.

use std::io::Write;
use std::ops::ControlFlow;

use rookroll_ai::arena::{Match, Tournament};
use rookroll_core::Game;

use super::entrant::{Entrant, Pairing};
use super::record::{fault, record};
use super::{Args, Contested, seats, summary};
use crate::output::Output;
use crate::{args, diagnostics, interrupt, progress};

pub(super) struct Results {
    pub(super) seed: u64,
    /// It has at least one match.
    pub(super) tournament: Tournament,
    /// For each match, the games that ended by forfeit or on time.
    pub(super) faults: Vec<u64>,
}

impl Results {
    pub(super) fn games(&self) -> usize {
        self.tournament.matches().iter().map(|(_, standing)| standing.games()).sum()
    }

    /// Each match has dice of its own, as the ratings' margins take them to be independent.
    pub(super) fn seed_of(&self, index: usize) -> u64 {
        self.seed.wrapping_add(index as u64)
    }
}

pub(super) fn play<P: Contested>(
    args: &Args,
    entrants: &[Entrant],
    seed: u64,
    openings: Vec<Game<P>>,
) -> anyhow::Result<Results> {
    let threads = args::threads_or_cores(args.threads).min(args.games).min(args::MOST_THREADS);
    let create = |path| Output::create(Some(path), "pgn", args.openings.as_slice());
    let mut records = args.pgn.as_deref().map(create).transpose()?;
    let makers = seats::makers(args, entrants, &openings)?;
    let mut contest = Match::new(openings, args.games);
    contest.adjudicate = args.adjudicate;
    contest.clock = args.clock.map(|control| (control.time.base(), control.time.increment()));
    contest.moves_per_period = args.clock.and_then(|control| control.moves);

    let pairs: Vec<[usize; 2]> =
        (1..entrants.len()).flat_map(|second| (0..second).map(move |first| [first, second])).collect();
    let all = (args.games as u64).saturating_mul(pairs.len() as u64);
    let bar = progress::bar(Some(all), "{pos} of {len} games [{wide_bar}] {msg}, {eta} left");
    let _deferral = interrupt::defer();
    contest.stop = interrupt::stop();
    let mut results = Results { seed, tournament: Tournament::default(), faults: Vec::new() };
    for (index, [first, second]) in pairs.into_iter().enumerate().take_while(|_| !interrupt::is_caught()) {
        let pairing = Pairing { first: &entrants[first], second: &entrants[second] };
        let tables = (0..threads).map(|_| Ok([makers[first]()?, makers[second]()?]));
        let mut tables = tables.collect::<anyhow::Result<Vec<_>>>()?;
        let earlier = results.games();
        let mut written = Ok(());
        let mut faults = 0;
        contest.seed = results.seed_of(index);
        let standing = contest.play(&mut tables, |played, standing| {
            let round = earlier + played.number;
            if let Some(fault) = fault(pairing, played) {
                faults += 1;
                bar.suspend(|| diagnostics::note(format_args!("game {round}: {fault}")));
            }
            if let Some(records) = &mut records {
                written = record(args, pairing, round, played).and_then(|tree| Ok(writeln!(records, "{tree}")?));
            }
            bar.set_message(summary::with_margin(standing.score().unwrap_or(0.5), &standing.pairs));
            bar.inc(1);
            let is_settled = args.sprt.is_some_and(|test| test.verdict(&standing.pairs).is_some());
            if is_settled || written.is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        written?;
        results.tournament.add([first, second], standing);
        results.faults.push(faults);
    }
    drop(bar);
    if interrupt::is_caught() {
        diagnostics::note("interrupted: only the games that were finished count");
    }
    anyhow::ensure!(results.games() > 0, "no game was finished");
    records.map(Output::finish).transpose()?;
    Ok(results)
}
