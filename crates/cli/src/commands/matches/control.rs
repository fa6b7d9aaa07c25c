//! `--tc`: a time control as engine matches write it.

use std::{fmt, num::NonZero, str::FromStr, time::Duration};

use crate::time_control::duration;

/// `[MOVES/]SECONDS[+SECONDS]`. It displays as the `TimeControl` tag has it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Control {
    /// After so many moves, a player gets the time again.
    pub(super) moves: Option<NonZero<u32>>,
    pub(super) time: Duration,
    pub(super) increment: Duration,
}

impl FromStr for Control {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (moves, rest) = match text.split_once('/') {
                Some((moves, rest)) => (Some(moves.trim().parse().ok()?), rest),
                None => (None, text),
            };
            let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let time = duration(time, 1.0).filter(|time| !time.is_zero())?;
            Some(Self { moves, time, increment: duration(increment, 1.0)? })
        };
        read().ok_or("expected seconds, each at most a week, such as 10+0.1, or 40/60 for every 40 moves")
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = self.time.as_secs_f64();
        let increment = self.increment.as_secs_f64();
        match self.moves {
            Some(moves) if self.increment.is_zero() => write!(f, "{moves}/{time}"),
            Some(moves) => write!(f, "{moves}/{time}+{increment}"),
            None => write!(f, "{time}+{increment}"),
        }
    }
}
