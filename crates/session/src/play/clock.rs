//! The players' clocks. A moment is the time since whatever start the front end chose.

use std::time::Duration;

use rookroll_core::Color;
use rookroll_notation::{GameTree, NodeId};
use rookroll_render::caption;

use crate::TimeControl;

#[derive(Clone, Copy, Debug)]
pub(super) struct Clocks {
    pub(super) control: TimeControl,
    left: [Duration; 2],
    /// Whose clock runs, and since when.
    running: Option<(Color, Duration)>,
}

impl Clocks {
    /// Stopped, as they stood after a move of the record.
    pub(super) fn at(control: TimeControl, tree: &GameTree, id: NodeId) -> Self {
        let left = Color::ALL.map(|color| caption::time_left(tree, id, color).unwrap_or(control.base()));
        Self { control, left, running: None }
    }

    pub(super) fn runner(&self) -> Option<Color> {
        self.running.map(|(color, _)| color)
    }

    pub(super) fn left(&self, color: Color, now: Duration) -> Duration {
        let spent = self.running.filter(|&(runner, _)| runner == color).map(|(_, since)| now.saturating_sub(since));
        self.left[color.index()].saturating_sub(spent.unwrap_or_default())
    }

    /// Runs one side's clock, or neither.
    pub(super) fn run(&mut self, color: Option<Color>, now: Duration) {
        self.left = Color::ALL.map(|color| self.left(color, now));
        self.running = color.map(|color| (color, now));
    }

    /// Ends a side's turn, and gives the time that it has now, to a tenth of a second.
    pub(super) fn press(&mut self, color: Color, now: Duration) -> Duration {
        self.run(None, now);
        let left = &mut self.left[color.index()];
        *left = left.saturating_add(self.control.increment());
        Duration::from_millis((left.as_millis().div_ceil(100) * 100).try_into().unwrap_or(u64::MAX))
    }
}
