//! The games of a short piece of a file, for which a thread would cost more than the reading.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use rookroll_notation::Reader;

use super::games::Findings;
use crate::errors::PgnError;
use crate::game::{Node, Record};

fn unreadable(error: io::Error) -> PyErr {
    PgnError::new_err(error.to_string())
}

#[pyclass(frozen, module = "rookroll._native")]
pub(crate) struct Excerpt {
    reader: Mutex<Reader<'static>>,
    /// Unknown once the file has been moved by `seek`.
    games_before: Option<u64>,
    lines_before: u64,
}

impl Excerpt {
    fn reader(&self) -> MutexGuard<'_, Reader<'static>> {
        self.reader.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Excerpt {
    #[new]
    fn new(text: &[u8], games_before: Option<u64>, lines_before: u64) -> PyResult<Self> {
        let reader = Reader::new(io::Cursor::new(text.to_vec())).map_err(unreadable)?;
        Ok(Self { reader: Mutex::new(reader.past_faulty_variations()), games_before, lines_before })
    }

    /// The next game, with the whole roster or with only the tags that it has.
    fn game(&self, has_roster: bool) -> PyResult<Option<Node>> {
        let Some(read) = self.reader().next().transpose().map_err(unreadable)? else { return Ok(None) };
        let record = if has_roster { Record::from(read.tree) } else { Record::bare(read.tree) };
        let mut record = Findings::of(&read.report, None).add_to(record);
        record.number = self.games_before.map(|before| before + read.report.number);
        for (_, _, line, _, game, _) in record.errors.iter_mut().chain(&mut record.warnings) {
            *line += self.lines_before;
            *game += self.games_before.unwrap_or(0);
        }
        Ok(Some(record.into()))
    }

    /// The tags of the next game, whose moves are passed over.
    fn tags(&self) -> PyResult<Option<Vec<(String, String)>>> {
        let entry = self.reader().skim().map_err(unreadable)?;
        Ok(entry.map(|entry| entry.tags.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect()))
    }
}

#[pyfunction]
pub(crate) fn count_games(text: &[u8]) -> PyResult<u64> {
    let mut reader = Reader::new(text).map_err(unreadable)?;
    reader.pass_over(u64::MAX).map_err(unreadable)?;
    Ok(reader.games_read())
}
