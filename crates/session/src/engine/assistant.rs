//! The engine beside an analysis board: its live lines, and the review that it is making.

use std::time::Duration;

use rookroll_ai::Limits;
use rookroll_dice::Dice;
use rookroll_notation::{AnyPosition, NodeId};

use super::{Finding, Job, Lines};
use crate::analysis::Analysis;

const USUAL_LINES: usize = 3;
const MOST_LINES: usize = 8;

/// Says which job should run for an analysis board, and keeps what that has found. One runs at a time, so the lines
/// wait while a review is made.
///
/// ```
/// use std::time::Duration;
/// use rookroll_session::analysis::Analysis;
/// use rookroll_session::engine::{Assistant, Order, Thinker};
///
/// let board = Analysis::new("1. e4 e5 *".parse()?);
/// let mut assistant = Assistant::new(Duration::from_millis(10));
/// assistant.set_on(true);
/// if let Some(Order::Run(job)) = assistant.order(&board) {
///     Thinker::default().run(job, Default::default(), |finding| assistant.take(&finding));
/// }
/// assert_eq!(assistant.lines().map(|found| found.lines.len()), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Assistant {
    thinking_time: Duration,
    is_on: bool,
    is_resting: bool,
    line_count: usize,
    /// A review that has been asked for, and not yet ordered.
    next_review: Option<Job>,
    task: Task,
    lines: Option<Lines>,
}

/// What to do with the job that is running. Either way it is stopped, and whatever it still tells is dropped.
#[derive(Clone, Debug)]
pub enum Order {
    /// Run this one instead.
    Run(Job),
    /// Run none.
    Rest,
}

/// What was last ordered.
#[derive(Clone, Debug, PartialEq)]
enum Task {
    None,
    Search(Box<Subject>),
    /// How far it has come.
    Review(f32),
    /// A review that is no longer wanted, and still has to be stopped.
    Cancelled,
}

#[derive(Clone, Debug, PartialEq)]
struct Subject {
    at: NodeId,
    position: AnyPosition,
    dice: Option<Dice>,
    lines: usize,
}

impl Assistant {
    /// An engine that is off. Once it is on, it rests after so long on one position.
    #[must_use]
    pub fn new(thinking_time: Duration) -> Self {
        Self {
            thinking_time,
            is_on: false,
            is_resting: false,
            line_count: USUAL_LINES,
            next_review: None,
            task: Task::None,
            lines: None,
        }
    }

    /// Whether the lines are switched on.
    #[must_use]
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Switches the lines on or off.
    pub fn set_on(&mut self, is_on: bool) {
        self.is_on = is_on;
    }

    /// How many lines it looks for.
    #[must_use]
    pub fn line_count(&self) -> usize {
        self.line_count
    }

    /// Sets that, from 1 to 8.
    pub fn set_line_count(&mut self, count: usize) {
        self.line_count = count.clamp(1, MOST_LINES);
    }

    /// Holds the lines back while the board is hidden, or lets them go on.
    pub fn set_resting(&mut self, is_resting: bool) {
        self.is_resting = is_resting;
    }

    /// Asks for a review of the main line as it stands, in place of any other.
    pub fn start_review(&mut self, analysis: &Analysis) {
        self.next_review = Some(Job::review(analysis.record(), None));
    }

    /// Gives the review up.
    pub fn cancel_review(&mut self) {
        self.next_review = None;
        if matches!(self.task, Task::Review(_)) {
            self.task = Task::Cancelled;
        }
    }

    /// How far the review has come, from 0 to 1, while one is being made.
    #[must_use]
    pub fn review_progress(&self) -> Option<f32> {
        match self.task {
            _ if self.next_review.is_some() => Some(0.0),
            Task::Review(share) => Some(share),
            _ => None,
        }
    }

    /// What has been found for the position of the last [`order`](Self::order).
    #[must_use]
    pub fn lines(&self) -> Option<&Lines> {
        self.lines.as_ref()
    }

    /// What has to change for the board as it stands, if anything. Ask after each action and each finding.
    pub fn order(&mut self, analysis: &Analysis) -> Option<Order> {
        if let Some(job) = self.next_review.take() {
            self.begin(Task::Review(0.0));
            return Some(Order::Run(job));
        }
        let wanted = match self.task {
            Task::Review(_) => return None,
            _ if self.is_on && !self.is_resting => Task::Search(Box::new(self.subject(analysis))),
            _ => Task::None,
        };
        if wanted == self.task {
            return None;
        }
        self.begin(wanted);
        let Task::Search(subject) = &self.task else { return Some(Order::Rest) };
        let mut limits = Limits::time(self.thinking_time);
        limits.lines = subject.lines;
        Some(Order::Run(Job::lines(analysis.question(limits))))
    }

    /// Takes what the running job tells. A failure ends the review, or switches the lines off.
    pub fn take(&mut self, finding: &Finding) {
        match (&mut self.task, finding) {
            (Task::Search(_), Finding::Lines(lines)) => self.lines = Some(lines.clone()),
            (Task::Search(_), Finding::Failure(_)) => {
                self.is_on = false;
                self.begin(Task::None);
            }
            (Task::Review(share), Finding::Progress(more)) => *share = *more,
            (Task::Review(_), Finding::Review(_) | Finding::Failure(_)) => self.begin(Task::None),
            _ => {}
        }
    }

    fn begin(&mut self, task: Task) {
        self.task = task;
        self.lines = None;
    }

    fn subject(&self, analysis: &Analysis) -> Subject {
        let situation = analysis.turn();
        Subject {
            at: analysis.at(),
            position: *situation.position(),
            dice: situation.dice(),
            // Before the roll, each roll shows its best turn alone.
            lines: if situation.awaits_roll() { 1 } else { self.line_count },
        }
    }
}
