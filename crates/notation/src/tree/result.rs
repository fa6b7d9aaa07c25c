//! The result that a record gives.

use std::fmt;

use rookroll_core::{Color, Outcome};

use crate::decode::first_char;
use crate::text::{self, is_space, match_plain};

/// The result that a record gives. Unlike an [`Outcome`] it has no reason, and may be open.
///
/// ```
/// use rookroll_notation::GameResult;
///
/// assert_eq!("½–½".parse(), Ok(GameResult::Draw));
/// assert_eq!(GameResult::WhiteWins.to_string(), "1-0");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `0-1`
    BlackWins,
    /// `1/2-1/2`
    Draw,
    /// `*`: unfinished or unknown.
    #[default]
    Unknown,
}

impl GameResult {
    /// The standard spelling.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }

    /// The side that won.
    #[must_use]
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::WhiteWins => Some(Color::White),
            Self::BlackWins => Some(Color::Black),
            Self::Draw | Self::Unknown => None,
        }
    }

    /// White's points, a draw counting a half.
    #[must_use]
    pub const fn score(self) -> Option<f32> {
        match self {
            Self::WhiteWins => Some(1.0),
            Self::BlackWins => Some(0.0),
            Self::Draw => Some(0.5),
            Self::Unknown => None,
        }
    }

    /// Reads a result in its standard spelling, or as people type it: `1:0`, `0 - 1`, `½-½`, `0.5-0.5`, `+/-`. An
    /// arbiter's score that is none of the three, such as `1/2-0`, is unknown.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim_matches(is_space);
        let whole = Self::parse_prefix(text.as_bytes()).filter(|&(_, len)| len == text.len());
        whole.map(|(result, _)| result).or_else(|| Self::forfeit(text))
    }

    /// A game that was not played, or not won on the board. Among the moves these signs mean something else.
    fn forfeit(text: &str) -> Option<Self> {
        let signs: String = text.chars().filter(|&c| !is_space(c)).map(text::plain).collect();
        match signs.to_ascii_lowercase().as_str() {
            "+/-" | "+:-" | "+-" | "+--" | "1f-0f" | "1-0f" | "1-0ff" => Some(Self::WhiteWins),
            "-/+" | "-:+" | "-+" | "--+" | "0f-1f" | "0-1f" | "0-1ff" => Some(Self::BlackWins),
            "=/=" | "=:=" | "=-=" => Some(Self::Draw),
            "-/-" | "-:-" | "0-0" | "0:0" | "0f-0f" | "1-1" | "1-1/2" | "1/2-1" => Some(Self::Unknown),
            _ => None,
        }
    }

    pub(crate) fn is_forfeit(text: &str) -> bool {
        Self::forfeit(text).is_some()
    }

    /// Whether this is a score that PGN has no result for, and so must stay as it is written.
    pub(crate) fn is_arbiters_score(text: &str) -> bool {
        Self::parse(text) == Some(Self::Unknown) && !text.contains('*')
    }

    /// The result at the start of `bytes` in standard spelling, if white space or the end follows, and its length.
    #[inline]
    pub(crate) fn parse_standard(bytes: &[u8]) -> Option<(Self, usize)> {
        let (result, len) = match bytes {
            [b'1', b'-', b'0', ..] => (Self::WhiteWins, 3),
            [b'0', b'-', b'1', ..] => (Self::BlackWins, 3),
            [b'1', b'/', b'2', b'-', b'1', b'/', b'2', ..] => (Self::Draw, 7),
            [b'*', ..] => (Self::Unknown, 1),
            _ => return None,
        };
        bytes.get(len).is_none_or(|&next| next <= b' ').then_some((result, len))
    }

    /// The result at the start of `bytes`, and its length.
    pub(crate) fn parse_prefix(bytes: &[u8]) -> Option<(Self, usize)> {
        if let Some(standard) = Self::parse_standard(bytes) {
            return Some(standard);
        } else if bytes.starts_with(b"*") {
            return Some((Self::Unknown, 1));
        }
        let (white, first) = half_points(bytes)?;
        let second = || {
            let dash = skip_space(bytes, first);
            let width = ["--", "-", ":"].iter().find_map(|sign| match_plain(&bytes[dash..], sign))?;
            let start = skip_space(bytes, dash + width);
            half_points(&bytes[start..]).map(|(black, len)| (black, start + len))
        };
        let (result, len) = match (white, second()) {
            (2, Some((0, len))) => (Self::WhiteWins, len),
            (0, Some((2, len))) => (Self::BlackWins, len),
            (1, Some((1, len))) => (Self::Draw, len),
            (1, Some((0, len))) | (0, Some((1, len))) => (Self::Unknown, len),
            (1, None) => (Self::Draw, first),
            _ => return None,
        };
        let goes_on = bytes.get(len).is_some_and(|&next| next.is_ascii_alphanumeric() || matches!(next, b'-' | b'/'));
        (!goes_on).then_some((result, len))
    }
}

fn half_points(bytes: &[u8]) -> Option<(u8, usize)> {
    const SPELLINGS: [(&str, u8); 7] = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0), ("O", 0)];
    SPELLINGS.iter().find_map(|&(spelling, halves)| Some((halves, match_plain(bytes, spelling)?)))
}

fn skip_space(bytes: &[u8], at: usize) -> usize {
    match first_char(&bytes[at..]) {
        Some((c, len)) if is_space(c) && !c.is_control() => at + len,
        _ => at,
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        match outcome.winner {
            Some(Color::White) => Self::WhiteWins,
            Some(Color::Black) => Self::BlackWins,
            None => Self::Draw,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
