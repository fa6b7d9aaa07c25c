//! The games that the user asked for, one at a time, for commands that take long over each.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use indicatif::ProgressBar;
use rookroll_notation::{Record, Report};
use rookroll_query::Found;

use super::records::cut;
use super::{GamesArgs, Names};
use crate::diagnostics::{self, Reporter};
use crate::input::{Input, no_such_ply};
use crate::status::Status;
use crate::{args, progress};

/// A wait for the next game gets a progress bar after this long.
const PATIENCE: Duration = Duration::from_millis(300);

/// What the thread that searches has found.
enum News {
    /// The next file, and a count of the bytes that have been read of it.
    File(String, ProgressBar),
    Game(Box<Record>),
    /// A fault in a game that has not passed.
    Fault(Report),
    NoGames,
    Failure(anyhow::Error),
}

pub(crate) struct Games {
    news: Receiver<News>,
    bytes_read: ProgressBar,
    /// What messages call the file of the last game.
    pub(crate) name: String,
    /// The last game's number in that file.
    pub(crate) number: u64,
    /// The next game and its file's name, if it has been looked at.
    ahead: Option<(Record, String)>,
    given: u64,
    names: Arc<Names>,
    reporter: Reporter,
    status: Status,
    /// Whether what can be read of a faulty game is used too.
    pub(crate) salvage: bool,
}

impl Games {
    pub(super) fn open(args: &GamesArgs) -> anyhow::Result<Self> {
        args.check_files()?;
        let (sender, news) = mpsc::sync_channel(1);
        let args = args.clone();
        let names = Arc::new(Names::default());
        let seen = names.clone();
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = search(&args, &seen, &sender) {
                let _ = sender.send(News::Failure(error));
            }
        })?;
        Ok(Self {
            news,
            bytes_read: ProgressBar::hidden(),
            name: String::new(),
            number: 0,
            ahead: None,
            given: 0,
            names,
            reporter: Reporter::default(),
            status: Status::Success,
            salvage: false,
        })
    }

    /// The next game, sound or faulty. Pass it to [`report`](Self::report) at the point where its messages belong.
    pub(crate) fn next(&mut self) -> anyhow::Result<Option<Record>> {
        self.given += 1;
        let record = match self.ahead.take() {
            Some((record, name)) => {
                self.name = name;
                Some(record)
            }
            None => self.receive()?,
        };
        self.number = record.as_ref().map_or(0, |record| record.report.number);
        Ok(record)
    }

    fn receive(&mut self) -> anyhow::Result<Option<Record>> {
        loop {
            match self.wait() {
                Some(News::File(name, bytes_read)) => {
                    self.name = name;
                    self.bytes_read = bytes_read;
                }
                Some(News::Game(record)) => return Ok(Some(*record)),
                Some(News::Fault(report)) => self.tell(&report),
                Some(News::NoGames) => diagnostics::note(format_args!("{} holds no games", self.name)),
                Some(News::Failure(error)) => return Err(error),
                None => return Ok(None),
            }
        }
    }

    fn wait(&self) -> Option<News> {
        let mut bar = None;
        loop {
            match self.news.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) if self.bytes_read.position() == 0 => {}
                Err(RecvTimeoutError::Timeout) => {
                    let bar = bar.get_or_insert_with(|| progress::reading(&self.name, self.bytes_read.length()));
                    bar.set_position(self.bytes_read.position());
                }
                news => return news.ok(),
            }
        }
    }

    /// Prints the game's warnings and fault to standard error.
    pub(crate) fn report(&mut self, record: &Record) {
        self.tell(&record.report);
    }

    fn tell(&mut self, report: &Report) {
        self.reporter.report(&self.name, report);
        if report.error.is_some() {
            self.status = Status::Faulty;
        }
    }

    /// Ends the last game after `ply` moves, as `--ply` asks. Among many games, one that is shorter stays whole.
    pub(crate) fn stop_at(&mut self, record: &mut Record, ply: Option<usize>) -> anyhow::Result<()> {
        if cut(record, ply) && self.given == 1 {
            let name = self.name.clone();
            let next = self.receive()?.ok_or_else(|| no_such_ply(ply.unwrap_or(0), record.report.plies))?;
            self.ahead = Some((next, std::mem::replace(&mut self.name, name)));
        }
        Ok(())
    }

    /// Prints what is left to say, and gives the exit status.
    pub(crate) fn finish(mut self) -> Status {
        self.reporter.finish();
        self.names.tell();
        self.status
    }
}

/// Ends with an error when nobody listens any more.
fn search(args: &GamesArgs, names: &Names, sender: &SyncSender<News>) -> anyhow::Result<()> {
    let send = |news| sender.send(news).map_err(|_| anyhow::anyhow!("no more games are wanted"));
    let search = args.search().with_faulty().bulky();
    // Without a filter the first game is the answer, and nothing is gained by reading ahead.
    let threads = if args.filter().is_empty() { 1 } else { args::threads_or_cores(None) };
    let make = |game: Found<'_>| {
        names.see(args.filter(), &game);
        Box::new(game.to_record())
    };
    for path in &args.files {
        let mut input = Input::open(path)?;
        let bytes_read = ProgressBar::with_draw_target(input.size, indicatif::ProgressDrawTarget::hidden());
        input.bytes = Box::new(bytes_read.wrap_read(input.bytes));
        send(News::File(input.name.clone(), bytes_read))?;
        let each = |report: Report, record: Option<Box<Record>>| match record {
            Some(mut record) => {
                record.report = report;
                send(News::Game(record))
            }
            None if report.error.is_some() => send(News::Fault(report)),
            None => Ok(()),
        };
        if args.read(input, &search, threads, make, each)? == 0 {
            send(News::NoGames)?;
        }
    }
    Ok(())
}
