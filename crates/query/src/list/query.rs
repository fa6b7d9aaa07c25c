//! What a person types into a search box.

use std::io;
use std::ops::Range;

use rookroll_notation::Reader;

use super::GameRow;
use crate::text::Words;
use crate::{Filter, FilterError, Found, Search};

/// Words that a game's row must hold, and filters as `elo:2000..` or `--elo 2000..`. Quotation marks hold words together.
///
/// ```
/// let query: rookroll_query::Query = "reti draw plies:..40".parse()?;
/// let row = query.row_of("[White \"Réti, Richard\"] 1. Nf3 1/2-1/2").unwrap();
/// assert_eq!(row.title(), "Réti, Richard – Black");
/// # Ok::<(), rookroll_query::FilterError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// The filters among the terms.
    pub filter: Filter,
    words: Words,
}

/// A part of the games that fit a [`Query`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// How many fit in all.
    pub count: usize,
    /// Those that were asked for, each with its number in the file.
    pub rows: Vec<(u64, GameRow)>,
}

impl Query {
    /// The words, folded. Each may be any part of a row's [`search_text`](GameRow::search_text), so that a list
    /// narrows while a person types. `draw` stands here as `1/2-1/2`.
    #[must_use]
    pub fn words(&self) -> &[String] {
        &self.words.0
    }

    /// Whether a row's text holds the words. The filters are not asked.
    #[must_use]
    pub fn fits(&self, text: &str) -> bool {
        self.words.are_in(text)
    }

    /// The search for the filters. A faulty game is listed, but cannot be said to pass a filter.
    #[must_use]
    pub fn search(&self) -> Search {
        let search = Search::new(self.filter.clone()).skimming();
        if self.filter.is_empty() { search.with_faulty() } else { search }
    }

    /// The row of the first game of a text, if it fits both the words and the filters.
    #[must_use]
    pub fn row_of(&self, pgn: &str) -> Option<GameRow> {
        self.search().first_in(pgn, |game| GameRow::of(&game)).filter(|row| self.fits(&row.lines()))
    }

    /// Searches a file on the caller's thread. `wanted` picks among the games that fit, counting from 0.
    ///
    /// # Errors
    ///
    /// If the input cannot be read.
    pub fn list(&self, reader: Reader<'_>, wanted: Range<usize>) -> io::Result<Page> {
        let mut page = Page::default();
        let make = |game: Found<'_>| GameRow::of(&game);
        self.search().run(reader, 1, make, |report, row| {
            if let Some(row) = row.filter(|row| self.fits(&row.lines())) {
                if wanted.contains(&page.count) {
                    page.rows.push((report.number, row));
                }
                page.count += 1;
            }
            io::Result::Ok(())
        })?;
        Ok(page)
    }
}

impl std::str::FromStr for Query {
    type Err = FilterError;

    fn from_str(query: &str) -> Result<Self, FilterError> {
        let mut terms = terms(query).into_iter();
        let mut words = Vec::new();
        let mut filters = Vec::new();
        while let Some(term) = terms.next() {
            let is_filter = |name: &str| Filter::KINDS.iter().any(|kind| kind.name == name);
            let bare = term.trim_start_matches("--");
            match bare.split_once([':', '=']).filter(|(name, _)| is_filter(name)) {
                Some((name, value)) => filters.push((name.to_owned(), value.to_owned())),
                None if bare != term => filters.push((bare.to_owned(), terms.next().unwrap_or_default())),
                None if term.eq_ignore_ascii_case("draw") => words.push("1/2-1/2".to_owned()),
                None => words.push(term),
            }
        }
        let filter = Filter::from_pairs(filters.iter().map(|(name, value)| (&**name, &**value)))?;
        Ok(Self { filter, words: Words::new(&words.join(" ")) })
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
