//! The thread that reads, and the end of its channel that Python holds.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::process;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rookroll_notation::{Decoded, Reader, Report};
use rookroll_query::{Found, Search};

use super::stream::{Bytes, Reply, Stream, closed};
use super::{OnFault, Origin, Query, Source, Stored};
use crate::errors::{BytesWanted, Finding, PgnError, PgnWarning, argument, finding};
use crate::{interrupt, library};

/// So many games are left out in a fraction of a second.
const IDLE_GAMES: u64 = 1 << 14;

/// Where a game stands.
pub(super) struct Place<'a> {
    /// The index of its source, and that one's name.
    pub(super) source: usize,
    pub(super) file: Option<&'a str>,
    pub(super) report: &'a Report,
}

/// Gathers what is made of games into batches.
pub(super) trait Batcher: Send + 'static {
    type Made: Send + 'static;
    type Batch: Send + 'static;

    /// Adds a game, and sends each batch that it fills.
    fn add(
        &mut self,
        made: Self::Made,
        place: Place<'_>,
        send: impl Fn(Self::Batch) -> io::Result<()>,
    ) -> io::Result<()>;

    /// What is left, if anything.
    fn rest(&mut self) -> Option<Self::Batch>;
}

enum Message<T> {
    Batch(T),
    Fault(Finding),
    /// Many games have gone by that did not pass.
    Idle,
    /// The next bytes of this source are wanted. The reading thread never runs Python, which may be shutting down.
    Read(usize, Sender<Bytes>),
    Unreadable(Option<String>, io::Error),
    Done,
}

/// Batches in the order of the files. Dropping it ends the reading.
pub(super) struct Feed<T> {
    /// `None` after the last. The mutex is never locked: it only makes the receiver `Sync`.
    messages: Option<Mutex<Receiver<Message<T>>>>,
    sources: Vec<Source>,
    on_fault: OnFault,
    /// The process that has the thread, which a fork does not copy.
    process: u32,
    _listener: Arc<()>,
}

impl<T: Send + 'static> Feed<T> {
    pub(super) fn start<B: Batcher<Batch = T>>(
        sources: Vec<Source>,
        query: &Query,
        prepare: impl FnOnce(Search) -> Search,
        make: impl Fn(Found<'_>) -> B::Made + Send + Sync + 'static,
        batcher: B,
    ) -> PyResult<Self> {
        let (sender, messages) = mpsc::sync_channel(2);
        let listener = Arc::new(());
        let search = prepare(Search::new(query.filter.clone()));
        let search = if query.on_fault == OnFault::Keep { search.with_faulty() } else { search };
        let producer =
            Producer { query: query.clone(), search, sender, listener: Arc::downgrade(&listener), left_out: 0.into() };
        let files = sources.iter().map(|Source(name, origin)| match origin {
            Origin::Stored(stored) => (name.clone(), Some(stored.clone())),
            Origin::Stream(_) => (name.clone(), None),
        });
        let files = files.collect();
        interrupt::worker().spawn(move || producer.read_all(files, make, batcher))?;
        Ok(Self {
            messages: Some(Mutex::new(messages)),
            sources,
            on_fault: query.on_fault,
            process: process::id(),
            _listener: listener,
        })
    }

    /// The next batch. It can go on after it has raised a faulty game's error or warning, or `BytesWanted`.
    pub(super) fn next(&mut self, py: Python<'_>) -> PyResult<Option<T>> {
        self.next_or(py, || None)
    }

    /// As [`next`](Self::next), but whenever many games have not passed, `idle` may give a batch instead.
    pub(super) fn next_or(&mut self, py: Python<'_>, idle: impl Fn() -> Option<T>) -> PyResult<Option<T>> {
        if self.process != process::id() {
            return Err(argument("this reader was started in another process; make one here, or pickle it"));
        }
        while let Some(messages) = &mut self.messages {
            match interrupt::receive(py, messages.get_mut().unwrap_or_else(PoisonError::into_inner))? {
                Message::Batch(batch) => return Ok(Some(batch)),
                Message::Fault(fault) if self.on_fault == OnFault::Raise => return Err(PgnError::new_err(fault)),
                Message::Fault(fault) => return Err(PgnWarning::new_err(fault)),
                Message::Idle => {
                    if let Some(batch) = idle() {
                        return Ok(Some(batch));
                    }
                }
                Message::Read(source, reply) => {
                    if let Origin::Stream(serve) = &self.sources[source].1 {
                        return Err(BytesWanted::new_err((serve.clone_ref(py), Reply(reply))));
                    }
                }
                Message::Unreadable(file, error) => {
                    self.messages = None;
                    return Err(unreadable(file, &error));
                }
                Message::Done => self.messages = None,
            }
        }
        Ok(None)
    }
}

