//! Games as trees.

use std::{io, mem, vec};

use pyo3::prelude::*;
use rookroll_notation::{GameTree, Report};
use rookroll_query::Search;

use super::feed::{Batcher, Feed, Place};
use super::{Query, Source};
use crate::errors::{Finding, finding};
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
pub(super) struct Findings {
    number: u64,
    errors: Vec<Finding>,
    warnings: Vec<Finding>,
}

impl Findings {
    pub(super) fn of(report: &Report, file: Option<&str>) -> Self {
        let faults = report.variation_faults.iter().chain(report.error.as_deref());
        Self {
            number: report.number,
            errors: faults.map(|fault| finding(fault, file)).collect(),
            warnings: report.warnings.iter().map(|warning| finding(warning, file)).collect(),
        }
    }

    pub(super) fn add_to(self, mut record: Record) -> Record {
        record.number = Some(self.number);
        record.errors = self.errors;
        record.warnings = self.warnings;
        record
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
        Ok(self.ready.next().map(|Pending { tree, findings }| findings.add_to(tree().into()).into()))
    }
}
