//! `rookroll moves`

use std::io::Write;

use anyhow::{Context, ensure};
use rookroll_core::{Move, Position};
use rookroll_dice::{Dice, DiceChess, DiceError};
use rookroll_notation::{AnyPosition, San};

use crate::args::PositionArgs;
use crate::output::Output;
use crate::status::Status;

/// List the legal moves of a position, or the choices that a roll allows
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll moves
  rookroll moves --uci --fen 'r3k2r/8/8/8/8/8/8/R3K2R w KQkq -'
  rookroll moves --dice pawn --roll 3
  rookroll moves --dice three --roll 1,2,3 --turns

A pass is -- (in UCI form, 0000). Nothing is printed if the die must be rolled again.
With three dice, a FEN whose seventh field holds the unspent dice needs no --roll.")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// The roll, such as 4 or 1,2,3: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king [default: the moves of all rolls]
    #[arg(long, value_name = "N", requires = "dice")]
    roll: Option<Dice>,

    /// Print each whole turn, with its moves joined by commas
    #[arg(long)]
    turns: bool,

    /// Print moves in UCI form (e2e4), not in SAN
    #[arg(long)]
    uci: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut position = args.position.position()?;
    if let Some((dice, roll)) = position.dice().zip(args.roll) {
        let Some(rolled) = rolled(dice, roll)? else { return Ok(Status::Success) };
        position = rolled.into();
    }
    ensure!(
        !position.needs_roll(),
        "with three dice the roll decides which moves are legal; add one, as in --roll 1,2,3"
    );
    let mut lines: Vec<String> = match position.dice().filter(|_| args.turns) {
        Some(dice) => dice.turns().iter().map(|turn| spell(position, turn, args.uci)).collect(),
        None => position.legal_moves().iter().map(|&mv| spell(position, &[mv], args.uci)).collect(),
    };
    lines.sort();
    let mut out = Output::stdout();
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.finish().map(|()| Status::Success)
}

/// The position after the roll, or `None` if that leaves nothing to choose from.
fn rolled(position: &DiceChess, roll: Dice) -> anyhow::Result<Option<DiceChess>> {
    if position.is_within_turn() {
        let unspent = position.unspent();
        ensure!(
            unspent == roll,
            "the FEN has the unspent dice {unspent}, and --roll says {roll}; leave one of them out"
        );
        return Ok(Some(*position));
    }
    match position.with_dice(roll) {
        Err(DiceError::GameOver | DiceError::MustRollAgain { .. }) => Ok(None),
        rolled => rolled.map(Some).context("--roll is wrong"),
    }
}

/// Moves that follow one another, joined by commas.
fn spell(mut position: AnyPosition, moves: &[Move], in_uci: bool) -> String {
    let mut words = Vec::new();
    for &mv in moves {
        words.push(if in_uci { position.uci(mv).to_string() } else { San::new(&position, mv).to_string() });
        position.play_unchecked(mv);
    }
    words.join(",")
}
