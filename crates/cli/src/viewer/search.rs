//! The list's search: words that a row must hold, and filters as on the command line.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::ensure;
use rookroll_query::Query;

use super::library::Library;
use crate::args;

/// How many rows are searched between two looks at the keyboard.
const STEP: usize = 100_000;

/// A search, which finds its rows a few at a time.
#[derive(Default)]
pub(super) struct Search {
    query: Query,
    /// Why a filter is refused, or the files could not be read.
    pub(super) error: Option<String>,
    stage: Stage,
}

enum Stage {
    /// No filter was typed, and the rows tell all. This one comes next.
    Rows(usize),
    /// A filter must read the files, which waits until the list has read them.
    Waiting,
    /// Gives the file and number of each game that passes. The thread ends when the token is dropped.
    Files {
        found: Receiver<anyhow::Result<(u32, u64)>>,
        _token: Arc<()>,
    },
    Over,
}

impl Default for Stage {
    fn default() -> Self {
        Self::Rows(0)
    }
}

impl Search {
    pub(super) fn new(text: &str) -> Self {
        match text.parse::<Query>() {
            Ok(query) if query.filter.is_empty() => Self { query, error: None, stage: Stage::default() },
            Ok(query) => Self { query, error: None, stage: Stage::Waiting },
            Err(error) => Self { query: Query::default(), error: Some(error.to_string()), stage: Stage::Over },
        }
    }

    /// Whether all rows that the library has so far have been searched.
    pub(super) fn is_done(&self, library: &Library) -> bool {
        matches!(self.stage, Stage::Over) || matches!(self.stage, Stage::Rows(next) if next == library.len())
    }

    /// Searches some more, and gives the indexes of the rows that fit, in order.
    pub(super) fn advance(&mut self, library: &Library) -> Vec<usize> {
        let mut rows = Vec::new();
        match &mut self.stage {
            Stage::Rows(next) => {
                rows.extend(*next..library.len().min(*next + STEP));
                *next += rows.len();
            }
            Stage::Waiting if !library.is_growing() => self.stage = search_files(library, &self.query),
            Stage::Files { found, .. } => loop {
                match found.try_recv() {
                    Ok(Ok((file, number))) => rows.extend(library.rows.find(file, number)),
                    Ok(Err(error)) => self.error = Some(format!("{error:#}")),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => break self.stage = Stage::Over,
                }
            },
            Stage::Waiting | Stage::Over => {}
        }
        rows.retain(|&index| library.rows.games.fits(index, &self.query));
        rows
    }
}

fn search_files(library: &Library, query: &Query) -> Stage {
    let search = query.search().only_tags([]);
    let (sender, found) = mpsc::channel();
    let token = Arc::new(());
    let wanted = Arc::downgrade(&token);
    let args = library.args.clone();
    let volumes = library.volumes.clone();
    std::thread::spawn(move || {
        let searched = (0..).zip(&volumes).try_for_each(|(file, volume)| {
            let each = |report: rookroll_notation::Report, passed: Option<()>| {
                ensure!(wanted.strong_count() > 0, "the search is over");
                Ok(passed.map_or(Ok(()), |()| sender.send(Ok((file, report.number))))?)
            };
            args.read(volume.input_from(0), &search, args::threads_or_cores(None), |_| (), each).map(drop)
        });
        if let Err(error) = searched {
            let _ = sender.send(Err(error));
        }
    });
    Stage::Files { found, _token: token }
}
