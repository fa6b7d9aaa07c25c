//! Reading archives. A thread searches them and sends batches, so that Python only ever waits on a channel.

mod columns;
mod excerpt;
mod feed;
mod games;
mod import;
mod positions;
mod stream;
mod table;

use std::path::PathBuf;

use pyo3::prelude::*;
use rookroll_dice::Rule;
use rookroll_notation::{Encoding, Letters};
use rookroll_query::Filter;

pub(crate) use excerpt::{Excerpt, count_games};
pub(crate) use games::GameFeed;
pub(crate) use import::ImportFeed;
pub(crate) use positions::PositionFeed;
pub(crate) use stream::Reply;
pub(crate) use table::{ArrowBatch, HOW_TO_PASS_OVER, TableFeed, TablePlan};

use crate::errors::{ArgumentError, about, argument};
use crate::values::{self, named};

/// What to read, and its name for people.
#[derive(FromPyObject)]
pub(crate) struct Source(Option<String>, Origin);

#[derive(FromPyObject)]
enum Origin {
    Stored(Stored),
    /// A function that gives a [`Reply`] the next bytes.
    Stream(Py<PyAny>),
}

/// What the reading thread can open by itself.
#[derive(Clone, FromPyObject)]
enum Stored {
    File(PathBuf),
    /// A library's folder, and perhaps one of its collections.
    Library(PathBuf, Option<String>),
}

/// What becomes of a faulty game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnFault {
    Raise,
    Warn,
    Skip,
    Keep,
}

/// How to read, and which games.
#[pyclass(frozen, module = "rookroll._native")]
#[derive(Clone)]
pub(crate) struct Query {
    filter: Filter,
    on_fault: OnFault,
    dice: Option<Rule>,
    encoding: Option<Encoding>,
    letters: Option<Letters>,
    strict: bool,
    threads: usize,
}

#[pymethods]
impl Query {
    #[new]
    fn new(
        filters: Vec<(String, String)>,
        errors: &str,
        dice: Option<&str>,
        encoding: Option<&str>,
        letters: Option<&str>,
        strict: bool,
        threads: Option<i64>,
    ) -> PyResult<Self> {
        let on_fault = match errors {
            "raise" => OnFault::Raise,
            "warn" => OnFault::Warn,
            "skip" => OnFault::Skip,
            "keep" => OnFault::Keep,
            _ => return Err(about::<ArgumentError>(errors, "errors is raise, warn, skip or keep")),
        };
        let pairs = filters.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        Ok(Self {
            filter: Filter::from_pairs(pairs).map_err(argument)?,
            on_fault,
            dice: dice.map(named).transpose()?,
            encoding: encoding.map(named).transpose()?,
            letters: letters.map(named).transpose()?,
            strict,
            threads: values::threads(threads)?,
        })
    }
}
