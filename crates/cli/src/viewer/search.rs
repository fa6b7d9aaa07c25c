//! The list's search: words that a row must hold, and filters as on the command line.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::ensure;
use rookroll_query::{Filter, Words};

use super::library::Library;
use crate::args;

/// How many rows are searched between two looks at the keyboard.
const STEP: usize = 100_000;

/// A search, which finds its rows a few at a time.
#[derive(Default)]
pub(super) struct Search {
    words: Words,
    wants_draw: bool,
    /// Why a filter is refused, or the files could not be read.
    pub(super) error: Option<String>,
    stage: Stage,
}

enum Stage {
    /// No filter was typed, and the rows tell all. This one comes next.
    Rows(usize),
    /// A filter must read the files, which waits until the list has read them.
    Waiting(Box<Filter>),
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
    /// Reads words, and filters as `elo:2000..` or `--elo 2000..`. Quotation marks hold words together.
    pub(super) fn new(query: &str) -> Self {
        let mut terms = terms(query).into_iter();
        let mut words = Vec::new();
        let mut filters = Vec::new();
        while let Some(term) = terms.next() {
            let is_filter = |name: &str| Filter::KINDS.iter().any(|kind| kind.name == name);
            let bare = term.trim_start_matches("--");
            match bare.split_once([':', '=']).filter(|(name, _)| is_filter(name)) {
                Some((name, value)) => filters.push((name.to_owned(), value.to_owned())),
                None if bare != term => filters.push((bare.to_owned(), terms.next().unwrap_or_default())),
                None => words.push(term),
            }
        }
        let wants_draw = words.extract_if(.., |word| word.eq_ignore_ascii_case("draw")).count() > 0;
        let (stage, error) = match Filter::from_pairs(filters.iter().map(|(name, value)| (&**name, &**value))) {
            Ok(filter) if filter.is_empty() => (Stage::default(), None),
            Ok(filter) => (Stage::Waiting(Box::new(filter)), None),
            Err(error) => (Stage::Over, Some(error.to_string())),
        };
        Self { words: Words::new(&words.join(" ")), wants_draw, error, stage }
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
            Stage::Waiting(filter) if !library.is_growing() => self.stage = search_files(library, (**filter).clone()),
            Stage::Files { found, .. } => loop {
                match found.try_recv() {
                    Ok(Ok((file, number))) => rows.extend(library.rows.find(file, number)),
                    Ok(Err(error)) => self.error = Some(format!("{error:#}")),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => break self.stage = Stage::Over,
                }
            },
            Stage::Waiting(_) | Stage::Over => {}
        }
        rows.retain(|&index| self.fits(library.rows.text(index)));
        rows
    }

    fn fits(&self, row: &str) -> bool {
        (self.words.is_empty() || self.words.are_in(row)) && (!self.wants_draw || row.contains("\n1/2-1/2\n"))
    }
}

/// An apostrophe within a word, as in `king's`, quotes nothing.
fn terms(query: &str) -> Vec<String> {
    let mut terms = vec![String::new()];
    let mut quote = None;
    for c in query.chars() {
        let Some(term) = terms.last_mut() else { break };
        match (c, quote) {
            (_, Some(open)) if c == open => quote = None,
            ('"', None) => quote = Some(c),
            ('\'', None) if term.is_empty() || term.ends_with([':', '=']) => quote = Some(c),
            (' ', None) => terms.push(String::new()),
            _ => term.push(c),
        }
    }
    terms.retain(|term| !term.is_empty());
    terms
}

fn search_files(library: &Library, filter: Filter) -> Stage {
    let (sender, found) = mpsc::channel();
    let token = Arc::new(());
    let wanted = Arc::downgrade(&token);
    let args = library.args.clone();
    let volumes = library.volumes.clone();
    std::thread::spawn(move || {
        let search = rookroll_query::Search::new(filter).only_tags([]).skimming().with_faulty();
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
