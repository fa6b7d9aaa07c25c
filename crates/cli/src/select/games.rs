//! The games that the user asked for, one at a time.

use std::path::{Path, PathBuf};

use anyhow::Context;
use rookroll_notation::{GameResult, GameTree, NodeId, Reader, Record};

use super::GamesArgs;
use crate::diagnostics::{self, Reporter};
use crate::input::{Input, cannot_read, no_such_game, no_such_ply};
use crate::status::Status;

pub(crate) struct Games {
    args: GamesArgs,
    reader: Reader<'static>,
    /// What messages call the file of the last game.
    pub(crate) name: String,
    later_files: std::vec::IntoIter<PathBuf>,
    reporter: Reporter,
    faulty: bool,
    /// Whether what can be read of a faulty game is used too.
    pub(crate) salvage: bool,
}

fn open(args: &GamesArgs, path: &Path) -> anyhow::Result<(String, Reader<'static>)> {
    let input = Input::open(path)?;
    Ok((input.name.clone(), input.reader(args.dice.rule, args.read)?))
}

impl Games {
    pub(super) fn open(args: &GamesArgs) -> anyhow::Result<Self> {
        let mut later_files = args.files.clone().into_iter();
        let (name, reader) = open(args, &later_files.next().context("name a file of games")?)?;
        Ok(Self {
            args: args.clone(),
            reader,
            name,
            later_files,
            reporter: Reporter::default(),
            faulty: false,
            salvage: false,
        })
    }

    /// The next game, sound or faulty. Pass it to [`report`](Self::report) at the point where its messages belong.
    pub(crate) fn next(&mut self) -> anyhow::Result<Option<Record>> {
        loop {
            while let Some(record) = self.next_of_file()? {
                if record.report.error.is_some() || self.args.filter().matches(&record.tree, record.report.number) {
                    return Ok(Some(record));
                }
            }
            let Some(path) = self.later_files.next() else { return Ok(None) };
            (self.name, self.reader) = open(&self.args, &path)?;
        }
    }

    fn next_of_file(&mut self) -> anyhow::Result<Option<Record>> {
        let record = match self.args.game {
            None => self.reader.next(),
            Some(number) if self.reader.games_read() == 0 => self.reader.nth(number - 1),
            Some(_) => return Ok(None),
        };
        match (record.transpose().with_context(|| cannot_read(&self.name))?, self.args.game) {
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
            let alone = self.args.game.is_some() || (record.report.number == 1 && self.reader.is_at_end());
            if alone && self.args.files.len() == 1 && record.report.error.is_none() {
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

fn cut_after(tree: &mut GameTree, id: NodeId) {
    if tree[id].next().is_some() {
        tree.set_result(GameResult::Unknown);
        tree.tags.remove("PlyCount");
        tree.tags.remove("Termination");
        tree.delete_after(id);
    }
}
