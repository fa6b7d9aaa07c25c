//! `rookroll library`

use std::io::Write;

use anyhow::{Context, bail};
use rookroll_library::Library;
use serde_json::json;

use crate::output::Output;
use crate::status::Status;
use crate::words::count;
use crate::{args, data, diagnostics, safe_text};

/// List, rename and delete the collections of your library
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll library
  rookroll library rename Imported 'Club 2024'
  rookroll library delete Played --game 3
  rookroll replay library:Played
  rookroll export library: --to pgn -o backup.pgn")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Option<Action>,

    /// List the collections as JSON, one a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// List the collections, as the command does by itself
    List,
    /// Give a collection another name
    Rename { old: String, new: String },
    /// Delete a collection with its games and their notes; a game that is also in another collection stays there
    Delete {
        name: String,
        /// Delete only this game of it, counting from 1; the game leaves all collections
        #[arg(long, value_name = "N", value_parser = args::positive)]
        game: Option<usize>,
    },
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut out = Output::stdout();
    match (data::open_existing()?, &args.action) {
        (None, None | Some(Action::List)) => say_empty()?,
        (None, _) => bail!("the library in {} holds no games", data::folder()?.display()),
        (Some(library), None | Some(Action::List)) => list(&library, args.json, &mut out)?,
        (Some(mut library), Some(Action::Rename { old, new })) => library.rename_collection(bare(old), bare(new))?,
        (Some(mut library), Some(Action::Delete { name, game })) => {
            let outcome = library.transaction(|library| match *game {
                Some(number) => delete_game(library, bare(name), number),
                None => delete_collection(library, bare(name)),
            })?;
            diagnostics::note(outcome);
        }
    }
    out.finish()?;
    Ok(Status::Success)
}

/// A collection may be named as it is where a file goes.
fn bare(name: &str) -> &str {
    name.strip_prefix("library:").unwrap_or(name)
}

fn say_empty() -> anyhow::Result<()> {
    let folder = data::folder()?;
    diagnostics::note(format_args!(
        "the library in {} holds no games; `rookroll import FILE` keeps games",
        folder.display()
    ));
    Ok(())
}

fn list(library: &Library, is_json: bool, out: &mut Output) -> anyhow::Result<()> {
    let collections = library.collections()?;
    if collections.is_empty() {
        return say_empty();
    }
    for collection in collections {
        if is_json {
            out.json_line(&json!({ "name": collection.name, "games": collection.games }))?;
        } else {
            writeln!(out, "{:>8}  {}", collection.games, safe_text::line(&collection.name))?;
        }
    }
    if !is_json {
        writeln!(out, "{:>8}  in all, in {}", library.count(None)?, safe_text::line(library.place()))?;
    }
    Ok(())
}

/// Says what is gone and what stays.
fn delete_collection(library: &mut Library, name: &str) -> anyhow::Result<String> {
    let held = library.count(Some(name))?;
    let deleted = library.delete_collection(name)?;
    let mut outcome = format!("deleted the collection {}", safe_text::line(name));
    if deleted > 0 {
        outcome += &format!(" with {}", count(deleted, "game"));
    }
    if held > deleted {
        outcome += &format!("; other collections keep {} of it", count(held - deleted, "game"));
    }
    Ok(outcome)
}

/// Says what is gone.
fn delete_game(library: &mut Library, name: &str, number: usize) -> anyhow::Result<String> {
    let ids = library.ids(Some(name).filter(|name| !name.is_empty()))?;
    let id = ids.get(number - 1).with_context(|| format!("there is no game {number} among {}", ids.len()))?;
    library.delete(*id)?;
    Ok("deleted 1 game".to_owned())
}
