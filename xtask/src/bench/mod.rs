//! Benchmarks: Criterion's, and comparisons with other libraries in one run.

mod archives;
mod comparisons;
mod pgn;
mod python;
mod race;
mod review;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use crate::cargo::{cargo, run};
use comparisons::Bench;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to measure [default: all that the other options allow]
    parts: Vec<Part>,
    /// PGN files, repeated to make the input of `pgn` and `archives`. The other parts take their positions from them too
    #[arg(long, num_args = 1.., value_name = "FILE")]
    games: Vec<PathBuf>,
    /// Annotated games, for a row of `pgn`
    #[arg(long, num_args = 1.., value_name = "FILE")]
    annotated: Vec<PathBuf>,
    /// Games of Chess960, for a row of `pgn`
    #[arg(long, num_args = 1.., value_name = "FILE")]
    chess960: Vec<PathBuf>,
    /// How large each input of `pgn` and `archives` is
    #[arg(long, default_value_t = 100)]
    megabytes: usize,
    /// The folder of a second Dice Chess program, for `dice`
    #[arg(long, value_name = "FOLDER")]
    referee: Option<PathBuf>,
    /// An older build of `rookroll`, for `review`
    #[arg(long, value_name = "PROGRAM")]
    older: Option<PathBuf>,
    /// How many times each rival runs, in turn. The median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// Perft against shakmaty, cozy-chess, gigachess and chess, and on two threads
    Perft,
    /// Moves, FEN and SAN, called from a crate outside the workspace
    Library,
    /// A visitor, trees and `rookroll check` against pgn-reader with shakmaty
    Pgn,
    /// The Python package against python-chess and two native ones. Needs Python, 3.13 for bulletchess
    Python,
    /// `rookroll find` and `export` against pgn-reader, pgn-extract and zstd, and on two threads
    Archives,
    /// A chess review against an older build's
    Review,
    /// Dice perft against the referee
    Dice,
    /// The program's start against an empty program's
    Start,
    /// Criterion's benchmarks of our own crates
    Criterion,
}

pub(crate) fn measure(args: &Args) -> Result<()> {
    let possible = Part::value_variants().iter().filter(|part| match part {
        Part::Dice => args.referee.is_some(),
        Part::Review => args.older.is_some(),
        _ => true,
    });
    let parts: Vec<Part> = if args.parts.is_empty() { possible.copied().collect() } else { args.parts.clone() };
    let bench = Bench::new(args);
    parts.into_iter().try_for_each(|part| match part {
        Part::Perft => bench.perft(),
        Part::Library => bench.library(),
        Part::Pgn => bench.pgn(),
        Part::Python => bench.python(),
        Part::Archives => bench.archives(),
        Part::Review => bench.review(),
        Part::Dice => bench.dice(),
        Part::Start => bench.start(),
        Part::Criterion => run(&mut cargo("bench --package xtask --bench libraries")),
    })
}
