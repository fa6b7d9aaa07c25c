//! Games as trees.

use std::{io, mem, vec};

use pyo3::prelude::*;
use rookroll_query::Search;

use super::feed::{Batcher, Feed, Place};
use super::{Query, Source};
use crate::errors::finding;
use crate::game::{Node, Record};

/// The text of a batch's games. It is small, so that their trees are still in the cache when Python gets them.
const BATCH_BYTES: u64 = 48 << 10;

#[derive(Default)]
struct Games {
    records: Vec<Record>,
    bytes: u64,
}

impl Batcher for Games {
    type Made = Record;
    type Batch = Vec<Record>;

    fn add(
        &mut self,
        mut record: Record,
        place: Place<'_>,
        send: impl Fn(Vec<Record>) -> io::Result<()>,
    ) -> io::Result<()> {
        let Place { file, report, .. } = place;
        record.number = Some(report.number);
        record.errors.extend(report.error.iter().map(|fault| finding(fault, file)));
        record.warnings.extend(report.warnings.iter().map(|warning| finding(warning, file)));
        self.records.push(record);
        self.bytes += report.span.end - report.span.start;
        if self.bytes < BATCH_BYTES { Ok(()) } else { send(mem::take(self).records) }
    }

    fn rest(&mut self) -> Option<Vec<Record>> {
        Some(mem::take(self).records)
    }
}

#[pyclass(module = "rookroll._native")]
pub(crate) struct GameFeed {
    feed: Feed<Vec<Record>>,
    ready: vec::IntoIter<Record>,
}

#[pymethods]
impl GameFeed {
    #[new]
    fn new(sources: Vec<Source>, query: &Query) -> PyResult<Self> {
        let prepare = |search: Search| search.only_tags([]).bulky();
        let feed = Feed::start(sources, query, prepare, |game| game.to_record().tree.into(), Games::default())?;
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
        Ok(self.ready.next().map(Node::from))
    }
}
