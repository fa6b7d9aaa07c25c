//! The players' clocks. A moment is the time since whatever start the front end chose.

use std::time::Duration;

use rookroll_core::{Color, Position, Reason};
use rookroll_notation::{GameTree, NodeId};
use rookroll_render::caption;

use super::saved::set_or_remove;
use super::{Phase, Play, Presence, Request};
use crate::TimeControl;
use crate::termination::Ending;

/// The tag with the seconds that the side to move has left, once it has used some on its turn.
const PENDING: &str = "PendingClock";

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

    /// Stopped, as they stood when the record was saved.
    pub(super) fn resumed(control: TimeControl, tree: &GameTree) -> Self {
        let mut clocks = Self::at(control, tree, tree.end());
        let left = &mut clocks.left[tree[tree.end()].position().turn().index()];
        let seconds = tree.tags.get(PENDING).and_then(|seconds| seconds.parse().ok());
        if Ending::of(tree).is_some_and(|ending| ending.reason == Some(Reason::Timeout)) {
            *left = Duration::ZERO;
        } else if let Some(pending) = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
            *left = pending.min(*left);
        }
        clocks
    }

    pub(super) fn left(&self, color: Color, now: Duration) -> Duration {
        let spent = self.running.filter(|&(runner, _)| runner == color).map(|(_, since)| now.saturating_sub(since));
        self.left[color.index()].saturating_sub(spent.unwrap_or_default())
    }

    /// Runs one side's clock, or neither.
    fn run(&mut self, color: Option<Color>, now: Duration) {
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

impl Play {
    /// White's time and Black's, if there are clocks.
    #[must_use]
    pub fn clocks(&self, now: Duration) -> Option<[Duration; 2]> {
        self.clocks.map(|clocks| Color::ALL.map(|color| clocks.left(color, now)))
    }

    /// Whose clock runs.
    #[must_use]
    pub fn running_clock(&self) -> Option<Color> {
        self.clocks?.running.map(|(color, _)| color)
    }

    /// Writes the time that the turn has taken so far into the record. Call it before a last save.
    pub fn note_clock(&mut self, now: Duration) {
        let pending = self.pending_clock(now);
        if self.tree.tags.get(PENDING) != pending.as_deref() {
            set_or_remove(&mut self.tree.tags, PENDING, pending);
            self.revision += 1;
        }
        self.clock_noted_at = self.revision;
    }

    fn pending_clock(&self, now: Duration) -> Option<String> {
        let clocks = self.clocks.filter(|_| self.phase() != Phase::Over)?;
        let mover = self.position().turn();
        let left = clocks.left(mover, now);
        let at_turn_start = Clocks::at(clocks.control, &self.tree, self.end).left(mover, now);
        // The moves tell the time only to a tenth of a second.
        let has_used_time = at_turn_start.saturating_sub(left) >= Duration::from_millis(100);
        has_used_time.then(|| format!("{}.{:03}", left.as_secs(), left.subsec_millis()))
    }

    pub(super) fn run_clocks(&mut self, now: Duration) {
        let mover = self.position().turn();
        let is_thinking = match self.phase() {
            // The tutor does not think on the player's time.
            Phase::Human => !matches!(self.request, Some(Request::Judge(_))),
            Phase::Ai => true,
            Phase::Roll => self.is_human(mover),
            Phase::Pass | Phase::Over => false,
        };
        let has_begun = Color::ALL.into_iter().any(|color| self.has_moved(color));
        let have_come = self.presence.iter().all(|(presence, _)| *presence != Presence::Awaited);
        if let Some(clocks) = &mut self.clocks {
            clocks.run((is_thinking && has_begun && have_come).then_some(mover), now);
        }
        if self.clock_noted_at != self.revision {
            self.note_clock(now);
        }
    }

    /// Ends the game if the side to move is out of time, and says whether it did.
    pub(super) fn check_flag(&mut self, now: Duration) -> bool {
        let mover = self.position().turn();
        let is_out = self.clocks.is_some_and(|clocks| clocks.left(mover, now).is_zero()) && self.phase() != Phase::Over;
        if is_out {
            self.declare(self.position().outcome_against(mover, Reason::Timeout));
        }
        is_out
    }
}
