//! A chess review at the default effort, against an older build of the program.

use std::path::Path;

use anyhow::{Context, Result};

use super::comparisons::{Bench, rival};
use super::race::race_by_time;
use crate::cargo::{emptied, release_program};

/// Those of each file that are reviewed.
const GAMES: &str = "1..3";

impl Bench<'_> {
    pub(super) fn review(&self) -> Result<()> {
        let older = self.args.older.as_deref().context("this part needs --older")?;
        let program = release_program()?;
        // A library could hold the reviews already.
        let data = emptied(self.folder.join("data"))?;
        let files = self.game_files();
        let analyze = |name, program: &Path| {
            let mut rival = rival(name, program, ["analyze", "--json", "--threads", "1", "--games", GAMES]);
            rival.command.args(&files).env("ROOKROLL_DATA", &data);
            rival
        };
        println!("Reviewing games {GAMES} of each file, in seconds:");
        // Each run is long enough to need few rounds.
        race_by_time("review", self.args.rounds.min(2), [analyze("rookroll", &program), analyze("older", older)])
    }
}
