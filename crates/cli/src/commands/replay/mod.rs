//! `rookroll replay`

mod json;
mod text;

use std::io::Write;

use crate::output::Output;
use crate::select::GamesArgs;
use crate::status::Status;
use crate::tui::look::LookArgs;
use crate::viewer;

/// Go through recorded games: in a viewer on a terminal, and otherwise as text
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll replay game.pgn
  rookroll replay games.pgn --game 3 --ply 20
  rookroll replay games.pgn.zst --json")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    /// Go to the position after so many moves, each side's counted apart
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// Print a JSON object for each game
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    look: LookArgs,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let can_be_viewed = args.games.is_one_whole_file() && !args.games.is_typed_in();
    if let Some(look) = args.look.full_screen().filter(|_| !args.json && can_be_viewed) {
        return viewer::show_file(&args.games, args.ply, look);
    }
    let mut games = args.games.open()?;
    let (mut out, mut first) = (Output::stdout(), true);
    while let Some(mut record) = games.next()? {
        games.stop_at(&mut record, args.ply)?;
        if args.json {
            json::write(&mut out, &record)?;
        } else {
            out.write_all(if std::mem::take(&mut first) { b"" } else { b"\n" })?;
            text::write(&mut out, &record)?;
        }
        out.flush_terminal()?;
        games.report(&record);
    }
    out.finish()?;
    Ok(games.finish())
}
