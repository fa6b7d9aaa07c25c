//! `--tc`: a time control as engine matches write it.

use std::{num::NonZero, str::FromStr};

use rookroll_notation::{TimeControl, TimeControlTag};

/// `[MOVES/]SECONDS[+SECONDS]`
#[derive(Clone, Copy, Debug)]
pub(super) struct Control {
    /// After so many moves, a player gets the time again.
    pub(super) moves: Option<NonZero<u32>>,
    pub(super) time: TimeControl,
}

impl Control {
    pub(super) fn tag(self) -> TimeControlTag {
        TimeControlTag::Clock { moves: self.moves.map(NonZero::get), time: self.time }
    }
}

impl FromStr for Control {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || match text.split_once('/') {
            Some((moves, time)) => Some(Self { moves: Some(moves.trim().parse().ok()?), time: time.parse().ok()? }),
            None => Some(Self { moves: None, time: text.parse().ok()? }),
        };
        read().ok_or("expected seconds, each at most a week, such as 10+0.1, or 40/60 for every 40 moves")
    }
}
