//! Games as trees.

use std::sync::{Mutex, PoisonError};
use std::{io, mem, vec};

use pyo3::prelude::*;
use rookroll_notation::{Reader, Report};
use rookroll_query::Search;

use super::feed::{Batcher, Feed, Place};
use super::{Query, Source};
use crate::errors::{PgnError, finding};
use crate::game::{Node, Record};

/// The text of a batch's games. It is small, so that their trees are still in the cache when Python gets them.
const BATCH_BYTES: u64 = 48 << 10;

fn note(record: &mut Record, report: &Report, file: Option<&str>) {
    record.number = Some(report.number);
    record.errors.extend(report.error.iter().map(|fault| finding(fault, file)));
    record.warnings.extend(report.warnings.iter().map(|warning| finding(warning, file)));
}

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
        note(&mut record, report, file);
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
        let Some(mut read) = next.map_err(|error| PgnError::new_err(error.to_string()))? else { return Ok(None) };
        read.report.number += self.games_before;
        let mut record = Record::from(read.tree);
        note(&mut record, &read.report, None);
        for (_, _, line, _, game, _) in record.errors.iter_mut().chain(&mut record.warnings) {
            *line += self.lines_before;
            *game = read.report.number;
        }
        Ok(Some(record.into()))
    }
}
