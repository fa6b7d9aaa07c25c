//! `rookroll export`

use std::io::{self, Write};
use std::path::PathBuf;

use rookroll_notation::GameTree;

use crate::diagnostics;
use crate::input::GamesArgs;
use crate::output::Output;
use crate::status::Status;

/// Write games in another form; faulty games are reported and left out
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll export typed.txt --to pgn -o clean.pgn
  rookroll export games.pgn --to json
  rookroll export games.pgn --to fen --game 3 --ply 20")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    /// The form to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,

    /// Stop after so many moves of the main line, each side's counted apart
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// The file to write, which is replaced only when it is complete [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The standard's export format
    Pgn,
    /// The whole tree, one game a line; every command reads it back
    Json,
    /// The last position, one game a line
    Fen,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut games = args.games.open()?;
    let mut out = Output::beside(&args.games.file, args.output.as_deref())?;
    let mut written = false;
    while let Some(mut record) = games.next()? {
        games.report(&record);
        if record.report.error.is_none() {
            games.stop_at(&mut record, args.ply)?;
            write(&mut out, &record.tree, args.to)?;
            out.flush_terminal()?;
            written = true;
        }
    }
    let status = games.finish();
    match &args.output {
        // An older file is worth more than an empty one.
        Some(path) if !written && (status != Status::Success || path.is_file()) => {
            diagnostics::note(format_args!("there is no game to write, so {} is left as it was", path.display()));
        }
        _ => out.finish()?,
    }
    Ok(status)
}

fn write(out: &mut Output, tree: &GameTree, format: Format) -> io::Result<()> {
    match format {
        Format::Pgn => writeln!(out, "{tree}"),
        Format::Json => tree.write_json(out),
        Format::Fen => writeln!(out, "{}", tree[tree.end()].position()),
    }
}
