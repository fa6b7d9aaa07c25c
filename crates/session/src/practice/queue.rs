//! Which position comes next, and how each has gone.

use rookroll_ai::Line;

use super::{Attempt, Event, Exercise, Kind, Phase, Practice, Standing};
use crate::line;

#[derive(Clone, Debug)]
pub(super) struct Waiting {
    pub(super) exercise: Exercise,
    /// What the progress calls it.
    pub(super) name: String,
    /// If it has been set before.
    pub(super) number: Option<usize>,
}

impl Practice {
    /// Whether a promised position has to be [added](Self::add) before [`Action::Next`](super::Action::Next).
    #[must_use]
    pub fn wants_more(&self) -> bool {
        self.to_come > 0 && self.waiting.iter().all(|waiting| waiting.number.is_some())
    }

    /// Makes this the next position.
    pub fn add(&mut self, exercise: Exercise) {
        self.to_come = self.to_come.saturating_sub(1);
        let name = format!("{} #{}", exercise.id(), self.count + self.waiting.len());
        self.waiting.push_front(Waiting { exercise, name, number: None });
        // A search for the solution of the position that was next no longer counts.
        if self.attempt.is_none() {
            self.ticket.advance();
        }
    }

    /// Gives the next position the engine's solution, or drops it if there is none.
    pub(super) fn solve_next(&mut self, lines: &[Line]) {
        let Some(mut next) = self.waiting.pop_front() else { return };
        next.exercise.take_solution(lines);
        if next.exercise.has_solution() {
            self.waiting.push_front(next);
        }
    }

    pub(super) fn set_next(&mut self) -> Vec<Event> {
        if self.waiting.front().is_some_and(|next| !next.exercise.has_solution()) {
            return Vec::new();
        }
        let Some(next) = self.waiting.pop_front() else { return vec![Event::Finished(self.score())] };
        self.count += usize::from(next.number.is_none());
        let fresh = || self.waiting.iter().filter(|waiting| waiting.number.is_none());
        let are_all_set = fresh().all(|waiting| waiting.exercise.has_solution() || waiting.exercise.is_open);
        let total = are_all_set.then(|| self.count + fresh().count() + self.to_come);
        self.attempt.insert(Attempt::new(next, self.count, total)).opening_events()
    }

    /// Where a repertoire has several moves, the solver's choice decides which of the waiting lines this one is.
    pub(super) fn change_line_for(&mut self, text: &str) {
        let Some(attempt) = self.attempt.as_mut().filter(|attempt| !attempt.has_failed && !attempt.task.is_retry)
        else {
            return;
        };
        let Some(turn) = attempt.read(text).ok().and_then(|moves| attempt.alternative(moves)) else { return };
        let ply = attempt.exercise.tree[attempt.at].ply();
        let wanted = || attempt.exercise.tree.main_moves().take(ply).chain(turn.moves.iter().copied());
        let goes_that_way = |other: &&mut Waiting| {
            let line = &other.exercise;
            let is_fresh_line = other.number.is_none() && line.kind == Kind::Repertoire;
            let dice = line.tree.at_ply(ply + 1).map(|id| line::roll_of(&line.tree, id));
            is_fresh_line
                && (attempt.rolls.len() < 3 || dice.as_ref() == Some(&attempt.rolls))
                && line.position() == attempt.exercise.position()
                && line.tree.main_moves().take(ply + turn.moves.len()).eq(wanted())
        };
        if let Some(other) = self.waiting.iter_mut().find(goes_that_way) {
            attempt.trade_line(other);
        }
    }

    /// Counts the position that is set as soon as it is decided.
    pub(super) fn take_stock(&mut self) {
        let Some(attempt) = &mut self.attempt else { return };
        self.recalls.append(&mut attempt.recalls);
        let standing = match attempt.phase() {
            _ if attempt.has_failed => Standing::Failed,
            Phase::Done if attempt.task.is_retry => Standing::SolvedLater,
            Phase::Done => Standing::Solved,
            _ => return,
        };
        self.progress.standings.insert(attempt.name.clone(), standing);
    }

    /// A position that was only looked at counts if it is skipped, but not if practice ends there.
    pub(super) fn close_attempt(&mut self, is_skipped: bool) {
        let Some(attempt) = self.attempt.take() else { return };
        let is_done = attempt.phase() == Phase::Done;
        if is_done && attempt.has_failed {
            let number = Some(attempt.task.number);
            self.waiting.push_back(Waiting { exercise: attempt.exercise, name: attempt.name, number });
        } else if is_skipped && !is_done {
            self.progress.standings.insert(attempt.name, Standing::Skipped);
        }
    }
}
