//! Games on their way into the library.

use std::{io, mem};

use pyo3::prelude::*;
use rookroll_library::{Incoming, Library};

use super::feed::{Batcher, Feed, Place};
use super::{Query, Source};
use crate::library::DataFolder;

struct Batch(Vec<Incoming>);

impl Batcher for Batch {
    type Made = Incoming;
    type Batch = Vec<Incoming>;

    fn add(&mut self, game: Incoming, _: Place<'_>, send: impl Fn(Vec<Incoming>) -> io::Result<()>) -> io::Result<()> {
        self.0.push(game);
        if self.0.len() < Library::BATCH { Ok(()) } else { send(mem::take(&mut self.0)) }
    }

    fn rest(&mut self) -> Option<Vec<Incoming>> {
        Some(mem::take(&mut self.0)).filter(|games| !games.is_empty())
    }
}

/// Each step keeps a batch of games, and gives how many were added, updated and skipped.
#[pyclass(module = "rookroll._native")]
pub(crate) struct ImportFeed {
    feed: Feed<Vec<Incoming>>,
    folder: Py<DataFolder>,
    into: Option<String>,
}

#[pymethods]
impl ImportFeed {
    #[new]
    fn new(sources: Vec<Source>, query: &Query, folder: Py<DataFolder>, into: Option<String>) -> PyResult<Self> {
        let feed = Feed::start(
            sources,
            query,
            |search| search.exporting().with_positions(),
            |game| Incoming::of(&game),
            Batch(Vec::new()),
        )?;
        Ok(Self { feed, folder, into })
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<(u64, u64, u64)>> {
        let Some(games) = self.feed.next(py)? else { return Ok(None) };
        let into = self.into.as_deref();
        let imported = self.folder.get().write(py, |library| library.import(into, &games))?;
        Ok(Some((imported.added, imported.updated, imported.skipped)))
    }
}
