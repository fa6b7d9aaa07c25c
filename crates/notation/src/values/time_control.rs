//! How much time the players had.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::ParseTagError;

/// What the `TimeControl` tag says. Of several periods, as in `40/7200:3600`, it is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimeControl {
    /// `-`: no clock. Lichess writes this for correspondence games.
    Unlimited,
    /// `300`, `180+2` or `40/5400+30`.
    Clock {
        /// The moves to be made in that time, or `None` for the whole game.
        moves: Option<u32>,
        /// The time at the start.
        base: Duration,
        /// What each move adds.
        increment: Duration,
    },
    /// `*180`: the time that one player uses goes to the other.
    Hourglass(Duration),
}

impl TimeControl {
    /// Its class by Lichess's bounds, which go by the time that a player has for 40 moves.
    #[must_use]
    pub fn speed(self) -> Speed {
        let seconds = match self {
            Self::Unlimited => f64::INFINITY,
            Self::Hourglass(time) => time.as_secs_f64(),
            Self::Clock { moves, base, increment } => {
                let periods = moves.map_or(1, |moves| 40u32.div_ceil(moves.max(1)));
                f64::from(periods) * base.as_secs_f64() + 40.0 * increment.as_secs_f64()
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

    fn parse(text: &str) -> Option<Self> {
        let seconds = |text: &str| Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
        if text == "-" {
            return Some(Self::Unlimited);
        }
        let period = text.split(':').next()?;
        if let Some(time) = period.strip_prefix('*') {
            return seconds(time).map(Self::Hourglass);
        }
        let (moves, time) = match period.split_once('/') {
            Some((moves, time)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), time),
            // A period for the whole game has no other after it, so this is a time such as 1:30:00.
            None if period != text => return None,
            None => (None, period),
        };
        let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
        Some(Self::Clock { moves, base: seconds(base)?, increment: seconds(increment)? })
    }
}

impl FromStr for TimeControl {
    type Err = ParseTagError;

    fn from_str(text: &str) -> Result<Self, ParseTagError> {
        Self::parse(text.trim()).ok_or(ParseTagError("a time control in seconds, such as 180+2 or 40/7200"))
    }
}

/// As the tag has it.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unlimited => f.write_str("-"),
            Self::Hourglass(time) => write!(f, "*{}", time.as_secs_f64()),
            Self::Clock { moves, base, increment } => {
                moves.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
                write!(f, "{}+{}", base.as_secs_f64(), increment.as_secs_f64())
            }
        }
    }
}

/// The class of a [`TimeControl`], by the time for 40 moves.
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
