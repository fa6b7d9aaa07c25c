//! Fetching from Lichess and Chess.com.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rookroll_library::Library;
use rookroll_sync::{Account, Client, Error, Site, Study, Tally};

use super::DataFolder;
use crate::errors::{SiteError, UnreachableError};
use crate::interrupt;
use crate::values::named;

fn exception(error: Error) -> PyErr {
    match error {
        Error::Library(error) => super::exception(error),
        _ if error.is_temporary() => UnreachableError::new_err(error.to_string()),
        _ => SiteError::new_err(error.to_string()),
    }
}

/// What a text names on a site: `study`, or `account` with its collection and its player. It is `None` for a file.
#[pyfunction]
pub(crate) fn site_source(text: &str) -> PyResult<Option<(&'static str, String, String)>> {
    if Study::is_meant_by(text) {
        return Ok(Some(("study", String::new(), String::new())));
    }
    let account: Option<Account> = Site::split(text).map(|_| named(text)).transpose()?;
    Ok(account.map(|account| ("account", account.collection(), account.name().to_owned())))
}

#[pyfunction]
pub(crate) fn fetch_study<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyBytes>> {
    let study: Study = named(text)?;
    let client = Client::from_env();
    let (sender, mut answer) = mpsc::channel();
    // It is not waited for, so that Ctrl-C need not wait for the site.
    interrupt::worker().spawn(move || drop(sender.send(client.study(&study))))?;
    Ok(PyBytes::new(py, &interrupt::receive(py, &mut answer)?.map_err(exception)?))
}

/// A download, which stops when this is dropped.
#[pyclass(module = "rookroll._native")]
pub(crate) struct Fetch {
    /// Each tally, with whether it is the last. The mutex is never locked: it only makes the receiver `Sync`.
    news: Mutex<Receiver<Result<(Tally, bool), Error>>>,
}

#[pymethods]
impl Fetch {
    #[new]
    fn new(folder: &DataFolder, account: &str) -> PyResult<Self> {
        let account: Account = named(account)?;
        let client = Client::from_env();
        let path = folder.path.clone();
        let (sender, news) = mpsc::sync_channel(1);
        interrupt::worker().spawn(move || {
            let mut tell = |tally, _| match sender.send(Ok((tally, false))) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            let library = Library::open(&path).map_err(Error::from);
            let last = library.and_then(|mut library| client.fetch(&account, &mut library, &mut tell));
            drop(sender.send(last.map(|tally| (tally, true))));
        })?;
        Ok(Self { news: Mutex::new(news) })
    }

    /// The games that are new, updated, passed over and kept so far, and whether the download is over.
    fn wait(&mut self, py: Python<'_>) -> PyResult<((u64, u64, u64, u64), bool)> {
        let news = self.news.get_mut().unwrap_or_else(PoisonError::into_inner);
        let (tally, is_last) = interrupt::receive(py, news)?.map_err(exception)?;
        Ok(((tally.added, tally.updated, tally.passed_over, tally.kept), is_last))
    }
}
