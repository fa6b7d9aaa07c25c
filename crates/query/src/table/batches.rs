//! Encoding rows in batches, on other threads if there may be any, with the results in order.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use super::{Column, Rows};

/// Each holds a batch, and more would pass the bound on Parquet's memory.
const MOST_THREADS: usize = 3;

/// Turns one batch of rows into a part of a file.
pub(super) trait Encoder: Sized + Send + 'static {
    type Part: Send;

    /// A batch ends when its rows take this much memory.
    const BATCH_BYTES: usize;

    fn new(columns: &[Column]) -> io::Result<Self>;

    fn add(&mut self, rows: &Rows) -> io::Result<()>;

    fn finish(self) -> io::Result<Self::Part>;
}

type Each<'a, E> = dyn FnMut(<E as Encoder>::Part) -> io::Result<()> + 'a;

pub(super) struct Batches<E: Encoder> {
    columns: Vec<Column>,
    threads: usize,
    open: Option<Batch<E>>,
    /// The threads that are encoding, the oldest first.
    running: VecDeque<JoinHandle<Option<io::Result<E::Part>>>>,
}

struct Batch<E> {
    encoder: E,
    /// What is left for the batch's own thread.
    waiting: Vec<Rows>,
    bytes: usize,
}

impl<E: Encoder> Batch<E> {
    fn finish(mut self) -> io::Result<E::Part> {
        self.waiting.iter().try_for_each(|rows| self.encoder.add(rows))?;
        self.encoder.finish()
    }
}

impl<E: Encoder> Batches<E> {
    pub(super) fn new(columns: &[Column]) -> Self {
        Self { columns: columns.to_vec(), threads: 1, open: None, running: VecDeque::new() }
    }

    pub(super) fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub(super) fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, MOST_THREADS);
    }

    /// Adds the rows of a game, which will take so many bytes, and gives `each` the parts that are due.
    pub(super) fn add(&mut self, rows: &Rows, bytes: usize, each: &mut Each<'_, E>) -> io::Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let batch = match &mut self.open {
            Some(batch) => batch,
            None => self.open.insert(Batch { encoder: E::new(&self.columns)?, waiting: Vec::new(), bytes: 0 }),
        };
        batch.bytes += bytes;
        if self.threads == 1 && batch.waiting.is_empty() {
            // At once, while the rows are in the CPU's cache.
            batch.encoder.add(rows)?;
        } else {
            batch.waiting.push(rows.clone());
        }
        if batch.bytes < E::BATCH_BYTES {
            return Ok(());
        }
        if self.threads > 1 {
            self.wait_until(self.threads - 1, each)?;
            self.hand_over();
        }
        if self.open.is_some() { self.finish(each) } else { Ok(()) }
    }

    /// Gives the open batch a thread. It stays open if the system refuses one.
    fn hand_over(&mut self) {
        let slot = Arc::new(Mutex::new(self.open.take()));
        let take = move || slot.lock().unwrap_or_else(PoisonError::into_inner).take();
        let take_there = take.clone();
        match thread::Builder::new().spawn(move || take_there().map(Batch::finish)) {
            Ok(thread) => self.running.push_back(thread),
            Err(_) => self.open = take(),
        }
    }

    /// Gives `each` all that is left.
    pub(super) fn finish(&mut self, each: &mut Each<'_, E>) -> io::Result<()> {
        let last = self.open.take().map(Batch::finish).transpose()?;
        self.wait_until(0, each)?;
        last.map_or(Ok(()), each)
    }

    /// Waits for the oldest threads, until only so many are left.
    fn wait_until(&mut self, left: usize, each: &mut Each<'_, E>) -> io::Result<()> {
        for thread in self.running.drain(..self.running.len().saturating_sub(left)) {
            if let Some(part) = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                each(part?)?;
            }
        }
        Ok(())
    }
}
