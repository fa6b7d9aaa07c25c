//! `rookroll find` and `export` against merely playing the games, against pgn-extract, and against unpacking alone.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::comparisons::{Bench, rival};
use super::race::{Rival, race_by_time};
use crate::cargo::{output, release_program, run};

const NAJDORF: &str = "rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w KQkq - 0 6";

/// One search, as we and pgn-extract are asked for it.
struct Question {
    title: &'static str,
    filter: [&'static str; 2],
    /// pgn-extract's flag, and the contents of the file that it names.
    criteria: (&'static str, &'static str),
}

const QUESTIONS: [Question; 4] = [
    Question {
        title: "position",
        filter: ["--position", NAJDORF],
        criteria: ("-t", "FEN \"rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w KQkq - 0 6\"\n"),
    },
    Question {
        title: "pattern",
        filter: ["--pattern", "8/8/8/3N4/8/8/8/8"],
        criteria: ("-t", "FENPattern \"*/*/*/???N????/*/*/*/*\"\n"),
    },
    Question { title: "material", filter: ["--material", "KRPvKR"], criteria: ("-y", "0 r1p1 r1\n") },
    Question {
        title: "tags",
        filter: ["--elo", "2600.."],
        criteria: ("-t", "WhiteElo >= \"2600\"\nBlackElo >= \"2600\"\n"),
    },
];

/// What is timed against the peer and on two threads, beside the searches.
const EXPORTS: [(&str, &[&str]); 2] = [("PGN", &["--to", "pgn"]), ("Parquet", &["--to", "parquet", "--rows", "moves"])];

impl Bench<'_> {
    pub(super) fn archives(&self) -> Result<()> {
        let program = release_program()?;
        let peers = self.peers()?;
        let rounds = self.args.rounds;
        let path = self.write_repeated(&self.games()?)?;
        let file = &*path.to_string_lossy();
        let find = |name, file: &str, [flag, value]: [&str; 2], threads: &str| {
            rival(name, &program, ["find", file, flag, value, "--threads", threads])
        };

        println!("Searching and exporting {} MB of PGN, in seconds:", self.args.megabytes);
        for Question { title, filter, .. } in QUESTIONS {
            race_by_time(
                title,
                rounds,
                [find("rookroll", file, filter, "1"), rival("pgn-reader", &peers, ["pgn", file])],
            )?;
        }
        let [_, pattern, material, tags] = QUESTIONS.map(|question| question.filter);
        for (title, filter) in [("pattern, two threads", pattern), ("material, two threads", material)] {
            race_by_time(title, rounds, [find("two", file, filter, "2"), find("one", file, filter, "1")])?;
        }
        for (title, format) in EXPORTS {
            let export =
                |name, threads| rival(name, &program, [&["export", file, "--threads", threads], format].concat());
            let peer = rival("pgn-reader", &peers, ["pgn", file]);
            race_by_time(&format!("export to {title}"), rounds, [export("rookroll", "1"), peer])?;
            race_by_time(&format!("{title}, two threads"), rounds, [export("two", "2"), export("one", "1")])?;
        }

        if is_installed("zstd") {
            let packed = format!("{file}.zst");
            // A small window, or it would merely copy the repeated games, far faster than it unpacks a real archive.
            run(Command::new("zstd").args(["--quiet", "--force", "--zstd=wlog=19", file, "-o", &packed]))?;
            let unpack = rival("zstd -dc", Path::new("zstd"), ["-dc", &packed]);
            race_by_time("tags in a .zst", rounds, [find("rookroll", &packed, tags, "2"), unpack])?;
            fs::remove_file(packed)?;
        }
        if is_installed("pgn-extract") {
            for Question { title, filter, criteria } in QUESTIONS {
                // It takes far too long for several rounds.
                race_by_time(title, 1, [find("rookroll", file, filter, "1"), self.pgn_extract(file, criteria)?])?;
            }
        }
        Ok(fs::remove_file(&path)?)
    }

    fn pgn_extract(&self, file: &str, (flag, criteria): (&str, &str)) -> Result<Rival> {
        let path = self.folder.join("criteria.txt");
        fs::write(&path, criteria)?;
        Ok(rival(
            "pgn-extract",
            Path::new("pgn-extract"),
            ["--quiet", "-s", &format!("{flag}{}", path.display()), file],
        ))
    }
}

fn is_installed(program: &str) -> bool {
    let is_there = output(Command::new(program).arg("--version")).is_ok();
    if !is_there {
        println!("  SKIPPED: {program} is not on the path");
    }
    is_there
}
