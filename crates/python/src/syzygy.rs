//! Syzygy tables, for `rookroll.syzygy`.

use std::path::PathBuf;

use pyo3::exceptions::PyOSError;
use pyo3::import_exception;
use pyo3::prelude::*;
use rookroll_core::Chess;
use rookroll_syzygy::{Error, Tablebase};

use crate::board::{Held, lock};
use crate::errors::argument;

import_exception!(rookroll.syzygy, MissingTableError);

fn exception(error: Error) -> PyErr {
    let text = error.to_string();
    match error {
        Error::Read { path, cause } => {
            PyOSError::new_err((cause.raw_os_error(), cause.to_string(), path.into_os_string()))
        }
        Error::Missing(_) | Error::NotCovered => MissingTableError::new_err(text),
        _ => PyOSError::new_err(text),
    }
}

fn chess(board: &Held<'_>) -> PyResult<Chess> {
    lock(board).position()?.chess().copied().ok_or_else(|| argument("Dice Chess has no endgame tables"))
}

#[pyclass(frozen, module = "rookroll._native")]
pub(crate) struct Tables(Tablebase);

#[pymethods]
impl Tables {
    /// `folders` is written as `PATH` is.
    #[new]
    fn new(py: Python<'_>, folders: PathBuf) -> PyResult<Self> {
        py.detach(|| Tablebase::open(folders)).map(Self).map_err(exception)
    }

    fn file_count(&self) -> usize {
        self.0.file_count()
    }

    fn wdl(&self, board: &Held<'_>) -> PyResult<i8> {
        self.0.wdl(&chess(board)?).map(|wdl| wdl as i8).map_err(exception)
    }

    fn dtz(&self, board: &Held<'_>) -> PyResult<i32> {
        self.0.dtz(&chess(board)?).map_err(exception)
    }
}
