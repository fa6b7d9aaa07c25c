//! What is compared with what.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use rookroll_dice::Rule;
use rookroll_notation::{Reader, Variant};

use super::Args;
use super::race::{Rival, median, print_geometric_mean, race};
use crate::cargo::{self, cargo, output, release_program, run};

/// A name, a FEN, and the depths for chess and for Dice Chess.
const POSITIONS: [(&str, &str, &str, &str); 4] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "6", "5"),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", "5", "5"),
    ("rook ending", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", "7", "6"),
    ("middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", "5", "5"),
];
/// The last knows no SAN.
const PEERS: [&str; 4] = ["shakmaty", "cozy-chess", "gigachess", "chess"];
const SAMPLES: usize = 5_000;

pub(super) struct Bench<'a> {
    pub(super) args: &'a Args,
    pub(super) folder: PathBuf,
}

pub(super) fn rival<S: AsRef<OsStr>>(
    name: &'static str,
    program: &Path,
    arguments: impl IntoIterator<Item = S>,
) -> Rival {
    let mut command = Command::new(program);
    command.args(arguments);
    Rival { name, command }
}

pub(super) fn joined(paths: &[PathBuf]) -> Result<Vec<u8>> {
    let mut games = Vec::new();
    for path in paths {
        games.extend(fs::read(path).with_context(|| format!("cannot read {}", path.display()))?);
        games.extend(b"\n\n");
    }
    Ok(games)
}

impl<'a> Bench<'a> {
    pub(super) fn new(args: &'a Args) -> Self {
        Self { args, folder: cargo::target().join("peers") }
    }

    fn build(&self, words: &str) -> Command {
        let mut command = cargo(&format!("build --quiet --manifest-path xtask/peers/Cargo.toml {words} --target-dir"));
        command.arg(&self.folder);
        command
    }

    /// The other libraries, with link-time optimisation and for this CPU.
    pub(super) fn peers(&self) -> Result<PathBuf> {
        self.tuned("peers")
    }

    /// A program of the other libraries.
    pub(super) fn tuned(&self, name: &str) -> Result<PathBuf> {
        #[cfg(target_arch = "x86_64")]
        let features = if is_x86_feature_detected!("bmi2") { "peers,pext" } else { "peers" };
        #[cfg(not(target_arch = "x86_64"))]
        let features = "peers";
        run(self
            .build(&format!("--profile peers --bin {name} --features {features}"))
            .env("RUSTFLAGS", "-C target-cpu=native"))?;
        Ok(self.folder.join("peers").join(name))
    }

    /// A program of that package, with Cargo's default release profile and no flags.
    pub(super) fn plain(&self, name: &str) -> Result<PathBuf> {
        run(self.build(&format!("--release --bin {name} --features ours")).env_remove("RUSTFLAGS"))?;
        Ok(self.folder.join("release").join(name))
    }

    pub(super) fn perft(&self) -> Result<()> {
        let program = release_program()?;
        let peers = self.peers()?;
        println!("Perft, in millions of nodes a second (ours as a whole process):");
        let ratios = POSITIONS.into_iter().map(|(name, fen, depth, _)| {
            let ours = rival("rookroll", &program, ["perft", depth, "--fen", fen]);
            race(
                name,
                self.args.rounds,
                [ours].into_iter().chain(PEERS.map(|peer| rival(peer, &peers, [peer, "perft", depth, fen]))),
            )
        });
        print_geometric_mean(&ratios.collect::<Result<Vec<_>>>()?);
        let threads = |name, count| rival(name, &program, ["perft", "7", "--threads", count]);
        race("two threads, start", self.args.rounds, [threads("two", "2"), threads("one", "1")]).map(drop)
    }

