//! Playing on several threads, with the results in the order of the file.

use std::collections::BTreeMap;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use super::chunks::{Chunk, Chunks};
use super::collector::Collector;
use super::games::Games;
use crate::Report;
use crate::options::Options;

/// More threads than this cannot be fed from one stream.
const MAX_THREADS: usize = 16;

/// Bytes of text and finished results that may wait for their turn.
const MAX_PENDING: usize = 8 << 20;

/// Bytes of results that the threads may hold together before they wait for their turn.
const MAX_HELD: usize = 16 << 20;

/// The size past which a buffer is shared among the threads.
const STRETCHED: usize = 1 << 20;

/// Plays `current`, of which `number` games lie behind, and then all the chunks.
pub(super) fn collect<C: Collector, E: From<io::Error> + Send>(
    mut current: Option<Games>,
    mut chunks: Chunks<'_>,
    options: &Options,
    number: u64,
    threads: usize,
    new: impl Fn() -> C + Sync,
    each: impl FnMut(Report, C::Output) -> Result<(), E> + Send,
) -> Result<(), E> {
    let mut outlet = Outlet {
        each,
        number,
        turn: 0,
        waiting: BTreeMap::new(),
        pending: 0,
        stretched: Vec::new(),
        error: None,
        stopped: false,
    };
    let mut collector = new();
    // A small file is over before a thread would have started.
    let mut is_first = true;
    loop {
        while let Some(game) = current.as_mut().and_then(|games| games.collect(&mut collector)) {
            outlet.give(game)?;
        }
        if threads > 1 && !is_first && !chunks.is_finished() {
            break;
        }
        is_first = false;
        let buffer = current.take().map(Games::into_buffer).unwrap_or_default();
        let Some(chunk) = chunks.next(buffer, options)? else { return Ok(()) };
        current = Some(Games::new(chunk, *options));
    }
    let threads = threads.min(MAX_THREADS);
    let pool = Pool { outlet: Mutex::new(outlet), changed: Condvar::new(), options, share: MAX_HELD / threads };
    thread::scope(|scope| {
        let inlet = Mutex::new((Inlet::new(chunks, options, scope), 0));
        // The inlet is dropped after the inner scope, which lets the unpacking thread end before the outer one does.
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            for _ in 1..threads {
                let _ = thread::Builder::new().spawn_scoped(scope, || pool.work(&inlet, &mut new()));
            }
            pool.work(&inlet, &mut collector);
        });
    });
    lock(&pool.outlet).error.take().map_or(Ok(()), Err)
}

enum Inlet<'a> {
    /// Each thread reads a chunk for itself, so that the text is in its own cache when it plays it.
    Direct(Chunks<'a>),
    /// A thread unpacks an archive ahead of them, into the buffers that they send back.
    Unpacked(Receiver<io::Result<Chunk>>, Sender<Vec<u8>>),
}

impl<'a> Inlet<'a> {
    fn new<'scope>(chunks: Chunks<'a>, options: &'scope Options, scope: &'scope Scope<'scope, '_>) -> Self
    where
        'a: 'scope,
    {
        if !chunks.is_compressed() {
            return Self::Direct(chunks);
        }
        let (hand_over, handed) = mpsc::channel::<Chunks<'a>>();
        let (sender, unpacked) = mpsc::sync_channel(2);
        let (give_back, buffers) = mpsc::channel();
        let unpack = move || {
            let Ok(mut chunks) = handed.recv() else { return };
            while let Some(chunk) = chunks.next(buffers.try_recv().unwrap_or_default(), options).transpose()
                && sender.send(chunk).is_ok()
            {}
        };
        // The archive comes back if the system refuses the thread.
        let _ = thread::Builder::new().spawn_scoped(scope, unpack);
        hand_over.send(chunks).map_or_else(|refused| Self::Direct(refused.0), |()| Self::Unpacked(unpacked, give_back))
    }

    fn next(&mut self, buffer: Vec<u8>, options: &Options) -> Option<io::Result<Chunk>> {
        match self {
            Self::Direct(chunks) => chunks.next(buffer, options).transpose(),
            Self::Unpacked(unpacked, give_back) => {
                let _ = give_back.send(buffer);
                unpacked.recv().ok()
            }
        }
    }
}

struct Pool<'o, F, T, E> {
    outlet: Mutex<Outlet<F, T, E>>,
    /// A turn has passed, or the work has stopped.
    changed: Condvar,
    options: &'o Options,
    /// The bytes of results that one thread may hold.
    share: usize,
}

