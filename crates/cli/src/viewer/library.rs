//! The games of some files: they are listed in the background, and read whole only when they are opened.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use rookroll_notation::{Decoded, Record};
use rookroll_query::{Found, Search};

use super::rows::{Place, Row, Rows};
use super::source::Source;
use crate::args;
use crate::input::{Input, cannot_read};
use crate::select::GamesArgs;

/// The list stops here, at some 700 MB of memory.
const MOST_GAMES: usize = 5_000_000;

/// How long the first screen waits for more games than it needs, or for any.
const FIRST_SCREEN: Duration = Duration::from_millis(200);

/// A file that can be read again and again.
#[derive(Clone)]
pub(super) struct Volume {
    pub(super) name: String,
    source: Source,
}

impl Volume {
    pub(super) fn input_from(&self, offset: u64) -> Input {
        let mut source = self.source.clone();
        source.offset = offset;
        Input { name: self.name.clone(), size: None, bytes: Box::new(source) }
    }
}

pub(crate) struct Library {
    /// The command's own, but for `--game`.
    pub(super) args: GamesArgs,
    pub(super) volumes: Vec<Volume>,
    pub(super) rows: Rows,
    /// Why the list ends before the files do.
    pub(super) trouble: Option<anyhow::Error>,
    /// The rest of the rows, while there may be more.
    coming: Option<Receiver<anyhow::Result<Row>>>,
}

impl Library {
    /// A library without files, for the caller to fill.
    pub(crate) fn new(args: &GamesArgs) -> Self {
        let mut args = args.clone();
        args.game = None;
        Self { args, volumes: Vec::new(), rows: Rows::default(), trouble: None, coming: None }
    }

    /// Gives the file's index, and its bytes, which must be read before any of its games is opened.
    pub(crate) fn add_file(&mut self, path: &Path) -> anyhow::Result<(u32, Input)> {
        let mut input = Input::open(path)?;
        let source = match input.size {
            Some(_) => Source::new(File::open(path).with_context(|| cannot_read(&input.name))?),
            None => Source::spool(&mut input.bytes).with_context(|| cannot_read(&input.name))?,
        };
        self.volumes.push(Volume { name: input.name.clone(), source });
        Ok((self.volumes.len() as u32 - 1, input))
    }

    pub(crate) fn add(&mut self, row: Row) {
        self.rows.push(&row);
    }

    /// Lists the games that pass the filters, and waits until it is known whether there are several. In one file
    /// without filters, `--game` is only where to begin, and is waited for too.
    pub(super) fn open(args: &GamesArgs) -> anyhow::Result<Self> {
        let mut library = Self::new(args);
        let inputs = args.files.iter().map(|path| library.add_file(path)).collect::<anyhow::Result<Vec<_>>>()?;
        let listed = if args.is_one_whole_file() { library.args.clone() } else { args.clone() };
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = list(&listed, inputs, &sender) {
                let _ = sender.send(Err(error));
            }
        })?;
        library.coming = Some(receiver);
        let needed = args.game.filter(|_| args.is_one_whole_file()).unwrap_or(0).max(2);
        let start = Instant::now();
        let is_filtered = !args.filter().is_empty();
        while library.is_growing() && (start.elapsed() < FIRST_SCREEN || (library.len() < needed && !is_filtered)) {
            std::thread::sleep(Duration::from_millis(2));
            library.poll();
        }
        match library.trouble.take_if(|_| library.rows.len() < needed) {
            Some(error) => Err(error),
            None => Ok(library),
        }
    }

    /// What the list is called.
    pub(super) fn name(&self) -> String {
        match &self.volumes[..] {
            [first, others @ ..] if !others.is_empty() => format!("{} and {} more", first.name, others.len()),
            volumes => volumes.iter().map(|volume| volume.name.as_str()).collect(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn is_growing(&self) -> bool {
        self.coming.is_some()
    }

    /// Takes in the games that have been found, and says whether anything changed.
    pub(super) fn poll(&mut self) -> bool {
        let mut changed = false;
        while let Some(coming) = &self.coming {
            match coming.try_recv() {
                Ok(Ok(row)) => self.rows.push(&row),
                Ok(Err(trouble)) => self.trouble = Some(trouble),
                Err(mpsc::TryRecvError::Empty) => break,
                Err(mpsc::TryRecvError::Disconnected) => self.coming = None,
            }
            changed = true;
        }
        changed
    }

    /// The work of reading one game. An archive is unpacked again up to it, which can take a while.
    pub(super) fn loader(&self, index: usize) -> impl FnOnce() -> anyhow::Result<Record> + Send + use<> {
        let place = self.rows.place(index);
        let volume = self.volumes[place.file as usize].clone();
        let args = self.args.clone();
        move || match load_in_place(&args, &volume, place) {
            Some(record) => Ok(record),
            None => {
                let record = args.reader(volume.input_from(0))?.nth(place.number as usize - 1);
                record
                    .context("the game is no longer there")
                    .and_then(|read| Ok(read?))
                    .context(cannot_read(&volume.name))
            }
        }
    }
}

/// A sound game of a plain file. Only a reader that has come from the start knows the line of a fault.
fn load_in_place(args: &GamesArgs, volume: &Volume, place: Place) -> Option<Record> {
    args.read.decode(volume.source.clone()).ok().filter(Decoded::is_verbatim)?;
    let mut record = args.reader(volume.input_from(place.offset)).ok()?.next()?.ok()?;
    record.report.number = place.number;
    Some(record).filter(|record| record.report.error.is_none() && record.report.span == (0..place.length.into()))
}

fn list(args: &GamesArgs, inputs: Vec<(u32, Input)>, sender: &Sender<anyhow::Result<Row>>) -> anyhow::Result<()> {
    let search: Search = args.search().with_faulty().skimming();
    let row = |game: Found<'_>| Row::of(&game);
    let mut listed = 0;
    for (file, input) in inputs {
        args.read(input, &search, args::threads_or_cores(None), row, |report, row| {
            let Some(row) = row else { return Ok(()) };
            listed += 1;
            ensure!(listed <= MOST_GAMES, "the list stops here; --games {}.. lists the rest", report.number);
            sender.send(Ok(row.placed(file, &report))).map_err(|_| anyhow!("the list is closed"))
        })?;
    }
    Ok(())
}
