//! `rookroll replay`

mod json;

use std::io::{self, Write};

use anyhow::ensure;
use rookroll_notation::{GameTree, Record, Report};
use rookroll_render::transcript;
use rookroll_session::engine::Thinker;

use super::play;
use crate::args::PositionArgs;
use crate::output::Output;
use crate::outside::EngineArgs;
use crate::select::{GamesArgs, ThreadsArg};
use crate::status::Status;
use crate::tables::SyzygyArg;
use crate::tui::look::{Look, LookArgs};
use crate::{viewer, words};

/// Go through recorded games: on an analysis board on a terminal, and otherwise as text
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll replay game.pgn
  rookroll replay games.pgn --game 3 --ply 20
  rookroll replay 2024.pgn 2025.pgn --player anna --result loss
  rookroll replay games.pgn.zst --json
  rookroll replay --dice reroll

Without a FILE it opens a fresh board.")]
#[command(mut_arg("files", |files| files.required(false)))]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    /// Go to the position after so many moves, each side's counted apart
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// Open a fresh board at this position
    #[arg(long, value_name = "FEN", conflicts_with = "files")]
    fen: Option<String>,

    /// Make the fresh board Chess960
    #[arg(long, conflicts_with = "files")]
    chess960: bool,

    /// Print a JSON object for each game
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    syzygy: SyzygyArg,

    #[command(flatten)]
    look: LookArgs,

    #[command(flatten)]
    threads: ThreadsArg,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let look = args.look.full_screen().filter(|_| !args.json && !args.games.is_typed_in());
    if args.games.files.is_empty() {
        return show_position(args, look).map(|()| Status::Success);
    }
    if let Some(look) = look {
        return viewer::show_file(&args.games, args.ply, args.thinker()?, look, play::play_on);
    }
    let mut out = Output::stdout();
    let mut is_first = true;
    let render = |record, bytes: &mut Vec<u8>| args.render(&record, bytes);
    let status = args.games.render_all(args.ply, args.threads, render, |file, report, rendered| {
        if !std::mem::take(&mut is_first) && !args.json {
            writeln!(out)?;
        }
        args.write(&mut out, args.games.name_among_several(file), report, rendered)?;
        out.flush_terminal()
    })?;
    out.finish().map(|()| status)
}

impl Args {
    /// All that can be said of a game before its number is known.
    fn render(&self, record: &Record, bytes: &mut Vec<u8>) -> io::Result<()> {
        if !self.json {
            *bytes = transcript(record).into_bytes();
        } else if record.report.error.is_none() {
            *bytes = record.main_line_json().into_bytes();
        }
        Ok(())
    }

    fn write(&self, out: &mut Output, file: Option<&str>, report: &Report, rendered: &[u8]) -> io::Result<()> {
        if self.json {
            return json::write(out, file, report, rendered);
        }
        write!(out, "{}: ", words::game(report.number, file))?;
        out.write_all(rendered)
    }

    fn thinker(&self) -> anyhow::Result<Thinker> {
        match self.engine.settings() {
            Some(settings) => crate::thinking::outside(&settings, &Default::default()),
            None => Ok(Thinker::default().with_tablebase(self.syzygy.open()?)),
        }
    }
}

/// A fresh board, or else the position as a game without moves.
fn show_position(args: &Args, look: Option<Look>) -> anyhow::Result<()> {
    let has_selection = args.games.game.is_some() || args.ply.is_some() || !args.games.filter().is_empty();
    ensure!(!has_selection, "--game, --ply and filters need a FILE");
    let position = PositionArgs { fen: args.fen.clone(), dice: args.games.dice, chess960: args.chess960 }.position()?;
    let tree = GameTree::new(position);
    if let Some(look) = look {
        return viewer::show_game(tree, args.thinker()?, look, play::play_on);
    }
    ensure!(args.fen.is_some(), "name a FILE, or - for standard input; only a terminal can show a fresh board");
    let mut record = Record::new(tree, Report::default());
    record.report.number = 1;
    let mut out = Output::stdout();
    let mut rendered = Vec::new();
    args.render(&record, &mut rendered)?;
    args.write(&mut out, None, &record.report, &rendered)?;
    out.finish()
}
