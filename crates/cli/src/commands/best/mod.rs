//! `rookroll best`

mod dice;
mod lines;
mod roll;

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use rookroll_ai::{ChessEngine, Limits};
use rookroll_core::{Game, Move, Position};
use rookroll_dice::{Dice, Rule};
use rookroll_notation::AnyPosition;
use rookroll_session::engine::TableVerdict;
use serde_json::{Value, json};

use crate::args::{self, LimitArgs, PositionArgs};
use crate::output::Output;
use crate::outside::{self, EngineArgs};
use crate::status::Status;
use crate::tables::SyzygyArg;
use crate::{typed_moves, typed_turns};

/// Find the best move in a position
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll best --fen '2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -' --lines 3
  rookroll best --engine uci:stockfish --depth 20
  rookroll best --dice --moves '1. e4 f5 2. Qh5' --lines 2
  rookroll best --dice pass --roll 1 --depth 4 --json
  rookroll best --dice --roll 1 --only 'e4 h4' --rollout
  rookroll best --dice three --roll 1,2,3 --only 'e4,Nf3,Bc4 Nc3'

Without a limit it thinks for up to a second. A score is the mover's expected points, a draw counting a half.")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Play these moves first, such as 'e4 f5 Qh5'
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    moves: Option<String>,

    /// The roll, such as 4 or 1,2,3: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king [default: a table of all]
    #[arg(long, value_name = "ROLL", requires = "dice")]
    roll: Option<Dice>,

    /// Compare only these moves, such as 'e4 h4'; with three dice, turns or their beginnings, such as 'e4,Nf3 Nc3'
    #[arg(long, value_name = "MOVES")]
    only: Option<String>,

    #[command(flatten)]
    limit: LimitArgs,

    /// Show this many of the best moves; without a roll, for each [default: 1, or 3 with --rollout]
    #[arg(long, value_name = "N", value_parser = args::positive)]
    lines: Option<usize>,

    /// Dice Chess: play each of those moves out so many times, on the same dice and with the luck taken out
    /// [default: 2000]
    #[arg(long, value_name = "GAMES", requires = "dice", num_args = 0..=1, default_missing_value = "2000")]
    #[arg(value_parser = clap::value_parser!(u32).range(2..), conflicts_with = "engine")]
    rollout: Option<u32>,

    /// Fix the rollout's dice [default: 0]
    #[arg(long, value_name = "N", requires = "rollout")]
    seed: Option<u64>,

    /// Threads for a chess search [default: 1] or a rollout [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::threads)]
    threads: Option<usize>,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    syzygy: SyzygyArg,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What the command prints, for people and for programs.
struct Answer {
    text: String,
    object: Value,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let start = args.position.position()?;
    let (start, moves) = args.played(start).context("--moves is wrong")?;
    let position = moves.iter().fold(start, |position, &mv| position.after_unchecked(mv));
    let outside = args.engine.settings();
    let is_single = args.threads.is_none_or(|threads| threads == 1);
    ensure!(outside.is_none() || is_single, "give an outside engine --engine-option Threads=N");
    let tablebase = args.syzygy.open()?;
    let verdict = match (&tablebase, position.chess()) {
        (Some(tablebase), Some(position)) => TableVerdict::of(tablebase, position)?,
        (Some(_), None) => bail!("--syzygy is for chess, not Dice Chess"),
        (None, _) => None,
    };
    let mut answer = match (position.outcome(), start.chess(), start.dice()) {
        (_, Some(&start), _) if !position.legal_moves().is_empty() => {
            let game = Game::from_moves(start, moves)?;
            let limits = args.limits(args.only_moves(&position).context("--only is wrong")?);
            let report = match &outside {
                Some(settings) => {
                    let report = outside::start(settings)?.search(&game, None, &limits, |_| {});
                    report.map_err(|error| outside::failure(settings, error))?
                }
                None => {
                    let mut engine = ChessEngine::new();
                    engine.set_threads(args.threads.unwrap_or(1));
                    engine.set_tablebase(tablebase);
                    engine.search(&game, &limits, |_| {})
                }
            };
            lines::describe(&position, &report)
        }
        (None, _, Some(&start)) => roll::answer(args, &Game::from_moves(start, moves)?, outside.as_ref())?,
        (Some(outcome), ..) => {
            let score = outcome.points(position.turn());
            let mut object = json!({"uci": null, "san": null, "score": score, "ending": outcome.reason.name()});
            if position.dice().is_some() && args.roll.is_none() {
                object["faces"] = json!([]);
            }
            Answer { text: format!("The game is over. {outcome}.\n"), object }
        }
        (None, ..) => bail!("there is no engine for this game"),
    };
    if let Some(verdict) = verdict {
        answer.text += &format!("Tables: {}.\n", verdict.text);
        answer.object["wdl"] = verdict.wdl.into();
        answer.object["dtz"] = verdict.dtz.into();
    }
    let mut out = Output::stdout();
    if args.json { out.json_line(&answer.object) } else { out.write_all(answer.text.as_bytes()) }?;
    out.finish().map(|()| Status::Success)
}

impl Args {
    /// A start and the moves after it, by `--moves`. With three dice they are played already, as they lack their rolls.
    fn played(&self, start: AnyPosition) -> anyhow::Result<(AnyPosition, Vec<Move>)> {
        let text = self.moves.as_deref().unwrap_or_default();
        match start.dice().filter(|start| start.rule() == Rule::Three) {
            Some(start) => Ok((typed_turns::replay(start, text)?.into(), Vec::new())),
            None => Ok((start, typed_moves::line(&start, text)?)),
        }
    }

    /// For a search among these moves, or with none among all.
    fn limits(&self, moves: Vec<Move>) -> Limits {
        // A rollout repeats only if the choice of its moves does.
        let is_rollout = self.rollout.is_some();
        let usual = if is_rollout { Limits::nodes(300_000) } else { Limits::time(Duration::from_secs(1)) };
        let mut limits = self.limit.limits().unwrap_or(usual);
        let usual_lines = if is_rollout { 3 } else { 1 };
        limits.lines = self.lines.unwrap_or(if moves.is_empty() { usual_lines } else { moves.len() });
        limits.moves = moves;
        limits
    }

    fn only_moves(&self, position: &AnyPosition) -> anyhow::Result<Vec<Move>> {
        let Some(text) = &self.only else { return Ok(Vec::new()) };
        let moves = typed_moves::choices(position, text)?;
        ensure!(!moves.is_empty(), "it names no move");
        Ok(moves)
    }
}
