//! The words after `go`.

use std::time::Duration;

use rookroll_ai::{Clock, Limits};
use rookroll_core::{Color, UciMove};
use rookroll_dice::Dice;

use super::complain;

#[derive(Debug, Default)]
pub(super) struct Go {
    /// Without the clock and the moves, which depend on the position.
    pub(super) limits: Limits,
    pub(super) roll: Option<Dice>,
    pub(super) only: Vec<UciMove>,
    /// Whether the answer must wait for `stop`.
    pub(super) infinite: bool,
    times: [Option<Duration>; 2],
    increments: [Option<Duration>; 2],
    moves_to_go: Option<u32>,
}

impl Go {
    /// Complains of what it cannot read, and goes on: the caller is waiting for a move.
    pub(super) fn parse(words: &[String]) -> Self {
        let mut go = Self::default();
        let mut words = words.iter().map(String::as_str).peekable();
        let mut is_faulty = false;
        while let Some(word) = words.next() {
            // Some programs send a clock that has run below zero, or one with a fraction.
            let mut number = || {
                let number =
                    words.next_if(|next| next.parse::<f64>().is_ok()).and_then(|next| next.parse::<f64>().ok());
                if number.is_none() {
                    complain(format_args!("go {word} needs a number"));
                    is_faulty = true;
                }
                number.map(|number| number as u64)
            };
            let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
            match word {
                "wtime" => go.times[0] = number().map(Duration::from_millis),
                "btime" => go.times[1] = number().map(Duration::from_millis),
                "winc" => go.increments[0] = number().map(Duration::from_millis),
                "binc" => go.increments[1] = number().map(Duration::from_millis),
                "movestogo" => go.moves_to_go = number().map(small).filter(|&moves| moves > 0),
                "movetime" => go.limits.time = number().map(Duration::from_millis),
                "depth" => go.limits.depth = number().map(small),
                "nodes" => go.limits.nodes = number(),
                "mate" => go.limits.mate = number().map(small),
                "roll" => go.roll = words.next().and_then(|roll| roll.parse().ok()),
                "infinite" => go.infinite = true,
                "ponder" => go.limits.stop.set_pondering(true),
                "searchmoves" => go.only.extend(std::iter::from_fn(|| {
                    words.next_if(|next| next.parse::<UciMove>().is_ok())?.parse::<UciMove>().ok()
                })),
                _ => {
                    complain(format_args!("go does not know {word}"));
                    is_faulty = true;
                }
            }
        }
        // A misspelt limit must not turn into no limit.
        if is_faulty && !go.infinite && go.is_endless() {
            go.limits.time = Some(Duration::from_secs(1));
        }
        go
    }

    /// Whether only `stop` would end it.
    pub(super) fn is_endless(&self) -> bool {
        let Limits { depth, nodes, time, mate, .. } = self.limits;
        let has_limit = depth.is_some() || mate.is_some() || nodes.is_some() || time.is_some();
        let has_clock = self.times != [None; 2];
        self.infinite || !(has_limit || has_clock)
    }

    /// The mover's clock. If only the other's was sent, that is the best guess.
    pub(super) fn clock(&self, mover: Color, overhead: Duration) -> Option<Clock> {
        let remaining = self.times[mover.index()].or(self.times[(!mover).index()]).filter(|_| !self.infinite)?;
        let mut clock = Clock::new(remaining, self.increments[mover.index()].unwrap_or_default());
        clock.moves_to_go = self.moves_to_go;
        clock.overhead = overhead;
        Some(clock)
    }
}
