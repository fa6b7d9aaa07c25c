//! A game's tags.

use super::GameResult;

/// Few games have more tags.
const USUAL_COUNT: usize = 32;

/// A game's tags, in the order in which they were read or set.
///
/// Names are matched exactly where possible, and else in any case, so that a typed `[white "…"]` is found.
///
/// ```
/// let mut tags = rookroll_notation::Tags::new();
/// tags.set("White", "Morphy, Paul");
/// assert_eq!(tags.get("White"), Some("Morphy, Paul"));
/// assert_eq!(tags.get("Black"), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// No tags.
    #[must_use]
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        let exact = self.0.iter().position(|(own, _)| own == name);
        exact.or_else(|| self.0.iter().position(|(own, _)| own.eq_ignore_ascii_case(name)))
    }

    /// The value of a tag.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.position(name).map(|index| self.0[index].1.as_str())
    }

    /// The value of a tag, unless it is empty or a placeholder such as `?`, `-` or `????.??.??`.
    #[must_use]
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| is_known(value))
    }

    /// Changes a tag in its place, or adds it at the end.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.position(name) {
            Some(index) => self.0[index].1 = value.into(),
            None => self.push(name, value.into()),
        }
    }

    /// Adds a tag whose exact name is known to be new.
    pub(crate) fn push(&mut self, name: &str, value: String) {
        self.0.push((name.to_owned(), value));
    }

    /// As [`push`](Self::push), in the memory of a tag that is no longer needed.
    pub(crate) fn push_into(&mut self, mut spare: (String, String), name: &str, value: &str) {
        spare.0.clear();
        spare.0.push_str(name);
        spare.1.clear();
        spare.1.push_str(value);
        self.0.push(spare);
    }

    /// Removes all, for [`push_into`](Self::push_into).
    pub(crate) fn clear_into(&mut self, spare: &mut Vec<(String, String)>) {
        spare.append(&mut self.0);
        spare.truncate(USUAL_COUNT);
    }

    pub(crate) fn value_at(&self, index: usize) -> &str {
        &self.0[index].1
    }

    pub(crate) fn result(&self) -> GameResult {
        self.get("Result").and_then(GameResult::parse).unwrap_or_default()
    }

    pub(crate) fn set_result(&mut self, result: GameResult) {
        if self.get("Result") != Some(result.as_str()) {
            self.set("Result", result.as_str());
        }
    }

    /// Takes the result that the reader has found. An arbiter's score stays as it is written.
    pub(crate) fn note_result(&mut self, result: GameResult) {
        if result != GameResult::Unknown || self.get("Result").is_some_and(|tag| !GameResult::is_arbiters_score(tag)) {
            self.set_result(result);
        }
    }

    /// Removes a tag and gives its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.position(name).map(|index| self.0.remove(index).1)
    }

    /// The names and values, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> + DoubleEndedIterator + Clone {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The number of tags.
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no tags.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub(crate) fn is_known(value: &str) -> bool {
    value.contains(|c| !matches!(c, '?' | '.' | '-' | ' '))
}

impl<N: AsRef<str>, V: Into<String>> Extend<(N, V)> for Tags {
    fn extend<I: IntoIterator<Item = (N, V)>>(&mut self, tags: I) {
        for (name, value) in tags {
            self.set(name.as_ref(), value);
        }
    }
}

impl<N: AsRef<str>, V: Into<String>> FromIterator<(N, V)> for Tags {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(tags: I) -> Self {
        let mut all = Self::new();
        all.extend(tags);
        all
    }
}
