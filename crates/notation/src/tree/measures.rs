//! The clocks and scores of a game's moves, however its program wrote them.

use std::time::Duration;

use rookroll_core::{Color, Position};

use super::commands::{commands, parse_time};
use super::{Eval, GameTree, Node, NodeId, engine_comments};
use crate::TimeControlTag;

/// What a clock may show beyond its time control, as when an arbiter or the opponent has added some.
const SLACK: Duration = Duration::from_secs(60);

/// What the comments on one move say in numbers.
///
/// ```
/// use rookroll_notation::GameTree;
///
/// let game: GameTree = "1. e4 {+0.31/18 0.5s} c5 {-0.24/17 2s} *".parse()?;
/// let black = game.measures()[1];
/// assert_eq!(black.eval.map(|eval| eval.to_string()).as_deref(), Some("0.24,17"));
/// assert_eq!(black.elapsed.map(|time| time.as_secs()), Some(2));
/// # Ok::<(), rookroll_notation::ParseGameError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measures {
    /// The mover's time left.
    pub clock: Option<Duration>,
    /// The time spent on the move.
    pub elapsed: Option<Duration>,
    /// An engine's opinion, from White's side.
    pub eval: Option<Eval>,
    /// The clock has two parts, which were read as minutes and seconds.
    has_short_clock: bool,
}

impl Measures {
    fn of(node: &Node) -> Self {
        let mut measures = Self::default();
        measures.read(&node.notes.comment, !node.position().turn());
        measures
    }

    /// Fills in what is still unknown from a comment on a move of `mover`. It reads `[%clk]`, `[%emt]` and `[%eval]`,
    /// and the comments of cutechess, fastchess and TCEC.
    pub fn read(&mut self, comment: &str, mover: Color) {
        for command in commands(comment) {
            match command.name {
                "clk" if self.clock.is_none() => {
                    self.clock = parse_time(command.value);
                    self.has_short_clock = command.value.len() <= "00:00".len() && command.value.contains(':');
                }
                "emt" if self.elapsed.is_none() => self.elapsed = parse_time(command.value),
                "eval" if self.eval.is_none() => self.eval = Eval::parse(command.value),
                _ => {}
            }
        }
        if !comment.trim_ascii_start().starts_with('[') {
            engine_comments::read(comment, mover, self);
        }
    }

    /// Holds the `TimeControl` tag against the clocks of the main line, and gives the time control that was meant.
    /// Where the two together leave no doubt, the tag is read in minutes, or clocks of two parts as `h:mm`.
    pub fn settle(tag: TimeControlTag, line: &mut [Self]) -> TimeControlTag {
        let TimeControlTag::Clock { time, .. } = tag else { return tag };
        let first = line.iter().enumerate().find_map(|(ply, measures)| Some((ply, measures.clock?)));
        let Some((ply, clock)) = first else { return tag };
        // Some clocks add the increment before the first move too.
        let gained = time.increment().saturating_mul(ply as u32 / 2 + 2);
        let most = |base: Duration| base.saturating_add(gained).saturating_add(SLACK);

        if let Some(in_minutes) = tag.in_minutes()
            && clock > (time.base() * 10).saturating_add(gained)
            && clock <= most(time.base() * 60)
        {
            return in_minutes;
        }
        let fits_hours = (time.base() / 2..=most(time.base())).contains(&clock.saturating_mul(60));
        let counts_minutes = |measures: &Self| measures.has_short_clock && measures.clock >= Some(SLACK * 10);
        if line[ply].has_short_clock && fits_hours && !line.iter().any(counts_minutes) {
            for measures in line.iter_mut().filter(|measures| measures.has_short_clock) {
                measures.clock = measures.clock.map(|clock| clock * 60);
                measures.has_short_clock = false;
            }
        }
        tag
    }
}

impl GameTree {
    /// The clock, time spent and score of each move of the main line, as [`Measures::settle`] leaves them.
    #[must_use]
    pub fn measures(&self) -> Vec<Measures> {
        let mut line = self.measures_as_written();
        if let Some(tag) = self.tags.time_control() {
            Measures::settle(tag, &mut line);
        }
        line
    }

    /// The time that the mover had left after one move, in any line.
    #[must_use]
    pub fn clock_after(&self, id: NodeId) -> Option<Duration> {
        let written = Measures::of(&self[id]);
        // Only the whole line tells what a clock of two parts means.
        if written.has_short_clock && self.is_main_line(id) {
            return self.measures().get(self[id].ply().checked_sub(1)?)?.clock;
        }
        written.clock
    }

    /// The `TimeControl` tag, read in minutes if the clocks show that it is.
    #[must_use]
    pub fn time_control(&self) -> Option<TimeControlTag> {
        Some(Measures::settle(self.tags.time_control()?, &mut self.measures_as_written()))
    }

    fn measures_as_written(&self) -> Vec<Measures> {
        self.main_line().map(|id| Measures::of(&self[id])).collect()
    }
}
