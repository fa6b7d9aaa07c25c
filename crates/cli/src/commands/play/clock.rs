//! The players' clocks.

use std::str::FromStr;
use std::time::{Duration, Instant};

use rookroll_core::Color;
use rookroll_notation::{GameTree, NodeId};
use rookroll_render::caption;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TimeControl {
    base: Duration,
    pub(super) increment: Duration,
}

impl TimeControl {
    /// Reads `BASE+SECONDS` or `BASE`, where the base is in units of so many seconds.
    fn parse(text: &str, unit: f64) -> Result<Self, String> {
        const WEEK: f64 = 7.0 * 86_400.0;
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let time = |text: &str, unit: f64| {
            let seconds = text.trim().parse::<f64>().ok().map(|count| count * unit);
            seconds.filter(|seconds| (0.0..=WEEK).contains(seconds)).map(Duration::from_secs_f64)
        };
        match (time(base, unit), time(increment, 1.0)) {
            (Some(base), Some(increment)) if !base.is_zero() => Ok(Self { base, increment }),
            _ => {
                Err("expected a time for the game and seconds for each move, such as 5+3, each at most a week"
                    .to_owned())
            }
        }
    }

    /// The `TimeControl` tag counts in seconds.
    pub(super) fn from_tag(text: &str) -> Result<Self, String> {
        Self::parse(text, 1.0)
    }

    pub(super) fn to_tag(self) -> String {
        format!("{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text, 60.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Clocks {
    pub(super) control: TimeControl,
    left: [Duration; 2],
    running: Option<(Color, Instant)>,
}

impl Clocks {
    /// Stopped, as they stood after a move of the record.
    pub(super) fn at(control: TimeControl, tree: &GameTree, id: NodeId) -> Self {
        let left = Color::ALL.map(|color| caption::time_left(tree, id, color).unwrap_or(control.base));
        Self { control, left, running: None }
    }

    pub(super) fn left(&self, color: Color) -> Duration {
        let spent = self.running.filter(|&(runner, _)| runner == color).map(|(_, since)| since.elapsed());
        self.left[color.index()].saturating_sub(spent.unwrap_or_default())
    }

    /// Runs one side's clock, or neither.
    pub(super) fn run(&mut self, color: Option<Color>) {
        self.left = Color::ALL.map(|color| self.left(color));
        self.running = color.map(|color| (color, Instant::now()));
    }

    /// Ends a side's turn, and gives the time that it has now, to a tenth of a second.
    pub(super) fn press(&mut self, color: Color) -> Duration {
        self.run(None);
        let left = &mut self.left[color.index()];
        *left += self.control.increment;
        Duration::from_millis(left.as_millis().div_ceil(100) as u64 * 100)
    }
}
