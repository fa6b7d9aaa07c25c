//! `rookroll practice`

mod command;
mod lines;
mod screen;
mod sources;

use std::io::IsTerminal;

use anyhow::bail;
use rookroll_query::Header;
use rookroll_session::practice::{Exercise, Lesson, Practice};

use self::sources::Sources;
use crate::diagnostics;
use crate::input::is_standard_stream;
use crate::status::Status;
use crate::tui::look::LookArgs;

/// Solve the positions of a puzzle file or a study, the lines of a repertoire, or your own mistakes from reviewed games
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll practice puzzles.pgn
  rookroll practice repertoire.pgn --color black
  rookroll analyze games.pgn --pgn reviewed.pgn
  rookroll practice reviewed.pgn --player Anna

In a puzzle any move that is as good counts, and in a repertoire only its own.
What you fail comes back at the end.")]
pub(crate) struct Args {
    #[command(flatten)]
    sources: Sources,

    #[command(flatten)]
    look: LookArgs,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let look = args.look.full_screen().filter(|_| std::io::stdin().is_terminal());
    if args.sources.games.files.iter().any(|path| is_standard_stream(path)) && look.is_none() {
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
        Some(look) => screen::run(&mut practice, events, look, args.sources.games.read.letters)?,
        None => lines::run(&mut practice, events, args.sources.games.read.letters)?,
    }
    if practice.positions_set() == 0 {
        diagnostics::note("no position had one clearly best move");
    }
    Ok(status)
}

fn read(args: &Args) -> anyhow::Result<(Vec<Exercise>, Status)> {
    let mut games = args.sources.games.open()?;
    let filter = args.sources.games.filter();
    let mut lesson = Lesson::new(args.sources.color);
    while let Some(mut record) = games.next()? {
        // A warning would quote the solution.
        record.report.warnings.clear();
        games.report(&record);
        let Ok(tree) = record.into_tree() else { continue };
        lesson.add(&tree, filter.side_of_player(&Header::from(&tree.tags)));
        if lesson.len() > Lesson::MOST_POSITIONS {
            break;
        }
    }
    let exercises = lesson.finish();
    if exercises.len() == Lesson::MOST_POSITIONS {
        diagnostics::note(format_args!("only the first {} positions are set; --games picks others", exercises.len()));
    }
    Ok((exercises, games.finish()))
}
