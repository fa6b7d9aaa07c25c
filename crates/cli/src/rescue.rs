//! Games that are in no file. However the program ends, they are printed, or filed if printing reaches nobody.

use std::env;
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use rookroll_notation::GameTree;

use crate::output::Output;
use crate::store::Store;
use crate::{diagnostics, interrupt, status};

const FILE_NAME: &str = "rookroll-unsaved.pgn";

/// A game can be played from an analysis board, or the other way round. On a signal, the last holder ends the program.
static HOLDERS: AtomicUsize = AtomicUsize::new(0);

pub(crate) struct Unsaved(interrupt::Rescue<Vec<GameTree>>);

impl Unsaved {
    pub(crate) fn new() -> Self {
        HOLDERS.fetch_add(1, SeqCst);
        Self(interrupt::Rescue::new(Vec::new(), |games| {
            let handed = hand_over(&games);
            if HOLDERS.fetch_sub(1, SeqCst) == 1 && handed.is_ok() {
                interrupt::exit()
            }
            handed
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

impl Drop for Unsaved {
    fn drop(&mut self) {
        HOLDERS.fetch_sub(1, SeqCst);
    }
}

fn hand_over(games: &[GameTree]) -> anyhow::Result<()> {
    if interrupt::is_console_closing() {
        return games.iter().try_for_each(file);
    }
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
