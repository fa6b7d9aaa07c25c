//! The Python package against python-chess, bulletchess and rust-pgn-reader-python-binding.

use std::fs;

use anyhow::Result;

use super::comparisons::Bench;
use super::race::{Rival, race};
use crate::cargo::{output, target};
use crate::python::Environment;

/// The bytes of PGN for python-chess, which needs seconds for them, and for the others.
const SMALL: usize = 2_000_000;
const LARGE: usize = 40_000_000;

impl Bench<'_> {
    pub(super) fn python(&self) -> Result<()> {
        let environment = Environment::new("python-bench", "bench/requirements.txt")?;
        environment.install_package("--release")?;
        let games = self.games()?;
        let path = target().join("python-bench/games.pgn");
        let has_bulletchess = output(environment.command().args(["-c", "import bulletchess"])).is_ok();

        println!("From Python, in millions of moves a second:");
        for (title, job, names) in [
            ("list, push, pop", "moves", ["rookroll", "python-chess"]),
            ("list, push, pop", "moves", ["rookroll", "bulletchess"]),
            ("read_games, one reader", "games", ["rookroll", "python-chess"]),
            ("read_table, one thread", "table", ["rookroll", "python-chess"]),
            ("read_table, one thread", "table", ["rookroll", "rust-pgn-reader"]),
            ("read_table, all cores", "table", ["all", "one"]),
        ] {
            if names[1] == "bulletchess" && !has_bulletchess {
                println!(
                    "  SKIPPED: bulletchess needs Python 3.13; name one in PYTHON, and remove target/python-bench"
                );
                continue;
            }
            let bytes = if names[1] == "python-chess" { SMALL } else { LARGE };
            fs::write(&path, games.repeat(bytes.div_ceil(games.len())))?;
            let rivals = names.map(|name| {
                let mut command = environment.command();
                command.args(["bench/rivals.py", job, name]).arg(&path);
                Rival { name, command }
            });
            race(title, self.args.rounds, rivals)?;
        }
        Ok(fs::remove_file(&path)?)
    }
}
