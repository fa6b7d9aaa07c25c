//! Putting a command's files through a search, on every core, with progress and messages.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use rookroll_notation::Report;
use rookroll_query::{Found, Search};

use super::{GamesArgs, Names};
use crate::args;
use crate::diagnostics::{self, Reporter};
use crate::input::{Input, cannot_read, no_such_game};
use crate::status::Status;

/// `--threads`
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct ThreadsArg {
    /// How many threads read the games [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::threads)]
    threads: Option<usize>,
}

impl ThreadsArg {
    pub(crate) fn count(self) -> usize {
        args::threads_or_cores(self.threads)
    }
}

/// Tells the input's errors from those of the command's own work.
enum Failure {
    Input(io::Error),
    Work(anyhow::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Input(error)
    }
}

impl GamesArgs {
    /// [`Search::run`] over one input, which prints nothing. Gives the number of games that were read.
    pub(crate) fn read<T: Send + 'static>(
        &self,
        input: Input,
        search: &Search,
        threads: usize,
        make: impl Fn(Found<'_>) -> T + Sync,
        mut each: impl FnMut(Report, Option<T>) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<u64> {
        let name = input.name.clone();
        let read =
            search.run(self.reader(input)?, threads, make, |report, made| each(report, made).map_err(Failure::Work));
        match (read, self.game) {
            (Err(Failure::Input(error)), _) => Err(anyhow::Error::new(error).context(cannot_read(&name))),
            (Err(Failure::Work(error)), _) => Err(error),
            (Ok(games), Some(number)) if games < number as u64 && self.filter().games().contains(&(number as u64)) => {
                Err(no_such_game(&name, number, games))
            }
            (Ok(games), _) => Ok(games),
        }
    }
}

/// A search through the files of a command.
pub(crate) struct Scan<'a> {
    args: &'a GamesArgs,
    search: Search,
    threads: usize,
    /// Whether the command writes to the terminal as it goes, where the progress bar must make room.
    shares_terminal: bool,
    names: Arc<Names>,
    reporter: Reporter,
    status: Status,
}

impl<'a> Scan<'a> {
    /// Fails at once if a file is missing.
    pub(crate) fn new(args: &'a GamesArgs, search: Search, threads: ThreadsArg) -> anyhow::Result<Self> {
        args.check_files()?;
        Ok(Self {
            args,
            search: search.quiet(),
            threads: threads.count(),
            shares_terminal: false,
            names: Arc::default(),
            reporter: Reporter::default(),
            status: Status::Success,
        })
    }

    /// Says that `each` writes to standard output.
    pub(crate) fn printing(self) -> Self {
        Self { shares_terminal: io::stdout().is_terminal(), ..self }
    }

    /// The names that fit the player, as they are found.
    pub(crate) fn names(&self) -> Arc<Names> {
        self.names.clone()
    }

    /// Makes a value of each game that passes, and gives it to `each` in order, with the name of its file.
    pub(crate) fn all<T: Send + 'static>(
        mut self,
        make: impl Fn(Found<'_>) -> T + Sync,
        mut each: impl FnMut(&str, &Report, T) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<Status> {
        for path in &self.args.files {
            self.file(Input::open(path)?, &make, &mut each)?;
        }
        Ok(self.finish())
    }

    /// As [`all`](Self::all), for one input.
    pub(crate) fn file<T: Send + 'static>(
        &mut self,
        mut input: Input,
        make: impl Fn(Found<'_>) -> T + Sync,
        mut each: impl FnMut(&str, &Report, T) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let name = input.name.clone();
        let progress = input.watch();
        let make = |game: Found<'_>| {
            self.names.see(self.args.filter(), &game);
            make(game)
        };
        let games = self.args.read(input, &self.search, self.threads, make, |report, made| {
            match made {
                Some(made) if self.shares_terminal => progress.suspend(|| each(&name, &report, made))?,
                Some(made) => each(&name, &report, made)?,
                None => {}
            }
            if report.is_remarkable() {
                self.reporter.report_within(&name, &report, |print| progress.suspend(print));
                self.status = self.status.max(if report.error.is_some() { Status::Faulty } else { Status::Success });
            }
            Ok(())
        });
        progress.finish_and_clear();
        if games? == 0 {
            diagnostics::note(format_args!("{name} holds no games"));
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
