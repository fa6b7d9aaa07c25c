//! Games as trees.

use std::sync::{Mutex, PoisonError};
use std::{io, mem, vec};

use pyo3::prelude::*;
use rookroll_notation::{GameTree, Reader, Report};
use rookroll_query::Search;

use super::feed::{Batcher, Feed, Place};
use super::{Query, Source};
use crate::errors::{Finding, PgnError, finding};
use crate::game::{Node, Record};

/// The text of a batch's games.
const BATCH_BYTES: u64 = 128 << 10;

/// A tree that Python's thread will build.
type Unbuilt = Box<dyn FnOnce() -> GameTree + Send + Sync>;

struct Pending {
    tree: Unbuilt,
    findings: Findings,
}

/// What the reader had to say about a game.
struct Findings {
    number: u64,
    errors: Vec<Finding>,
    warnings: Vec<Finding>,
}

impl Findings {
    fn of(report: &Report, file: Option<&str>) -> Self {
        Self {
            number: report.number,
            errors: report.error.iter().map(|fault| finding(fault, file)).collect(),
            warnings: report.warnings.iter().map(|warning| finding(warning, file)).collect(),
        }
    }

    fn about(self, tree: GameTree) -> Node {
        Record { number: Some(self.number), errors: self.errors, warnings: self.warnings, ..tree.into() }.into()
    }
}

#[derive(Default)]
struct Games {
    games: Vec<Pending>,
    bytes: u64,
}

impl Batcher for Games {
    type Made = Unbuilt;
    type Batch = Vec<Pending>;

    fn add(
        &mut self,
        tree: Unbuilt,
        place: Place<'_>,
        send: impl Fn(Vec<Pending>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.games.push(Pending { tree, findings: Findings::of(place.report, place.file) });
        self.bytes += place.report.span.end - place.report.span.start;
        if self.bytes < BATCH_BYTES { Ok(()) } else { send(mem::take(self).games) }
    }

    fn rest(&mut self) -> Option<Vec<Pending>> {
        Some(mem::take(self).games)
    }
}

#[pyclass(module = "rookroll._native")]
pub(crate) struct GameFeed {
    feed: Feed<Vec<Pending>>,
    ready: vec::IntoIter<Pending>,
}

#[pymethods]
impl GameFeed {
    #[new]
    fn new(sources: Vec<Source>, query: &Query) -> PyResult<Self> {
        let prepare = |search: Search| search.only_tags([]);
        let feed = Feed::start(
            sources,
            query,
            prepare,
            |game| Box::new(game.text().to_tree_later()) as Unbuilt,
            Games::default(),
        )?;
        Ok(Self { feed, ready: vec::IntoIter::default() })
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Node>> {
        while self.ready.len() == 0 {
            let Some(batch) = self.feed.next(py)? else { break };
            self.ready = batch.into_iter();
        }
        Ok(self.ready.next().map(|Pending { tree, findings }| findings.about(tree())))
    }
}

/// The games of a short piece of a file, for which a thread would cost more than the reading.
#[pyclass(module = "rookroll._native")]
pub(crate) struct Excerpt {
    /// The mutex is never locked: it only makes the reader `Sync`.
    reader: Mutex<Reader<'static>>,
    games_before: u64,
    lines_before: u64,
}

#[pymethods]
impl Excerpt {
    #[new]
    fn new(text: &[u8], games_before: u64, lines_before: u64) -> PyResult<Self> {
        let reader =
            Reader::new(io::Cursor::new(text.to_vec())).map_err(|error| PgnError::new_err(error.to_string()))?;
        Ok(Self { reader: Mutex::new(reader), games_before, lines_before })
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self) -> PyResult<Option<Node>> {
        let next = self.reader.get_mut().unwrap_or_else(PoisonError::into_inner).next().transpose();
        let Some(read) = next.map_err(|error| PgnError::new_err(error.to_string()))? else { return Ok(None) };
        let mut findings = Findings::of(&read.report, None);
        findings.number += self.games_before;
        for (_, _, line, _, game, _) in findings.errors.iter_mut().chain(&mut findings.warnings) {
            *line += self.lines_before;
            *game = findings.number;
        }
        Ok(Some(findings.about(read.tree)))
    }
}
