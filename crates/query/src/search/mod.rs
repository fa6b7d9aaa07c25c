//! Putting the games of a file through a filter.

mod found;
mod main_line;
mod remarks;
mod scanner;

use std::any::Any;
use std::io;
use std::ops::ControlFlow;

use rookroll_core::Position;
use rookroll_notation::{Reader, Report};

pub use found::{Found, Ply};
pub(crate) use main_line::{after, positions, roll_number};
pub(crate) use remarks::Reading;
use scanner::{Made, Make, Scanner};

use crate::Filter;

/// A [`Filter`], and what to keep of the games that pass it.
///
/// A game that fails on its tags is not played, and play stops once the game can no longer pass. One that passes is
/// played to its end, variations included, so it is known to be sound.
///
/// ```
/// use rookroll_notation::Reader;
/// use rookroll_query::{Filter, Search};
///
/// let pgn = "1. e4 e5 *  1. f3 e5 2. g4 Qh4# 0-1";
/// let search = Search::new(Filter::new().with("ending", "checkmate")?);
/// let mut mates = Vec::new();
/// search.run(Reader::new(pgn.as_bytes())?, 2, |game| game.moves().len(), |report, plies| {
///     mates.extend(plies.map(|plies| (report.number, plies)));
///     std::io::Result::Ok(())
/// })?;
/// assert_eq!(mates, [(2, 4)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    filter: Filter,
    /// The tags to keep, if not all.
    tags: Option<Vec<String>>,
    reading: Reading,
    is_bulky: bool,
    keeps_faulty: bool,
    skims: bool,
    keeps_positions: bool,
    exports: bool,
    is_quiet: bool,
}

impl Search {
    /// A search that keeps each game's tags and main line.
    #[must_use]
    pub fn new(filter: Filter) -> Self {
        Self {
            keeps_positions: filter.reads_positions(),
            filter,
            tags: None,
            reading: Reading::default(),
            is_bulky: false,
            keeps_faulty: false,
            skims: false,
            exports: false,
            is_quiet: false,
        }
    }

    /// Its filter.
    #[must_use]
    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// Also asks that the main line reaches these pieces with this side to move, as the filter `position` does.
    #[must_use]
    pub fn reaching(mut self, position: &impl Position) -> Self {
        self.filter.add_position(position);
        self
    }

    /// Also asks for the game with this number.
    #[must_use]
    pub fn only_game(mut self, number: u64) -> Self {
        self.filter.narrow_games(&(number..=number));
        self
    }

    /// Keeps only these tags and those that the filter reads, which is faster.
    #[must_use]
    pub fn only_tags<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut names: Vec<String> = names.into_iter().map(str::to_owned).collect();
        // They tell how to read the clocks, and how far to skim.
        names.extend(["TimeControl", "Result"].map(str::to_owned));
        names.extend(self.filter.tag_names().into_iter().map(str::to_owned));
        self.tags = Some(names);
        self
    }

    /// Also reads the clocks, times and evaluations in the comments, for [`Found::plies`].
    #[must_use]
    pub fn with_clocks(self) -> Self {
        self.reading(Reading { measures: true, reviews: false })
    }

    /// Also reads these comments.
    pub(crate) fn reading(mut self, more: Reading) -> Self {
        self.reading.measures |= more.measures;
        self.reading.reviews |= more.reviews;
        self
    }

    /// Also keeps the positions of the main line. That slows the search a little, and spares playing the game again for
    /// [`Found::positions`], [`Found::opening`] and [`Found::outcome`].
    #[must_use]
    pub fn with_positions(self) -> Self {
        Self { keeps_positions: true, ..self }
    }

    /// Also writes each game in export format while it is played, which makes [`Found::to_export_format`] several times
    /// faster.
    #[must_use]
    pub fn exporting(self) -> Self {
        Self { exports: true, ..self }
    }

    /// Leaves out the reports on games that have not passed, unless they are [remarkable](Report::is_remarkable).
    #[must_use]
    pub fn quiet(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    /// Says that the caller's values are large, as trees are, so that fewer of them wait for their turn.
    #[must_use]
    pub fn bulky(self) -> Self {
        Self { is_bulky: true, ..self }
    }

    /// Lets a faulty game pass if nothing before its fault has failed.
    #[must_use]
    pub fn with_faulty(self) -> Self {
        Self { keeps_faulty: true, ..self }
    }

    /// Plays no more of a game than the filter and [`Found::opening`] need, as for a list. Its moves may then be cut
    /// short, and a fault may go unseen.
    #[must_use]
    pub fn skimming(self) -> Self {
        Self { skims: true, keeps_positions: true, ..self }
    }

    /// Searches the rest of a file on up to `threads` threads, in bounded memory.
    ///
    /// `make` turns each game that passes into a value, on the thread that played it. `each` gets the report on every
    /// game whose number the filter allows, in the order of the file, with that value if the game passed. Warnings
    /// come only with the games that pass, and faults with any. It returns the number of the last game that it read.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, or the first error that `each` returns.
    pub fn run<T: Send + 'static, E: From<io::Error> + Send>(
        &self,
        reader: Reader<'_>,
        threads: usize,
        make: impl Fn(Found<'_>) -> T + Sync,
        mut each: impl FnMut(Report, Option<T>) -> Result<(), E> + Send,
    ) -> Result<u64, E> {
        let mut outcome = Ok(());
        let games = self.run_boxed(reader, threads, &|found| Box::new(make(found)), &mut |report, made| {
            outcome = each(report, made.and_then(|made| made.downcast().ok()).map(|made| *made));
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        outcome.map(|()| games)
    }

    /// What `make` makes of the first game of a text, if that passes.
    pub(crate) fn first_in<T: Send + 'static>(self, text: &str, make: impl Fn(Found<'_>) -> T + Sync) -> Option<T> {
        let mut first = None;
        let keep = |_, made| {
            first = made;
            io::Result::Ok(())
        };
        self.only_game(1).run(Reader::new(text.as_bytes()).ok()?, 1, make, keep).ok()?;
        first
    }

    /// Without the caller's types, so that the reader's loop is compiled once for all callers.
    fn run_boxed(
        &self,
        mut reader: Reader<'_>,
        threads: usize,
        make: &Make<'_>,
        each: &mut (dyn FnMut(Report, Option<Box<dyn Any + Send>>) -> ControlFlow<()> + Send),
    ) -> io::Result<u64> {
        let numbers = self.filter.games();
        reader.pass_over(numbers.start().saturating_sub(reader.games_read() + 1))?;
        let mut games = reader.games_read();
        if !numbers.contains(&(games + 1)) {
            return Ok(games);
        }
        let mut take = |mut report: Report, made: Option<Made>| {
            games = report.number;
            if made.is_none() {
                report.warnings.clear();
            }
            let is_told = !self.is_quiet || made.is_some() || report.is_remarkable();
            let flow = if is_told { each(report, made.map(|made| made.value)) } else { ControlFlow::Continue(()) };
            if flow.is_break() || games == *numbers.end() { Err(Stop::Enough) } else { Ok(()) }
        };
        let stopped = if self.keeps_positions || self.exports || self.reading.is_any() {
            reader.visit_all(threads, || Scanner::<true>::new(self, make), &mut take)
        } else {
            reader.visit_all(threads, || Scanner::<false>::new(self, make), &mut take)
        };
        match stopped {
            Err(Stop::Unreadable(error)) => Err(error),
            _ => Ok(games),
        }
    }
}

enum Stop {
    Enough,
    Unreadable(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}
