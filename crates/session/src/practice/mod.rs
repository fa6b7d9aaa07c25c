//! Practice: puzzles, studies, repertoires and a player's own mistakes, set with the answers hidden.
//!
//! ```
//! use rookroll_session::practice::{Action, Exercise, Practice};
//!
//! let puzzle = "[FEN \"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\"] 1. Ra8# *".parse()?;
//! let (mut practice, events) = Practice::start(Exercise::all_in(&puzzle, None));
//! assert_eq!(events[0].to_string(), "Find the best move for White.");
//! practice.apply(Action::Move { text: "Ra8".into() })?;
//! assert_eq!(practice.apply(Action::Next)?[0].to_string(), "Score: 1 of 1 at the first try.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod exercise;
mod judging;
mod lesson;
mod message;
mod progress;
mod puzzle;
mod queue;
mod repertoire;
mod solving;
mod stored;
mod task;
mod view;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use self::attempt::Attempt;
pub use self::exercise::{Exercise, Kind};
pub use self::lesson::Lesson;
pub use self::message::{Action, Event, Score};
use self::progress::{Namer, Standing};
pub use self::progress::{Progress, Recall};
use self::queue::Waiting;
pub use self::repertoire::{Chapter, Repertoire};
pub use self::task::Task;
pub use self::view::View;
use crate::{Answer, Question, Refusal, Ticket};

/// What practice is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// The answer to [`Practice::question`].
    Thinking,
    /// The solver's move.
    Solving,
    /// [`Action::Next`]: the position is solved, or its solution shown.
    Done,
    /// Nothing.
    Over,
}

/// A run through some positions. Those that are failed come back at its end, until they are solved without help.
#[derive(Clone, Debug)]
pub struct Practice {
    waiting: VecDeque<Waiting>,
    attempt: Option<Attempt>,
    /// How many positions have been set.
    count: usize,
    /// How many more the front end has promised to [add](Self::add).
    to_come: usize,
    progress: Progress,
    recalls: Vec<Recall>,
    ticket: Ticket,
}

impl Practice {
    /// Sets the first position, unless there is a [`question`](Self::question) to answer first.
    #[must_use]
    pub fn start(exercises: impl IntoIterator<Item = Exercise>) -> (Self, Vec<Event>) {
        Self::resume(exercises, Progress::default())
    }

    /// As [`start`](Self::start), for a run of `total` positions of which the others are [added](Self::add) one by one.
    #[must_use]
    pub fn start_with(first: Exercise, total: usize) -> (Self, Vec<Event>) {
        let (mut practice, _) = Self::start(None);
        practice.to_come = total.max(1);
        practice.add(first);
        let events = practice.set_next();
        (practice, events)
    }

    /// As [`start`](Self::start), but goes on from the [`progress`](Self::progress) of an earlier run.
    #[must_use]
    pub fn resume(exercises: impl IntoIterator<Item = Exercise>, mut earlier: Progress) -> (Self, Vec<Event>) {
        let mut namer = Namer::default();
        let mut progress = Progress::default();
        let mut waiting = VecDeque::new();
        let mut failed = Vec::new();
        for exercise in exercises {
            let name = namer.name(&exercise);
            let Some(standing) = earlier.standings.remove(&name) else {
                waiting.push_back(Waiting { exercise, name, number: None });
                continue;
            };
            progress.standings.insert(name.clone(), standing);
            if standing == Standing::Failed {
                failed.push(Waiting { exercise, name, number: Some(progress.standings.len()) });
            }
        }
        waiting.extend(failed);
        let count = progress.standings.len();
        let mut practice = Self {
            waiting,
            attempt: None,
            count,
            to_come: 0,
            progress,
            recalls: Vec::new(),
            ticket: Ticket::default(),
        };
        let events = practice.set_next();
        (practice, events)
    }

    /// What [`resume`](Self::resume) needs.
    #[must_use]
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// What the solver has known and not known since the last call.
    pub fn take_recalls(&mut self) -> Vec<Recall> {
        std::mem::take(&mut self.recalls)
    }

    /// What it is waiting for.
    #[must_use]
    pub fn phase(&self) -> Phase {
        match &self.attempt {
            Some(attempt) => attempt.phase(),
            None if self.waiting.is_empty() => Phase::Over,
            None => Phase::Thinking,
        }
    }

    /// The score so far. The position that is set counts once it is solved or failed.
    #[must_use]
    pub fn score(&self) -> Score {
        self.progress.score()
    }

    /// How many different positions have been set so far.
    #[must_use]
    pub fn positions_set(&self) -> usize {
        self.count
    }

    /// Carries out an action. Afterwards there may be a [`question`](Self::question).
    ///
    /// # Errors
    ///
    /// Why it cannot be done. A move that cannot be played does not count as a wrong one.
    pub fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        let phase = self.phase();
        if let (Action::Move { text }, Phase::Solving) = (&action, phase) {
            self.change_line_for(text);
        }
        let events = match (action, &mut self.attempt) {
            _ if phase == Phase::Over => return Err(Refusal::PracticeOver),
            (Action::Stop, _) => {
                self.close_attempt(false);
                self.waiting.clear();
                self.to_come = 0;
                self.set_next()
            }
            (Action::Next, Some(_)) => {
                self.close_attempt(true);
                self.set_next()
            }
            _ if phase == Phase::Done => return Err(Refusal::AlreadySolved),
            (Action::Move { text }, Some(attempt)) if phase == Phase::Solving => attempt.try_move(&text)?,
            (Action::Undo, Some(attempt)) if phase == Phase::Solving => attempt.undo()?,
            (Action::Hint, Some(attempt)) if phase == Phase::Solving => attempt.hint(),
            (Action::Solution, Some(attempt)) if phase == Phase::Solving => attempt.show(),
            _ => return Err(Refusal::NotYourTurn),
        };
        self.take_stock();
        self.ticket.advance();
        Ok(events)
    }

    /// The search that it is waiting for: to judge a move, or to find the solution of a position that has none.
    #[must_use]
    pub fn question(&self) -> Option<Question> {
        match (&self.attempt, self.waiting.front()) {
            (Some(attempt), _) => attempt.question(self.ticket),
            (None, Some(next)) => Some(next.exercise.ask_for_solution(self.ticket)),
            (None, None) => None,
        }
    }

    /// Takes the answer to a [`question`](Self::question). One that comes too late is ignored.
    ///
    /// # Errors
    ///
    /// If it does not answer the question, which then still stands.
    pub fn answer(&mut self, ticket: Ticket, answer: Answer) -> Result<Vec<Event>, Refusal> {
        if ticket != self.ticket || self.phase() != Phase::Thinking {
            return Ok(Vec::new());
        }
        let events = match (answer, &mut self.attempt) {
            (Answer::Judgement(Some(review)), Some(attempt)) => attempt.take_judgement(review)?,
            (Answer::Ranking(lines), None) => {
                self.solve_next(&lines);
                self.set_next()
            }
            _ => return Err(Refusal::BadAnswer),
        };
        self.take_stock();
        self.ticket.advance();
        Ok(events)
    }
}
