//! The players' clocks.

use std::time::{Duration, Instant};

use rookroll_core::Color;
use rookroll_notation::{GameTree, NodeId};
use rookroll_render::caption;

use crate::time_control::TimeControl;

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
