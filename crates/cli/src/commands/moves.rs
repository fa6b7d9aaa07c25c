//! `rookroll moves`

use std::io::Write;

use rookroll_core::{Move, Position};
use rookroll_dice::Face;
use rookroll_notation::San;

use crate::args::{self, PositionArgs};
use crate::output::Output;
use crate::status::Status;

/// List the legal moves of a position, or the choices that a roll allows
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll moves
  rookroll moves --uci --fen 'r3k2r/8/8/8/8/8/8/R3K2R w KQkq -'
  rookroll moves --dice pawn --roll 3

A pass is -- (in UCI form, 0000). Nothing is printed if the die must be rolled again.")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// The face that was rolled: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king [default: the moves of all faces]
    #[arg(long, value_name = "N", requires = "dice", value_parser = args::face)]
    roll: Option<Face>,

    /// Print moves in UCI form (e2e4), not in SAN
    #[arg(long)]
    uci: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let position = args.position.position()?;
    let moves = match position.dice().zip(args.roll) {
        Some((position, face)) => position.choices(face),
        None => position.legal_moves(),
    };
    let spell = |mv: Move| if args.uci { position.uci(mv).to_string() } else { San::new(&position, mv).to_string() };
    let mut lines: Vec<String> = moves.into_iter().map(spell).collect();
    lines.sort();
    let mut out = Output::stdout();
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.finish().map(|()| Status::Success)
}
