//! The library that the terminal, the server and Python share.
//!
//! Each call opens its own connection and leaves the GIL free, so threads, forks and pickles need nothing more.

mod accounts;
mod games;

use std::path::{Path, PathBuf};
use std::time::Duration;

use pyo3::prelude::*;
use rookroll_library::{Error, Library, Memory};

pub(crate) use accounts::{Fetch, fetch_study, site_source};

use crate::errors::LibraryError;

pub(crate) fn exception(error: Error) -> PyErr {
    LibraryError::new_err(error.to_string())
}

/// The library of a folder, or an empty one if nothing was ever kept there: reading makes no folder.
pub(crate) fn existing(folder: &Path) -> Result<Library, Error> {
    Library::open_existing(folder)?.map_or_else(|| Library::in_memory(&Memory::default(), || Duration::ZERO), Ok)
}

#[pyclass(frozen, module = "rookroll._native")]
pub(crate) struct DataFolder {
    #[pyo3(get)]
    pub(crate) path: PathBuf,
}

impl DataFolder {
    pub(crate) fn read<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Library) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| work(&mut existing(&self.path)?)).map_err(exception)
    }

    pub(crate) fn write<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Library) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| work(&mut Library::open(&self.path)?)).map_err(exception)
    }
}

#[pymethods]
impl DataFolder {
    #[new]
    fn new(path: Option<PathBuf>) -> PyResult<Self> {
        let path = path.or_else(rookroll_library::default_folder);
        let path =
            path.ok_or_else(|| LibraryError::new_err("there is no home folder; name a folder for the library"))?;
        Ok(Self { path: std::path::absolute(path)? })
    }

    fn collections(&self, py: Python<'_>) -> PyResult<Vec<(String, u64)>> {
        let collections = self.read(py, |library| library.collections())?;
        Ok(collections.into_iter().map(|collection| (collection.name, collection.games)).collect())
    }

    fn count(&self, py: Python<'_>, collection: Option<&str>) -> PyResult<u64> {
        self.read(py, |library| library.count(collection))
    }

    fn rename_collection(&self, py: Python<'_>, old: &str, new: &str) -> PyResult<()> {
        self.read(py, |library| library.rename_collection(old, new))
    }

    fn delete_collection(&self, py: Python<'_>, name: &str) -> PyResult<u64> {
        self.read(py, |library| library.delete_collection(name))
    }
}