    pub(super) fn library(&self) -> Result<()> {
        let ours = self.plain("ours")?;
        let peers = self.peers()?;
        let samples = self.write_samples()?;
        println!("As a library, in millions a second (nodes, moves, FENs, moves, and bytes of SAN):");
        let samples = samples.to_string_lossy();
        for (title, work, peer_count) in [
            ("perft, Kiwipete", &["perft", POSITIONS[1].2, POSITIONS[1].1][..], 4),
            ("list moves, play each", &["play", &samples], 4),
            ("parse FEN", &["fen", &samples], 4),
            ("parse SAN", &["parse-san", &samples], 3),
            ("write SAN", &["write-san", &samples], 3),
        ] {
            let entry = |name: &'static str, program: &Path| rival(name, program, [name].iter().chain(work));
            let peers = PEERS.into_iter().take(peer_count).map(|peer| entry(peer, &peers));
            race(title, self.args.rounds, [entry("rookroll", &ours)].into_iter().chain(peers))?;
        }
        Ok(())
    }

    pub(super) fn dice(&self) -> Result<()> {
        let referee = cargo::referee_program(self.args.referee.as_deref().context("this part needs --referee")?)?;
        let program = release_program()?;
        let mut ratios = Vec::new();
        println!("Dice perft, in millions of nodes a second:");
        for (name, fen, _, depth) in POSITIONS {
            for rule in Rule::ONE_DIE.map(Rule::name) {
                // Without passes or substitutes, the start has too few nodes at that depth to time.
                let depth = if name == "start" && rule != "pawn" { "6" } else { depth };
                let ours = rival("rookroll", &program, ["perft", depth, "--dice", rule, "--fen", fen]);
                ratios.push(race(
                    &format!("{name}, {rule}"),
                    self.args.rounds,
                    [ours, rival("referee", &referee, ["perft", rule, depth, fen])],
                )?);
            }
        }
        print_geometric_mean(&ratios);
        Ok(())
    }

    pub(super) fn start(&self) -> Result<()> {
        let programs = [release_program()?, self.plain("empty")?];
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..60 * usize::from(self.args.rounds) {
            for (program, times) in programs.iter().zip(&mut times) {
                let start = Instant::now();
                output(Command::new(program).arg("moves"))?;
                times.push(start.elapsed().as_secs_f64() * 1e3);
            }
        }
        let [ours, empty] = times.map(median);
        println!("Start-up: `rookroll moves` takes {ours:.2} ms, and an empty Rust program {empty:.2} ms");
        Ok(())
    }

    /// The files of `--games`, or else that of the sample games.
    pub(super) fn game_files(&self) -> Vec<PathBuf> {
        let samples = cargo::root().join("tests/samples/classics.pgn");
        if self.args.games.is_empty() { vec![samples] } else { self.args.games.clone() }
    }

    /// Those files, joined.
    pub(super) fn games(&self) -> Result<Vec<u8>> {
        joined(&self.game_files())
    }

    /// Writes these games over and over, to the size that was asked for.
    pub(super) fn write_repeated(&self, games: &[u8]) -> Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        let path = self.folder.join("games.pgn");
        fs::write(&path, games.repeat((self.args.megabytes * 1_000_000).div_ceil(games.len())))?;
        Ok(path)
    }

    /// Writes positions from all over the games, each with the move that was played.
    fn write_samples(&self) -> Result<PathBuf> {
        let games = self.games()?;
        let mut lines = Vec::new();
        for record in Reader::new(&games[..])? {
            let tree = record?.into_tree()?;
            let line = |id| Some(format!("{}\t{}\n", tree.before(id)?, tree.san(id)?));
            lines.extend(tree.main_line().filter(|_| tree.start().variant() == Variant::Chess).filter_map(line));
        }
        ensure!(!lines.is_empty(), "the files hold no moves of chess");
        let path = self.folder.join("samples.tsv");
        fs::write(&path, (0..SAMPLES).map(|index| lines[index * lines.len() / SAMPLES].as_str()).collect::<String>())?;
        Ok(path)
    }
}
