//! Games that are in no file. However the program ends, they are printed, or filed if printing reaches nobody.

use std::env;
use std::io::Write;

use rookroll_notation::GameTree;

use crate::output::Output;
use crate::store::Store;
use crate::{diagnostics, interrupt, status};

const FILE_NAME: &str = "rookroll-unsaved.pgn";

pub(crate) struct Unsaved(interrupt::Rescue<Vec<GameTree>>);

impl Unsaved {
    pub(crate) fn new() -> Self {
        Self(interrupt::Rescue::new(Vec::new(), |games| {
            hand_over(&games)?;
            interrupt::exit()
        }))
    }

    /// Holds these games, in place of any before, for when a signal comes.
    pub(crate) fn keep(&self, games: impl IntoIterator<Item = GameTree>) {
        self.0.with(|kept| *kept = games.into_iter().collect());
    }

    pub(crate) fn finish(self) -> anyhow::Result<()> {
        self.0.with(|games| hand_over(&std::mem::take(games)))
    }
}

fn hand_over(games: &[GameTree]) -> anyhow::Result<()> {
    let mut out = Output::stdout();
    let written = games.iter().try_for_each(|game| writeln!(out, "\n{game}"));
    match written.map_err(anyhow::Error::from).and_then(|()| out.finish()) {
        // Whoever closes a pipe has seen enough.
        Err(error) if interrupt::is_caught() || !status::is_closed_pipe(&error) => games.iter().try_for_each(file),
        printed => printed,
    }
}

fn file(game: &GameTree) -> anyhow::Result<()> {
    let save_in = |folder: std::path::PathBuf| {
        let path = folder.join(FILE_NAME);
        Store::at_end_of(&path).save(game).map(|_| path)
    };
    let path = save_in(".".into()).or_else(|error| env::home_dir().map_or(Err(error), save_in))?;
    diagnostics::note(format_args!("the unsaved game is in {}", path.display()));
    Ok(())
}
