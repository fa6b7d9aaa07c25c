//! `rookroll import`

use std::io::Write;

use rookroll_library::{IMPORTED, Imported, Incoming};

use crate::output::Output;
use crate::select::{GamesArgs, Scan, ThreadsArg};
use crate::source::Source;
use crate::status::Status;
use crate::words::count;
use crate::{data, safe_text};

/// Keep games in your library, each only once
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll import club.pgn --into Club
  rookroll import twic*.zip --player Carlsen
  rookroll import lichess:YOURNAME

The games are then the FILE library:, or library:NAME for one collection. A copy with more moves, a result, more
tags or more notes updates the game that is kept.")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    /// The collection to put them in, which is made if need be [default: Imported]
    #[arg(long, value_name = "NAME")]
    into: Option<String>,

    /// Also keep each faulty game up to its fault, with the rest of its text in a comment
    #[arg(long)]
    salvage: bool,

    /// Print the numbers as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    threads: ThreadsArg,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    // Whoever has read games from `library:NAME` will write it here too.
    let into = args.into.as_deref().map(|name| name.strip_prefix("library:").unwrap_or(name));
    let into = into.filter(|name| !name.is_empty());
    let scan = Scan::new(&args.games, Incoming::prepare(args.games.search().with_faulty()), args.threads)?;
    let mut library = data::open()?;
    let mut faulty = 0;
    // The games before a file that cannot be read are kept too.
    let (mut imported, status) = library.import_from(into, args.threads.count(), |intake| {
        scan.all(
            |game| (args.salvage || game.report().error.is_none()).then(|| Incoming::of(&game)),
            |_, _, game| {
                match game {
                    Some(game) => intake.add(game)?,
                    None => faulty += 1,
                }
                Ok(())
            },
        )
    })?;
    let status = status?;
    let new_here = imported.added;
    if into.is_none() {
        count_fetched(&args.games, &mut imported);
    }

    let mut out = Output::stdout();
    if args.json {
        imported.skipped += faulty;
        out.json_line(&imported)?;
    } else {
        let name = safe_text::line(into.unwrap_or(IMPORTED));
        let place =
            if new_here > 0 && new_here == imported.added { format!(" to library:{name}") } else { String::new() };
        let faulty = if faulty > 0 { format!(", {faulty} faulty (--salvage keeps those)") } else { String::new() };
        let Imported { added, updated, skipped, .. } = imported;
        writeln!(out, "{} added{place}, {updated} updated, {skipped} already kept{faulty}", count(added, "game"))?;
    }
    out.finish()?;
    Ok(status)
}

/// An account's games were kept as they were fetched, so the import has found them all there.
fn count_fetched(games: &GamesArgs, imported: &mut Imported) {
    let accounts = games.files.iter().filter_map(|path| Source::of(path)?.account());
    for tally in accounts.flat_map(|account| data::fetched(&account)) {
        imported.added += tally.added;
        imported.updated += tally.updated;
        imported.skipped = imported.skipped.saturating_sub(tally.added + tally.updated);
    }
}
