//! The PGN reader against pgn-reader with shakmaty.

use std::fs;

use anyhow::Result;

use super::comparisons::{Bench, joined, rival};
use super::race::{race, speed_alone};
use crate::cargo::{self, release_program};

impl Bench<'_> {
    pub(super) fn pgn(&self) -> Result<()> {
        let program = release_program()?;
        let main_lines = self.peers()?;
        let ours = self.plain("pgn_ours")?;
        let peer = self.tuned("pgn_peer")?;
        let rounds = self.args.rounds;
        let path = self.write_repeated(&self.games()?)?;
        let file = &*path.to_string_lossy();
        let read = |work| rival("rookroll", &ours, [work, file]);
        let visit = |title, work| race(title, rounds, [read(work), rival("pgn-reader", &peer, [file])]);

        println!("Playing every move of {} MB of PGN, in millions of plies a second:", self.args.megabytes);
        visit("visitor", "visit")?;
        let threads = |name, count| rival(name, &ours, ["threads", file, count]);
        race("  on two threads", rounds, [threads("two", "2"), threads("one", "1")])?;
        visit("trees", "trees")?;
        let check = |name, threads| rival(name, &program, ["check", "--json", "--threads", threads, file]);
        race("check", rounds, [check("rookroll", "1"), rival("pgn-reader", &main_lines, ["pgn", file])])?;
        race("  on two threads", rounds, [check("two", "2"), check("one", "1")])?;

        for (title, paths) in [("visitor, Chess960", &self.args.chess960), ("visitor, annotated", &self.args.annotated)]
        {
            if !paths.is_empty() {
                self.write_repeated(&joined(paths)?)?;
                visit(title, "visit")?;
                race("  on two threads", rounds, [threads("two", "2"), threads("one", "1")])?;
            }
        }
        self.write_repeated(&joined(&[cargo::root().join("tests/cases/dice/games.pgn")])?)?;
        speed_alone("visitor, Dice Chess", rounds, read("visit"))?;
        Ok(fs::remove_file(&path)?)
    }
}
