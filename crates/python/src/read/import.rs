//! Games on their way into the library.

use std::{io, mem};

use pyo3::prelude::*;
use rookroll_library::{Error, Incoming, Intake, Library};

use super::feed::{Batcher, Feed, Place};
use super::{Query, Source};
use crate::library::DataFolder;

/// The games that go to Python's thread together. There are so many that reading goes on while the library writes.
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

/// Each step keeps games until the feed ends or raises, and gives how many were added, updated and skipped.
#[pyclass(module = "rookroll._native")]
pub(crate) struct ImportFeed {
    feed: Feed<Vec<Incoming>>,
    folder: Py<DataFolder>,
    into: Option<String>,
    /// What ended the last step. The next step raises it, so that the numbers of the last are not lost.
    raised: Option<PyErr>,
}

#[pymethods]
impl ImportFeed {
    #[new]
    fn new(sources: Vec<Source>, query: &Query, folder: Py<DataFolder>, into: Option<String>) -> PyResult<Self> {
        let feed = Feed::start(sources, query, Incoming::prepare, |game| Incoming::of(&game), Batch(Vec::new()))?;
        Ok(Self { feed, folder, into, raised: None })
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<(u64, u64, u64)>> {
        if let Some(raised) = self.raised.take() {
            return Err(raised);
        }
        let Some(first) = self.feed.next(py)? else { return Ok(None) };
        let feed = &mut self.feed;
        let into = self.into.as_deref();
        let (imported, raised) = self.folder.get().write(py, move |library| {
            // The feed reads on threads of its own, so this one is free to write.
            let (imported, raised) = library.import_from(into, 1, |intake| add_all(first, feed, intake))?;
            Ok((imported, raised?))
        })?;
        self.raised = raised;
        Ok(Some((imported.added, imported.updated, imported.skipped)))
    }
}

/// Adds these games and those that follow them. Gives what the feed has raised, unless it has come to its end.
fn add_all(
    mut games: Vec<Incoming>,
    feed: &mut Feed<Vec<Incoming>>,
    intake: &mut Intake<'_>,
) -> Result<Option<PyErr>, Error> {
    loop {
        for game in games {
            intake.add(game)?;
        }
        // There is no Python to attach to once it is shutting down.
        games = match Python::try_attach(|py| feed.next(py)) {
            Some(Ok(Some(more))) => more,
            Some(Err(raised)) => return Ok(Some(raised)),
            Some(Ok(None)) | None => return Ok(None),
        };
    }
}
