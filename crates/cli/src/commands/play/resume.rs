//! Choosing the game of a file to go on with.

use std::path::Path;

use anyhow::Context;
use rookroll_notation::Record;
use rookroll_session::termination::Ending;

use super::Args;
use crate::select::GamesArgs;

/// How likely a game is to be the one that is meant. Among equals, the last in the file is.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    /// Text that is no game.
    Junk,
    Finished,
    /// `--save` writes a game before its first move.
    Unbegun,
    Unfinished,
}

fn likelihood(record: &Record) -> Likelihood {
    let tree = &record.tree;
    if record.report.error.is_some() && record.report.plies == 0 {
        Likelihood::Junk
    } else if Ending::of(tree).is_some() {
        Likelihood::Finished
    } else if tree.main_moves().all(|mv| mv.is_pass()) {
        Likelihood::Unbegun
    } else {
        Likelihood::Unfinished
    }
}

pub(super) fn choose(path: &Path, args: &Args) -> anyhow::Result<Record> {
    let mut selection = GamesArgs::of_file(path, args.game, args.dice.rule);
    selection.read = args.read;
    let mut games = selection.open()?;
    let mut chosen: Option<Record> = None;
    while let Some(record) = games.next()? {
        if chosen.as_ref().is_none_or(|chosen| likelihood(&record) >= likelihood(chosen)) {
            chosen = Some(record);
        }
    }
    chosen.with_context(|| format!("{} holds no game to resume", path.display()))
}
