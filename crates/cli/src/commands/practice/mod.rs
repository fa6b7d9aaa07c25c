//! `rookroll practice`

mod command;
mod lines;
mod screen;

use std::io::IsTerminal;

use anyhow::bail;
use rookroll_query::Header;
use rookroll_session::practice::{Exercise, Practice};

use crate::diagnostics;
use crate::input::is_standard_stream;
use crate::select::GamesArgs;
use crate::status::Status;
use crate::tui::look::LookArgs;

/// One run sets no more positions than this.
const MOST_POSITIONS: usize = 5_000;

/// Solve the positions of a puzzle file or a study, or your own mistakes from reviewed games
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll practice puzzles.pgn
  rookroll analyze games.pgn --pgn reviewed.pgn
  rookroll practice reviewed.pgn --player Anna

Any move that is as good as the solution counts. What you fail comes back at the end.")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    #[command(flatten)]
    look: LookArgs,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let look = args.look.full_screen().filter(|_| std::io::stdin().is_terminal());
    if args.games.files.iter().any(|path| is_standard_stream(path)) && look.is_none() {
        bail!("practice reads your moves from standard input, so the positions have to be in a file");
    }
    let (exercises, status) = read(args)?;
    if exercises.is_empty() {
        diagnostics::note(
            "there is nothing to practise: no puzzle, and no move marked ? or ??; \
             to find the mistakes in games, run rookroll analyze FILE --pgn OUT",
        );
        return Ok(status);
    }
    let (mut practice, events) = Practice::start(exercises);
    match look {
        Some(look) => screen::run(&mut practice, events, look)?,
        None => lines::run(&mut practice, events)?,
    }
    if practice.positions_set() == 0 {
        diagnostics::note("no position had one clearly best move");
    }
    Ok(status)
}

fn read(args: &Args) -> anyhow::Result<(Vec<Exercise>, Status)> {
    let mut games = args.games.open()?;
    let filter = args.games.filter();
    let mut exercises = Vec::new();
    // They are set only if there is nothing else, as a study may open with a game that is just a preface.
    let mut opening_lines = Vec::new();
    while let Some(mut record) = games.next()? {
        // A warning would quote the solution.
        record.report.warnings.clear();
        games.report(&record);
        let Ok(tree) = record.into_tree() else { continue };
        exercises.extend(Exercise::all_in(&tree, filter.side_of_player(&Header::from(&tree.tags))));
        if exercises.is_empty() && opening_lines.len() < MOST_POSITIONS {
            opening_lines.extend(Exercise::opening_line(&tree));
        }
        if exercises.len() > MOST_POSITIONS {
            exercises.truncate(MOST_POSITIONS);
            diagnostics::note(format_args!("only the first {MOST_POSITIONS} positions are set; --games picks others"));
            break;
        }
    }
    Ok((if exercises.is_empty() { opening_lines } else { exercises }, games.finish()))
}
