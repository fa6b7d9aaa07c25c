//! Practice: puzzles, studies and a player's own mistakes, set with the answers hidden.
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
mod message;
mod view;

use std::collections::VecDeque;

use rookroll_ai::review::Mark;
use serde::{Deserialize, Serialize};

use self::attempt::Attempt;
pub use self::exercise::Exercise;
pub use self::message::{Action, Event, Score, Task};
pub use self::view::View;
use crate::{Answer, Question, Refusal, Ticket, question};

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
    /// Each with its number, if it has been set before.
    waiting: VecDeque<(Exercise, Option<usize>)>,
    attempt: Option<Attempt>,
    /// How many positions have been set.
    count: usize,
    score: Score,
    ticket: Ticket,
}

impl Practice {
    /// Sets the first position, unless there is a [`question`](Self::question) to answer first.
    #[must_use]
    pub fn start(exercises: impl IntoIterator<Item = Exercise>) -> (Self, Vec<Event>) {
        let waiting = exercises.into_iter().map(|exercise| (exercise, None)).collect();
        let mut practice =
            Self { waiting, attempt: None, count: 0, score: Score::default(), ticket: Ticket::default() };
        let events = practice.set_next();
        (practice, events)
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

    /// The score so far.
    #[must_use]
    pub fn score(&self) -> Score {
        self.score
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
        let events = match (action, &mut self.attempt) {
            _ if phase == Phase::Over => return Err(Refusal::PracticeOver),
            (Action::Stop, _) => {
                self.close_attempt(false);
                self.waiting.clear();
                self.set_next()
            }
            (Action::Next, Some(_)) => {
                self.close_attempt(true);
                self.set_next()
            }
            _ if phase == Phase::Done => return Err(Refusal::AlreadySolved),
            (Action::Move { text }, Some(attempt)) if phase == Phase::Solving => attempt.try_move(&text)?,
            (Action::Hint, Some(attempt)) if phase == Phase::Solving => attempt.hint(),
            (Action::Solution, Some(attempt)) if phase == Phase::Solving => attempt.show(),
            _ => return Err(Refusal::NotYourTurn),
        };
        self.ticket.advance();
        Ok(events)
    }

    /// The search that it is waiting for: to judge a move, or to see whether a position has one clearly best move.
    #[must_use]
    pub fn question(&self) -> Option<Question> {
        match (&self.attempt, self.waiting.front()) {
            (Some(attempt), _) => attempt.question(self.ticket),
            (None, Some((next, _))) => {
                Some(Question::new(&next.tree, next.start, next.roll, question::Task::Rank(2), self.ticket))
            }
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
                self.vet(&lines);
                self.set_next()
            }
            _ => return Err(Refusal::BadAnswer),
        };
        self.ticket.advance();
        Ok(events)
    }

    /// Gives the next position the engine's move as its solution if that is clearly best, and else drops it.
    fn vet(&mut self, lines: &[rookroll_ai::Line]) {
        let Some((mut next, number)) = self.waiting.pop_front() else { return };
        let [best, second, ..] = lines else { return };
        let is_clear = best.score - second.score >= Mark::Inaccuracy.least_loss(next.roll.is_some());
        if is_clear
            && next.mistake != Some(best.mv)
            && next.tree.add_turn(next.start, next.roll.as_slice(), best.mv).is_ok()
        {
            self.waiting.push_front((next, number));
        }
    }

    fn set_next(&mut self) -> Vec<Event> {
        if self.waiting.front().is_some_and(|(next, _)| !next.has_solution()) {
            return Vec::new();
        }
        let Some((exercise, number)) = self.waiting.pop_front() else { return vec![Event::Finished(self.score)] };
        self.count += usize::from(number.is_none());
        let fresh = || self.waiting.iter().filter(|(_, number)| number.is_none());
        let total = fresh().all(|(exercise, _)| exercise.has_solution()).then(|| self.count + fresh().count());
        let attempt = Attempt::new(exercise, number.unwrap_or(self.count), total, number.is_some());
        self.attempt.insert(attempt).opening_events()
    }

    /// A position that was only looked at counts if it is skipped, but not if practice ends there.
    fn close_attempt(&mut self, is_skipped: bool) {
        let Some(attempt) = self.attempt.take() else { return };
        let is_done = attempt.phase() == Phase::Done;
        let is_clean = is_done && !attempt.has_failed;
        if attempt.task.is_retry {
            self.score.solved_later += usize::from(is_clean);
        } else {
            self.score.tried += usize::from(is_done || is_skipped || attempt.has_failed);
            self.score.solved += usize::from(is_clean);
        }
        if is_done && attempt.has_failed {
            self.waiting.push_back((attempt.exercise, Some(attempt.task.number)));
        }
    }
}
