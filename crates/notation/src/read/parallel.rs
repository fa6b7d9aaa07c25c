//! Checking on several threads, with the reports in the order of the file.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::chunks::Chunks;
use super::games::Games;
use super::{Options, Reader};
use crate::Report;

/// More threads than this cannot be fed from one stream.
const MAX_THREADS: usize = 16;

/// Bytes of text and reports that may wait for their turn.
const MAX_PENDING: usize = 8 << 20;

/// Bytes of reports after which a chunk waits for its turn, to give the rest one by one.
const MAX_BATCH: usize = 512 << 10;

/// The size past which a buffer is shared among the threads.
const STRETCHED: usize = 1 << 20;

impl Reader<'_> {
    /// Plays all remaining games on up to `threads` threads, and gives `each` their reports in the order of the file.
    ///
    /// This builds nothing, and is several times as fast as the other ways to read.
    ///
    /// ```
    /// use rookroll_notation::Reader;
    ///
    /// let mut plies = 0;
    /// Reader::new("1. e4 e5 *  1. d4 *".as_bytes())?.check(2, |report| {
    ///     plies += report.plies;
    ///     Ok(())
    /// })?;
    /// assert_eq!(plies, 3);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the input cannot be read, or the first error that `each` returns.
    pub fn check(self, threads: usize, each: impl FnMut(Report) -> io::Result<()> + Send) -> io::Result<()> {
        let mut outlet = Outlet {
            each,
            number: self.number,
            turn: 0,
            waiting: BTreeMap::new(),
            pending: 0,
            stretched: Vec::new(),
            error: None,
            stopped: false,
        };
        if let Some(games) = self.current {
            outlet.give(Batch { reports: Vec::new(), rest: Ok(Some(games)), bytes: 0 })?;
        }
        let pool = Pool {
            inlet: Mutex::new((self.chunks, 0)),
            outlet: Mutex::new(outlet),
            room: Condvar::new(),
            options: self.options,
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            for _ in 1..threads.min(MAX_THREADS) {
                let _ = thread::Builder::new().spawn_scoped(scope, || pool.work());
            }
            pool.work();
        });
        lock(&pool.outlet).error.take().map_or(Ok(()), Err)
    }
}

/// Each thread reads a chunk for itself, so that the text is in its own cache when it plays it.
struct Pool<'a, F> {
    /// The input, and the number of its next chunk.
    inlet: Mutex<(Chunks<'a>, u64)>,
    outlet: Mutex<Outlet<F>>,
    room: Condvar,
    options: Options,
}

struct Outlet<F> {
    each: F,
    number: u64,
    /// The chunk whose reports come next.
    turn: u64,
    waiting: BTreeMap<u64, Batch>,
    pending: usize,
    /// Buffers that a long game has stretched. If they were freed, the allocator might keep one for every thread.
    stretched: Vec<Vec<u8>>,
    error: Option<io::Error>,
    stopped: bool,
}

struct Batch {
    reports: Vec<Report>,
    /// The games that are still to be played, or why the chunk could not be read.
    rest: io::Result<Option<Games>>,
    bytes: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<F: FnMut(Report) -> io::Result<()>> Pool<'_, F> {
    fn work(&self) {
        let _guard = StopOnPanic(self);
        let mut buffer = Vec::new();
        loop {
            let mut inlet = lock(&self.inlet);
            let is_full = |outlet: &mut Outlet<F>| outlet.pending > MAX_PENDING && !outlet.stopped;
            match self.room.wait_while(lock(&self.outlet), is_full) {
                Ok(mut outlet) if !outlet.stopped => buffer = outlet.stretched.pop().unwrap_or(buffer),
                _ => return,
            }
            let Some(chunk) = inlet.0.next(std::mem::take(&mut buffer), self.options).transpose() else { return };
            let (turn, bytes) = (inlet.1, chunk.as_ref().map_or(0, |chunk| chunk.padded.len()));
            inlet.1 += 1;
            lock(&self.outlet).pending += bytes;
            drop(inlet);

            let mut batch = Batch { reports: Vec::new(), rest: Ok(None), bytes: 0 };
            match chunk.map(|chunk| Games::new(chunk, self.options)) {
                Ok(games) => buffer = batch.fill(games),
                Err(error) => batch.rest = Err(error),
            }
            let mut outlet = lock(&self.outlet);
            outlet.pending = outlet.pending - bytes + batch.bytes;
            if buffer.capacity() > STRETCHED {
                outlet.stretched.push(std::mem::take(&mut buffer));
            }
            outlet.waiting.insert(turn, batch);
            outlet.flush();
            drop(outlet);
            self.room.notify_all();
        }
    }
}

/// Keeps the other threads from waiting for a chunk that will never come.
struct StopOnPanic<'p, 'a, F>(&'p Pool<'a, F>);

impl<F> Drop for StopOnPanic<'_, '_, F> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(&self.0.outlet).stopped = true;
            self.0.room.notify_all();
        }
    }
}

impl Batch {
    /// Plays games until the batch is full. Gives the chunk's memory back if it is no longer needed.
    fn fill(&mut self, mut games: Games) -> Vec<u8> {
        const DIAGNOSTIC: usize = 512;
        while self.bytes < MAX_BATCH {
            let Some(report) = games.read(None) else { return games.into_buffer() };
            self.bytes +=
                size_of::<Report>() + DIAGNOSTIC * (report.warnings.len() + usize::from(report.error.is_some()));
            self.reports.push(report);
        }
        self.bytes += games.bytes();
        self.rest = Ok(Some(games));
        Vec::new()
    }
}

impl<F: FnMut(Report) -> io::Result<()>> Outlet<F> {
    fn flush(&mut self) {
        while let Some(batch) = self.waiting.remove(&self.turn).filter(|_| !self.stopped) {
            (self.turn, self.pending) = (self.turn + 1, self.pending - batch.bytes);
            self.error = self.give(batch).err();
            self.stopped = self.error.is_some();
        }
    }

    fn give(&mut self, batch: Batch) -> io::Result<()> {
        let mut games = batch.rest?;
        let rest = std::iter::from_fn(|| games.as_mut()?.read(None));
        batch.reports.into_iter().chain(rest).try_for_each(|report| {
            self.number += 1;
            (self.each)(report.numbered(self.number))
        })
    }
}
