//! `rookroll perft`

use std::io::Write;

use anyhow::{Context, ensure};
use rookroll_core::Position;
use rookroll_core::perft::Options;

use crate::args::{self, PositionArgs};
use crate::output::Output;
use crate::status::Status;

/// Count the sequences of moves of a given length, to test and time the move generator
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll perft 6
  rookroll perft 4 --dice reroll --divide
  rookroll perft 7 --threads 2 --hash 256 --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -'")]
pub(crate) struct Args {
    /// How many turns
    #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
    depth: u32,

    #[command(flatten)]
    position: PositionArgs,

    /// Also print the count under each first move
    #[arg(long)]
    divide: bool,

    /// How many threads count
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = args::threads)]
    threads: usize,

    /// The size of a hash table in MiB, up to 65536, or 0 for none
    #[arg(long, value_name = "MB", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=65_536))]
    hash: u32,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let position = args.position.position()?;
    let mut out = Output::stdout();
    let mut options = Options::default();
    options.threads = args.threads;
    options.hash_mib = args.hash as usize;
    let total = if args.depth == 0 || (options == Options::default() && !args.divide) {
        position.perft(args.depth).into()
    } else {
        let counts = position.divide(args.depth, options).context("there is no memory for the hash table")?;
        let total = counts.iter().map(|&(_, count)| count).fold(0, u128::saturating_add);
        ensure!(total < u128::MAX, "the count does not fit in 128 bits; give a lower depth");
        if args.divide {
            let mut lines: Vec<String> =
                counts.iter().map(|&(mv, count)| format!("{}: {count}", position.uci(mv))).collect();
            lines.sort();
            lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        total
    };
    writeln!(out, "{total}")?;
    out.finish().map(|()| Status::Success)
}
