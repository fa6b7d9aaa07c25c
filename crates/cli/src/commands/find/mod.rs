//! `rookroll find`

mod split;
mod spool;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use rookroll_query::{Fingerprint, Found, Seen, Sighting};

use self::split::{Folder, Split};
use self::spool::Spool;
use crate::output::Output;
use crate::select::{GamesArgs, Scan, ThreadsArg};
use crate::status::Status;
use crate::words::count;
use crate::{args, diagnostics};

const CANNOT_SPOOL: &str = "cannot keep the games in a temporary file";

/// Pick games out of any files, and write them as they stood
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll find lichess.pgn.zst --player DrNykterstein -o mine.pgn
  rookroll find twic*.pgn --material KRPvKR --elo 2500.. --count
  rookroll find old.pgn new.pgn --unique -o merged.pgn
  rookroll find lichess.pgn.zst --speed rapid --sample 1000 --seed 1
  rookroll find club.pgn --split-by Event -o events")]
pub(crate) struct Args {
    #[command(flatten)]
    games: GamesArgs,

    /// Write each game once, in its most complete copy
    #[arg(long)]
    unique: bool,

    /// Keep only so many of the matches, drawn at random and written in their order
    #[arg(long, value_name = "N", value_parser = args::positive)]
    sample: Option<usize>,

    /// The seed of the sample [default: a new one, which is shown]
    #[arg(long, value_name = "N", requires = "sample")]
    seed: Option<u64>,

    /// Print only the number of matches
    #[arg(long, conflicts_with_all = ["split_by", "split_every"])]
    count: bool,

    /// Write a file for each value of this tag, into the folder that -o names
    #[arg(long, value_name = "TAG", requires = "output", conflicts_with = "split_every")]
    split_by: Option<String>,

    /// Write files of so many games, into the folder that -o names
    #[arg(long, value_name = "N", requires = "output", value_parser = args::positive)]
    split_every: Option<usize>,

    /// The file to write, which is replaced only when it is complete; .gz, .zst and .bz2 are compressed
    /// [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadsArg,
}

/// A game that has passed.
#[derive(Default)]
struct Match {
    pgn: String,
    /// The value of the tag that `--split-by` names.
    group: String,
}

enum Destination {
    File(Box<Output>),
    Folder(Folder),
}

impl Destination {
    fn open(args: &Args) -> anyhow::Result<Self> {
        let split = args.split_every.map(Split::Every).or(args.split_by.clone().map(Split::ByTag));
        let format = if args.count { "txt" } else { "pgn" };
        Ok(match split.zip(args.output.as_deref()) {
            Some((split, path)) => Self::Folder(Folder::open(path, split)?),
            None => Self::File(Box::new(Output::create(args.output.as_deref(), format, &args.games.files)?)),
        })
    }

    fn write(&mut self, game: &Match) -> anyhow::Result<()> {
        match self {
            Self::File(out) => Ok(out.write_all(game.pgn.as_bytes()).and_then(|()| out.flush_terminal())?),
            Self::Folder(folder) => folder.write(game),
        }
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let search = args.games.search();
    let search = if args.unique { search } else { search.only_tags(args.split_by.as_deref()) };
    let mut scan = Scan::new(&args.games, search, args.threads)?;
    if !args.count && args.output.is_none() {
        scan = scan.printing();
    }
    let mut destination = Destination::open(args)?;
    let must_wait = !args.count && (args.unique || args.sample.is_some());
    let mut spool = must_wait.then(|| Spool::new(args.sample, args.seed)).transpose().context(CANNOT_SPOOL)?;
    let mut seen = Seen::new();
    let mut matches = 0;
    let make = |game: Found<'_>| (args.keep(&game), args.unique.then(|| Fingerprint::of(&game)));
    let status = scan.all(make, |_, _, (game, fingerprint)| {
        let sighting = fingerprint.map(|fingerprint| seen.insert(fingerprint));
        matches += u64::from(matches!(sighting, None | Some(Sighting::New)));
        match &mut spool {
            Some(spool) => spool.offer(&game, sighting).context(CANNOT_SPOOL),
            None if args.count => Ok(()),
            None => destination.write(&game),
        }
    })?;
    if let Some(spool) = spool {
        spool.finish(|game| destination.write(game))?;
    }
    finish(args, destination, args.sample.map_or(matches, |size| matches.min(size as u64)))?;
    Ok(status)
}

fn finish(args: &Args, destination: Destination, games: u64) -> anyhow::Result<()> {
    match (destination, &args.output) {
        (Destination::Folder(folder), _) => folder.finish(),
        (Destination::File(mut out), _) if args.count => {
            writeln!(out, "{games}")?;
            out.finish()
        }
        // An older file is worth more than an empty one.
        (Destination::File(_), Some(path)) if games == 0 && path.is_file() => {
            diagnostics::note(format_args!("no game matches, so {} is left as it was", path.display()));
            Ok(())
        }
        (Destination::File(out), path) => {
            let is_watched =
                out.is_terminal() || (path.is_some() && std::io::IsTerminal::is_terminal(&std::io::stderr()));
            out.finish()?;
            if is_watched {
                diagnostics::note(format_args!("{} found", count(games, "game")));
            }
            Ok(())
        }
    }
}

impl Args {
    fn keep(&self, game: &Found<'_>) -> Match {
        if self.count {
            return Match::default();
        }
        let group = self.split_by.as_ref().and_then(|tag| game.header().known(tag));
        Match { pgn: game.to_pgn_block(), group: group.unwrap_or_default().to_owned() }
    }
}
