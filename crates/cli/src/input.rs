//! Opening a file of games, and picking games and moves from it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use rookroll_dice::Rule;
use rookroll_notation::{GameResult, GameTree, Reader, Record};

use crate::args::{self, DiceArg};
use crate::diagnostics::{self, Reporter};
use crate::status::Status;

/// A file or standard input, open and not yet read.
pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    /// Its size in bytes, if it is a regular file.
    pub(crate) size: Option<u64>,
    pub(crate) bytes: Box<dyn Read + Send>,
}

impl Input {
    pub(crate) fn open(path: &Path) -> anyhow::Result<Self> {
        crate::output::refuse_as_input(path)?;
        if is_standard_stream(path) {
            if io::stdin().is_terminal() {
                diagnostics::note("reading games from the keyboard; end with Ctrl-D");
            }
            return Ok(Self { name: "<stdin>".to_owned(), size: None, bytes: Box::new(io::stdin()) });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| cannot_read(&name))?;
        let size = file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        Ok(Self { name, size, bytes: Box::new(file) })
    }

    pub(crate) fn reader(self, rule: Option<Rule>) -> anyhow::Result<Reader<'static>> {
        Ok(Reader::new(self.bytes).with_context(|| cannot_read(&self.name))?.dice(rule))
    }
}

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) fn cannot_read(name: &str) -> String {
    format!("cannot read {name}")
}

pub(crate) fn no_such_game(name: &str, number: usize, games: u64) -> anyhow::Error {
    anyhow!("there is no game {number}: {name} has {}", crate::words::count(games, "game"))
}

pub(crate) fn no_such_ply(ply: usize, plies: usize) -> anyhow::Error {
    anyhow!("there is no ply {ply}: the game ends at ply {plies}")
}

/// `FILE`, `--game` and `--dice`
#[derive(Debug, clap::Args)]
pub(crate) struct GamesArgs {
    /// PGN or JSON, plain or compressed (.zst, .gz, .bz2); - is standard input
    pub(crate) file: PathBuf,

    /// Only this game of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = args::positive)]
    pub(crate) game: Option<usize>,

    #[command(flatten)]
    pub(crate) dice: DiceArg,
}

impl GamesArgs {
    pub(crate) fn open(&self) -> anyhow::Result<Games> {
        let input = Input::open(&self.file)?;
        let name = input.name.clone();
        Ok(Games {
            reader: input.reader(self.dice.rule)?,
            name,
            only: self.game,
            reporter: Reporter::default(),
            faulty: false,
        })
    }
}

/// The games that the user asked for.
pub(crate) struct Games {
    reader: Reader<'static>,
    /// What messages call the file.
    pub(crate) name: String,
    only: Option<usize>,
    reporter: Reporter,
    faulty: bool,
}

impl Games {
    /// The next game, sound or faulty. Pass it to [`report`](Self::report) at the point where its messages belong.
    pub(crate) fn next(&mut self) -> anyhow::Result<Option<Record>> {
        let record = match self.only {
            None => self.reader.next(),
            Some(number) if self.reader.games_read() == 0 => self.reader.nth(number - 1),
            Some(_) => return Ok(None),
        };
        match (record.transpose().with_context(|| cannot_read(&self.name))?, self.only) {
            (None, Some(number)) => Err(no_such_game(&self.name, number, self.reader.games_read())),
            (record, _) => Ok(record),
        }
    }

    /// Prints the game's warnings and fault to standard error.
    pub(crate) fn report(&mut self, record: &Record) {
        self.reporter.report(&self.name, &record.report);
        self.faulty |= record.report.error.is_some();
    }

    /// Ends a game after `ply` moves, as `--ply` asks. Among many games, one that is shorter stays whole.
    pub(crate) fn stop_at(&mut self, record: &mut Record, ply: Option<usize>) -> anyhow::Result<()> {
        let Some(ply) = ply else { return Ok(()) };
        let Some(id) = record.tree.at_ply(ply) else {
            let alone = self.only.is_some() || (record.report.number == 1 && self.reader.is_at_end());
            if alone && record.report.error.is_none() {
                return Err(no_such_ply(ply, record.report.plies));
            }
            return Ok(());
        };
        cut_after(&mut record.tree, id);
        Ok(())
    }

    /// Prints what is left to say, and gives the exit status.
    pub(crate) fn finish(mut self) -> Status {
        self.reporter.finish();
        if self.reader.games_read() == 0 {
            diagnostics::note(format_args!("{} holds no games", self.name));
        }
        if self.faulty { Status::Faulty } else { Status::Success }
    }
}

fn cut_after(tree: &mut GameTree, id: rookroll_notation::NodeId) {
    if tree[id].next().is_some() {
        tree.set_result(GameResult::Unknown);
        tree.tags.remove("PlyCount");
        tree.delete_after(id);
    }
}
