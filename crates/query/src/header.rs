//! A game's tags, in memory that serves game after game.

use rookroll_core::Color;
use rookroll_notation::{Date, Elo, GameResult, Tags, TimeControlTag};

/// A game's tags, and what they mean.
///
/// As in [`Tags`], names are matched exactly where possible, and else in any case.
#[derive(Clone, Debug, Default)]
pub struct Header {
    text: String,
    /// Where each name starts in `text`, where its value starts, and where that ends.
    bounds: Vec<[usize; 3]>,
}

impl Header {
    pub(crate) const PLAYERS: &[&str] = &["White", "Black"];
    pub(crate) const RATINGS: &[&str] = &["WhiteElo", "BlackElo"];
    pub(crate) const DATES: &[&str] = &["Date", "UTCDate"];

    #[inline]
    pub(crate) fn push(&mut self, name: &str, value: &str) {
        let start = self.text.len();
        self.text.push_str(name);
        self.text.push_str(value);
        self.bounds.push([start, start + name.len(), self.text.len()]);
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.bounds.clear();
    }

    /// The names and values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.bounds.iter().map(|&[start, middle, end]| (&self.text[start..middle], &self.text[middle..end]))
    }

    /// The value of a tag.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&str> {
        let own_name = |&[start, middle, _]: &[usize; 3]| &self.text.as_bytes()[start..middle];
        let exact = self.bounds.iter().find(|bounds| own_name(bounds) == name.as_bytes());
        let loose = || self.bounds.iter().find(|bounds| own_name(bounds).eq_ignore_ascii_case(name.as_bytes()));
        exact.or_else(loose).map(|&[_, middle, end]| &self.text[middle..end])
    }

    /// The value of a tag without the space round it, unless it is empty or a placeholder such as `?` or `-`.
    #[must_use]
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| value.contains(|c| !matches!(c, '?' | '.' | '-' | ' ')))
    }

    /// A player's name.
    #[must_use]
    pub fn player(&self, color: Color) -> Option<&str> {
        self.known(Self::PLAYERS[color.index()])
    }

    /// White's and Black's names.
    #[must_use]
    pub fn players(&self) -> [Option<&str>; 2] {
        Color::ALL.map(|color| self.player(color))
    }

    /// A player's rating.
    #[must_use]
    pub fn rating(&self, color: Color) -> Option<Elo> {
        self.get(Self::RATINGS[color.index()])?.parse().ok()
    }

    /// The `Result` tag, unless it leaves the result to the end of the record.
    pub(crate) fn result(&self) -> Option<GameResult> {
        self.get("Result")?.parse().ok().filter(|&result| result != GameResult::Unknown)
    }

    /// `Date`, or else `UTCDate`.
    #[must_use]
    pub fn date(&self) -> Option<Date> {
        Self::DATES.iter().find_map(|name| self.get(name)?.parse().ok())
    }

    /// The `TimeControl` tag as it is written. [`Found::time_control`](crate::Found::time_control) heeds the clocks too.
    pub(crate) fn time_control(&self) -> Option<TimeControlTag> {
        self.get("TimeControl")?.parse().ok()
    }

    /// The code in the `ECO` tag, without what some programs add to it, as in `B90a` or `B90/03`.
    #[must_use]
    pub fn eco(&self) -> Option<&str> {
        let code = self.get("ECO")?.trim().get(..3)?;
        matches!(code.as_bytes(), [b'A'..=b'E' | b'a'..=b'e', b'0'..=b'9', b'0'..=b'9']).then_some(code)
    }
}

impl From<&Tags> for Header {
    fn from(tags: &Tags) -> Self {
        let mut header = Self::default();
        tags.iter().for_each(|(name, value)| header.push(name, value));
        header
    }
}

/// Some names of tags, in any case.
#[derive(Clone, Debug)]
pub(crate) struct TagSet {
    names: Vec<String>,
    /// One bit for each name's [`outline`], which rules out most other names at once.
    outlines: u64,
}

#[inline]
fn outline(name: &str) -> u64 {
    let initial = usize::from(name.as_bytes().first().map_or(0, |initial| initial % 32));
    1 << ((initial + 11 * name.len()) % 64)
}

impl TagSet {
    pub(crate) fn new(names: &[String]) -> Self {
        Self { names: names.to_vec(), outlines: names.iter().fold(0, |all, name| all | outline(name)) }
    }

    #[inline]
    pub(crate) fn contains(&self, name: &str) -> bool {
        self.outlines & outline(name) != 0 && self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
    }
}
