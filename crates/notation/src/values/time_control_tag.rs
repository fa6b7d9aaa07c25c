//! How much time the players of a record had.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::{ParseTagError, TimeControl};

/// What the `TimeControl` tag says. Of several periods, as in `40/7200:3600`, it is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimeControlTag {
    /// `-`: no clock. Lichess writes this for correspondence games.
    Unlimited,
    /// `300`, `180+2`, `40/5400+30` or `90min+30sec`.
    Clock {
        /// The moves to be made in that time, or `None` for the whole game.
        moves: Option<u32>,
        /// The time at the start, and what each move adds.
        time: TimeControl,
    },
    /// `*180`: the time that one player uses goes to the other.
    Hourglass(Duration),
}

impl TimeControlTag {
    /// Its class by Lichess's bounds, which go by the time that a player has for 40 moves.
    #[must_use]
    pub fn speed(self) -> Speed {
        let seconds = match self {
            Self::Unlimited => f64::INFINITY,
            Self::Hourglass(time) => time.as_secs_f64(),
            Self::Clock { moves, time } => {
                let periods = moves.map_or(1, |moves| 40u32.div_ceil(moves.max(1)));
                f64::from(periods) * time.base().as_secs_f64() + 40.0 * time.increment().as_secs_f64()
            }
        };
        match seconds {
            ..180.0 => Speed::Bullet,
            ..480.0 => Speed::Blitz,
            ..1500.0 => Speed::Rapid,
            ..21_600.0 => Speed::Classical,
            _ => Speed::Correspondence,
        }
    }

    /// The same in minutes, as broadcasts write `90+30`, if its number is small enough for that. Only the clocks can
    /// tell which was meant.
    #[must_use]
    pub fn in_minutes(self) -> Option<Self> {
        const LONGEST: Duration = Duration::from_secs(180);
        match self {
            Self::Clock { moves, time } if !time.base().is_zero() && time.base() <= LONGEST => {
                Some(Self::Clock { moves, time: TimeControl::new(time.base() * 60, time.increment()) })
            }
            _ => None,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        if text == "-" {
            return Some(Self::Unlimited);
        }
        let period = text.split(':').next()?;
        if let Some(time) = period.strip_prefix('*') {
            return duration(time).map(Self::Hourglass);
        }
        let (moves, time) = match period.split_once('/') {
            Some((moves, time)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), time),
            // A period for the whole game has no other after it, so this is a time such as 1:30:00.
            None if period != text => return None,
            None => (None, period),
        };
        let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
        Some(Self::Clock { moves, time: TimeControl::new(duration(base)?, duration(increment)?) })
    }
}

/// A number of seconds, unless a unit follows it.
fn duration(text: &str) -> Option<Duration> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let unit = match unit.trim().to_ascii_lowercase().as_str() {
        "" | "s" | "sec" | "secs" | "seconds" | "\"" | "''" => 1.0,
        "m" | "min" | "mins" | "minutes" | "'" => 60.0,
        _ => return None,
    };
    Duration::try_from_secs_f64(number.parse::<f64>().ok()? * unit).ok()
}

impl FromStr for TimeControlTag {
    type Err = ParseTagError;

    fn from_str(text: &str) -> Result<Self, ParseTagError> {
        Self::parse(text.trim()).ok_or(ParseTagError("a time control in seconds, such as 180+2 or 40/7200"))
    }
}

/// As the tag has it.
impl fmt::Display for TimeControlTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unlimited => f.write_str("-"),
            Self::Hourglass(time) => write!(f, "*{}", time.as_secs_f64()),
            Self::Clock { moves: None, time } => time.fmt(f),
            Self::Clock { moves: Some(moves), time } if time.increment().is_zero() => {
                write!(f, "{moves}/{}", time.base().as_secs_f64())
            }
            Self::Clock { moves: Some(moves), time } => write!(f, "{moves}/{time}"),
        }
    }
}

/// The class of a [`TimeControlTag`], by the time for 40 moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Speed {
    /// Under 3 minutes.
    Bullet,
    /// Under 8 minutes.
    Blitz,
    /// Under 25 minutes.
    Rapid,
    /// Under 6 hours.
    Classical,
    /// Longer, or without a clock.
    Correspondence,
}

impl Speed {
    /// All, from the fastest.
    pub const ALL: &[Self] = &[Self::Bullet, Self::Blitz, Self::Rapid, Self::Classical, Self::Correspondence];

    /// Its name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bullet => "bullet",
            Self::Blitz => "blitz",
            Self::Rapid => "rapid",
            Self::Classical => "classical",
            Self::Correspondence => "correspondence",
        }
    }
}

impl FromStr for Speed {
    type Err = ParseTagError;

    fn from_str(text: &str) -> Result<Self, ParseTagError> {
        let speed = Self::ALL.iter().find(|speed| speed.name().eq_ignore_ascii_case(text.trim()));
        speed.copied().ok_or(ParseTagError("bullet, blitz, rapid, classical or correspondence"))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
