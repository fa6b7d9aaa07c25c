//! The typed values of tags: ratings, dates and time controls.

mod date;
mod time_control;
mod time_control_tag;

use std::fmt;
use std::str::FromStr;

use rookroll_core::Color;

pub use date::Date;
pub use time_control::{ParseTimeControlError, TimeControl};
pub use time_control_tag::{Speed, TimeControlTag};

use crate::Tags;

/// A text is no [`Elo`], [`Date`], [`TimeControlTag`] or [`Speed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseTagError(&'static str);

/// A player's rating, as the tags `WhiteElo` and `BlackElo` give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Elo(pub u16);

/// A question mark may follow, as for a provisional rating. Programs write 0 for a player who has none.
impl FromStr for Elo {
    type Err = ParseTagError;

    fn from_str(text: &str) -> Result<Self, ParseTagError> {
        let number = text.trim().trim_end_matches('?').parse().ok().filter(|&number| number > 0);
        number.map(Self).ok_or(ParseTagError("a rating such as 1850"))
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Typed values. A tag that is missing or cannot be understood gives `None`.
///
/// ```
/// use rookroll_core::Color;
/// use rookroll_notation::{Elo, Speed, Tags};
///
/// let tags = Tags::from_iter([("WhiteElo", "2830"), ("Date", "2024.03.??"), ("TimeControl", "180+2")]);
/// assert_eq!(tags.rating(Color::White), Some(Elo(2830)));
/// assert_eq!(tags.date().map(|date| (date.year(), date.month(), date.day())), Some((2024, Some(3), None)));
/// assert_eq!(tags.time_control().map(|control| control.speed()), Some(Speed::Blitz));
/// ```
impl Tags {
    /// `WhiteElo` or `BlackElo`.
    #[must_use]
    pub fn rating(&self, color: Color) -> Option<Elo> {
        self.get(color.pick("WhiteElo", "BlackElo"))?.parse().ok()
    }

    /// `Date`, or else `UTCDate`, which is all that Lichess's studies and older files have.
    #[must_use]
    pub fn date(&self) -> Option<Date> {
        ["Date", "UTCDate"].into_iter().find_map(|name| self.get(name)?.parse().ok())
    }

    /// `TimeControl`, as it is written. [`GameTree::time_control`](crate::GameTree::time_control) heeds the clocks too.
    #[must_use]
    pub fn time_control(&self) -> Option<TimeControlTag> {
        self.get("TimeControl")?.parse().ok()
    }
}