fn unreadable(file: Option<String>, error: &io::Error) -> PyErr {
    let unknown = None::<u64>;
    match error.raw_os_error() {
        Some(code) => PyOSError::new_err((code, error.to_string(), file)),
        None => PgnError::new_err((error.to_string(), unknown, unknown, unknown, unknown, file)),
    }
}

struct Producer<T> {
    query: Query,
    search: Search,
    sender: SyncSender<Message<T>>,
    /// Tells that the feed is gone, even while no game passes.
    listener: Weak<()>,
    left_out: AtomicU64,
}

impl<T: Send + 'static> Producer<T> {
    fn send(&self, message: Message<T>) -> io::Result<()> {
        self.sender.send(message).map_err(|_| closed())
    }

    fn flush(&self, batcher: &mut impl Batcher<Batch = T>) -> io::Result<()> {
        batcher.rest().map_or(Ok(()), |batch| self.send(Message::Batch(batch)))
    }

    fn read_all<B: Batcher<Batch = T>>(
        self,
        files: Vec<(Option<String>, Option<Stored>)>,
        make: impl Fn(Found<'_>) -> B::Made + Sync,
        mut batcher: B,
    ) -> io::Result<()> {
        let failure = files.into_iter().enumerate().find_map(|(source, (name, stored))| {
            let read = self
                .open(source, stored)
                .and_then(|reader| self.read(reader, source, name.as_deref(), &make, &mut batcher));
            read.err().map(|error| Message::Unreadable(name, error))
        });
        self.flush(&mut batcher)?;
        self.send(failure.unwrap_or(Message::Done))
    }

    fn open(&self, source: usize, stored: Option<Stored>) -> io::Result<Reader<'static>> {
        let Query { dice, encoding, letters, strict, .. } = self.query;
        // The library's text is always UTF-8.
        let encoding = encoding.filter(|_| !matches!(stored, Some(Stored::Library(..))));
        let input: Box<dyn Read + Send> = match stored {
            Some(Stored::File(path)) => Box::new(File::open(path)?),
            Some(Stored::Library(folder, collection)) => {
                let pgn = library::existing(&folder).and_then(|library| library.pgn(collection.as_deref()));
                Box::new(pgn.map_err(io::Error::other)?)
            }
            None => {
                let sender = self.sender.clone();
                let ask = move |reply: Sender<Bytes>| sender.send(Message::Read(source, reply)).map_err(|_| closed());
                Box::new(Stream { ask, bytes: Cursor::default() })
            }
        };
        Ok(Reader::from(Decoded::with_encoding(input, encoding)?).dice(dice).letters(letters).strict(strict))
    }

    fn read<B: Batcher<Batch = T>>(
        &self,
        reader: Reader<'_>,
        source: usize,
        file: Option<&str>,
        make: impl Fn(Found<'_>) -> B::Made + Sync,
        batcher: &mut B,
    ) -> io::Result<()> {
        let each = |report: Report, made| {
            if self.listener.strong_count() == 0 {
                return Err(closed());
            }
            match (made, &report.error, self.query.on_fault) {
                (Some(made), ..) => {
                    batcher.add(made, Place { source, file, report: &report }, |batch| self.send(Message::Batch(batch)))
                }
                (None, Some(fault), OnFault::Raise) => {
                    self.flush(batcher)?;
                    self.send(Message::Fault(finding(fault, file)))
                }
                (None, Some(fault), OnFault::Warn) => self.send(Message::Fault(finding(fault, file))),
                (None, ..) if self.left_out.fetch_add(1, Relaxed) % IDLE_GAMES == IDLE_GAMES - 1 => {
                    self.send(Message::Idle)
                }
                (None, ..) => Ok(()),
            }
        };
        self.search.run(reader, self.query.threads, make, each).map(drop)
    }
}
