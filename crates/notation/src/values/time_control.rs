//! The time for a game, and what each move adds.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// Each player's time, and what each move adds. Its text, which serde uses too, is in seconds: `300+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "String", try_from = "String")
)]
pub struct TimeControl {
    base: Duration,
    increment: Duration,
}

/// The text is not a [`TimeControl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a time for the game and seconds for each move, such as 5+3, each at most a week")]
#[non_exhaustive]
pub struct ParseTimeControlError;

impl TimeControl {
    /// So much time at the start, and so much more for each move.
    #[must_use]
    pub const fn new(base: Duration, increment: Duration) -> Self {
        Self { base, increment }
    }

    /// Reads `MINUTES+SECONDS`, as players say it. The increment may be left out.
    ///
    /// # Errors
    ///
    /// If there is no time for the game, or either part is more than a week.
    pub fn in_minutes(text: &str) -> Result<Self, ParseTimeControlError> {
        Self::parse(text, 60.0)
    }

    /// Each player's time at the start.
    #[must_use]
    pub const fn base(self) -> Duration {
        self.base
    }

    /// What each move adds.
    #[must_use]
    pub const fn increment(self) -> Duration {
        self.increment
    }

    /// The base is in units of so many seconds.
    fn parse(text: &str, unit: f64) -> Result<Self, ParseTimeControlError> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (duration(base, unit), duration(increment, 1.0)) {
            (Some(base), Some(increment)) if !base.is_zero() => Ok(Self { base, increment }),
            _ => Err(ParseTimeControlError),
        }
    }
}

fn duration(text: &str, unit: f64) -> Option<Duration> {
    const WEEK: f64 = 7.0 * 86_400.0;
    let seconds = text.trim().parse::<f64>().ok()? * unit;
    (0.0..=WEEK).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

impl FromStr for TimeControl {
    type Err = ParseTimeControlError;

    fn from_str(text: &str) -> Result<Self, ParseTimeControlError> {
        Self::parse(text, 1.0)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

impl From<TimeControl> for String {
    fn from(control: TimeControl) -> Self {
        control.to_string()
    }
}

impl TryFrom<String> for TimeControl {
    type Error = ParseTimeControlError;

    fn try_from(text: String) -> Result<Self, ParseTimeControlError> {
        text.parse()
    }
}
