//! Importing a stream of games, a batch at a time.

use std::sync::mpsc;
use std::{io, mem, panic, thread};

use rookroll_notation::{Reader, Report};
use rookroll_query::{Found, Search};

use crate::{Error, Imported, Incoming, Library};

type Give<'a> = dyn FnMut(Vec<Incoming>) -> Result<(), Error> + Send + 'a;

/// Takes the games of [`Library::import_from`].
pub struct Intake<'a> {
    batch: Vec<Incoming>,
    give: &'a mut Give<'a>,
}

impl Intake<'_> {
    /// Adds a game to the batch, and passes that on once it is full.
    pub fn add(&mut self, game: Incoming) -> Result<(), Error> {
        self.batch.push(game);
        if self.batch.len() == Library::BATCH { (self.give)(mem::take(&mut self.batch)) } else { Ok(()) }
    }
}

impl std::fmt::Debug for Intake<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Intake").field("games", &self.batch.len()).finish_non_exhaustive()
    }
}

impl Library {
    /// [Imports](Self::import) the games of a file that pass a search, a batch at a time. `each` gets the report on every
    /// game. A search [`with_faulty`](Search::with_faulty) also keeps what can be read of the faulty ones.
    ///
    /// If it fails, the games before the failure stay, and another run goes on from there.
    pub fn import_all(
        &mut self,
        into: Option<&str>,
        reader: Reader<'_>,
        search: &Search,
        threads: usize,
        mut each: impl FnMut(&Report) + Send,
    ) -> Result<Imported, Error> {
        let search = Incoming::prepare(search.clone());
        let (imported, read) = self.import_from(into, threads, |intake| {
            let make = |game: Found<'_>| Incoming::of(&game);
            search.run(reader, threads, make, |report, game| {
                each(&report);
                game.map_or(Ok(()), |game| intake.add(game))
            })
        })?;
        read.map(|_| imported)
    }

    /// [Imports](Self::import) the games that `read` adds, and also returns what `read` does. If that reads on several
    /// `threads`, the library is written on one more, so that it holds none of them up.
    pub fn import_from<T>(
        &mut self,
        into: Option<&str>,
        threads: usize,
        read: impl FnOnce(&mut Intake<'_>) -> T,
    ) -> Result<(Imported, T), Error> {
        let mut imported = Imported::default();
        self.store.expect_bulk(true);
        let mut keep = |batch: Vec<Incoming>| self.import(into, &batch).map(|more| imported += more);
        let outcome = if threads > 1 { fill_on_a_thread(read, &mut keep) } else { fill(read, &mut keep) };
        self.store.expect_bulk(false);
        Ok((imported, outcome?))
    }
}

fn fill<T>(read: impl FnOnce(&mut Intake<'_>) -> T, give: &mut Give<'_>) -> Result<T, Error> {
    let mut intake = Intake { batch: Vec::new(), give };
    let outcome = read(&mut intake);
    (intake.give)(intake.batch)?;
    Ok(outcome)
}

fn fill_on_a_thread<T>(read: impl FnOnce(&mut Intake<'_>) -> T, keep: &mut Give<'_>) -> Result<T, Error> {
    thread::scope(|scope| {
        let (sender, batches) = mpsc::sync_channel(1);
        let writer = thread::Builder::new().spawn_scoped(scope, || batches.into_iter().try_for_each(keep))?;
        // The writer hangs up only when it has failed, and then its own error is the one that is returned.
        let hung_up = || Error::from(io::Error::from(io::ErrorKind::BrokenPipe));
        let outcome = fill(read, &mut |batch| sender.send(batch).map_err(|_| hung_up()));
        drop(sender);
        writer.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?;
        outcome
    })
}