struct Outlet<F, T, E> {
    each: F,
    number: u64,
    /// The chunk whose results come next.
    turn: u64,
    waiting: BTreeMap<u64, Batch<T>>,
    pending: usize,
    /// Buffers that a long game has stretched. If they were freed, the allocator might keep one for every thread.
    stretched: Vec<Vec<u8>>,
    error: Option<E>,
    stopped: bool,
}

struct Batch<T> {
    /// The games of a chunk, or why it could not be read.
    games: io::Result<Vec<(Report, T)>>,
    bytes: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<F: FnMut(Report, T) -> Result<(), E>, T, E: From<io::Error>> Pool<'_, F, T, E> {
    fn work<C: Collector<Output = T>>(&self, inlet: &Mutex<(Inlet<'_>, u64)>, collector: &mut C) -> Option<()> {
        let _guard = StopOnPanic(self);
        let mut buffer = Vec::new();
        loop {
            let mut inlet = lock(inlet);
            buffer = self.wait_until(|outlet| outlet.pending <= MAX_PENDING)?.stretched.pop().unwrap_or(buffer);
            let chunk = inlet.0.next(std::mem::take(&mut buffer), self.options)?;
            let turn = inlet.1;
            inlet.1 += 1;
            let bytes = chunk.as_ref().map_or(0, |chunk| chunk.text.len());
            lock(&self.outlet).pending += bytes;
            drop(inlet);

            let batch = match chunk.map(|chunk| Games::new(chunk, *self.options)) {
                Ok(mut games) => {
                    let batch = self.play(&mut games, turn, collector)?;
                    buffer = games.into_buffer();
                    batch
                }
                Err(error) => Batch { games: Err(error), bytes: 0 },
            };
            let mut outlet = lock(&self.outlet);
            outlet.pending = outlet.pending - bytes + batch.bytes;
            if buffer.capacity() > STRETCHED {
                outlet.stretched.push(std::mem::take(&mut buffer));
            }
            outlet.waiting.insert(turn, batch);
            outlet.flush();
            drop(outlet);
            self.changed.notify_all();
        }
    }

    /// Plays a chunk. Whenever its results outgrow the thread's share, they are given as soon as it is their turn.
    fn play<C: Collector<Output = T>>(&self, games: &mut Games, turn: u64, collector: &mut C) -> Option<Batch<T>> {
        const DIAGNOSTIC: usize = 512;
        let mut held = Vec::new();
        let mut bytes = 0;
        while let Some((report, output)) = games.collect(collector) {
            let diagnostics = report.warnings.len() + usize::from(report.error.is_some());
            bytes += 2 * size_of::<(Report, T)>() + DIAGNOSTIC * diagnostics + report.unread.len() + C::weight(&output);
            held.push((report, output));
            if bytes > self.share {
                self.wait_until(|outlet| outlet.turn == turn)?.give_all(Ok(std::mem::take(&mut held)));
                bytes = 0;
            }
        }
        Some(Batch { games: Ok(held), bytes })
    }

    /// Gives `None` if the work has stopped.
    fn wait_until(&self, is_ready: impl Fn(&Outlet<F, T, E>) -> bool) -> Option<MutexGuard<'_, Outlet<F, T, E>>> {
        let outlet = self.changed.wait_while(lock(&self.outlet), |outlet| !outlet.stopped && !is_ready(outlet)).ok()?;
        if outlet.stopped {
            self.changed.notify_all();
            return None;
        }
        Some(outlet)
    }
}

/// Keeps the other threads from waiting for a chunk that will never come.
struct StopOnPanic<'p, 'o, F, T, E>(&'p Pool<'o, F, T, E>);

impl<F, T, E> Drop for StopOnPanic<'_, '_, F, T, E> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(&self.0.outlet).stopped = true;
            self.0.changed.notify_all();
        }
    }
}

impl<F: FnMut(Report, T) -> Result<(), E>, T, E: From<io::Error>> Outlet<F, T, E> {
    fn flush(&mut self) {
        while let Some(batch) = self.waiting.remove(&self.turn).filter(|_| !self.stopped) {
            self.turn += 1;
            self.pending -= batch.bytes;
            self.give_all(batch.games);
        }
    }

    fn give_all(&mut self, games: io::Result<Vec<(Report, T)>>) {
        self.error =
            games.map_err(E::from).and_then(|games| games.into_iter().try_for_each(|game| self.give(game))).err();
        self.stopped = self.error.is_some();
    }

    fn give(&mut self, (report, output): (Report, T)) -> Result<(), E> {
        self.number += 1;
        (self.each)(report.numbered(self.number), output)
    }
}
