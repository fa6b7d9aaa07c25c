//! The time for a game, and what each move adds.

use std::{fmt, time::Duration};

/// It displays as the `TimeControl` tag has it, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub(crate) base: Duration,
    pub(crate) increment: Duration,
}

impl TimeControl {
    /// Reads `MINUTES+SECONDS`, as players say it.
    pub(crate) fn in_minutes(text: &str) -> Result<Self, String> {
        Self::parse(text, 60.0)
    }

    /// Reads `SECONDS+SECONDS`, as tags and engine matches have it.
    pub(crate) fn in_seconds(text: &str) -> Result<Self, String> {
        Self::parse(text, 1.0)
    }

    /// The base is in units of so many seconds. The increment may be left out.
    fn parse(text: &str, unit: f64) -> Result<Self, String> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (duration(base, unit), duration(increment, 1.0)) {
            (Some(base), Some(increment)) if !base.is_zero() => Ok(Self { base, increment }),
            _ => Err("expected a time for the game and seconds for each move, such as 5+3, each at most a week".into()),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

/// Reads a number of units of so many seconds, up to a week.
pub(crate) fn duration(text: &str, unit: f64) -> Option<Duration> {
    const WEEK: f64 = 7.0 * 86_400.0;
    let seconds = text.trim().parse::<f64>().ok()? * unit;
    (0.0..=WEEK).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}
