//! What a person types into a search box.

use crate::{Filter, FilterError, Words};

/// Words that a game's row must hold, and filters as `elo:2000..` or `--elo 2000..`. Quotation marks hold words together.
///
/// ```
/// let query: rookroll_query::Query = "reti draw elo:2000..".parse()?;
/// assert!(query.fits("Réti, Richard\n1/2-1/2\n") && !query.filter.is_empty());
/// # Ok::<(), rookroll_query::FilterError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// The filters among the terms.
    pub filter: Filter,
    words: Words,
    wants_draw: bool,
}

impl Query {
    /// Whether a row holds the words. Each of its fields ends in a line feed, and the result is not the first.
    #[must_use]
    pub fn fits(&self, row: &str) -> bool {
        (self.words.is_empty() || self.words.are_in(row)) && (!self.wants_draw || row.contains("\n1/2-1/2\n"))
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
                None => words.push(term),
            }
        }
        let wants_draw = words.extract_if(.., |word| word.eq_ignore_ascii_case("draw")).count() > 0;
        let filter = Filter::from_pairs(filters.iter().map(|(name, value)| (&**name, &**value)))?;
        Ok(Self { filter, words: Words::new(&words.join(" ")), wants_draw })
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
