//! Asking the engine for the solution of an exercise that has none.

use rookroll_ai::review::Mark;
use rookroll_ai::{Evaluation, Limits, Line};
use rookroll_core::Move;
use rookroll_dice::Dice;
use rookroll_notation::{GameTree, NodeId};

use super::Exercise;
use crate::question::Task;
use crate::recorded::RecordedTurn;
use crate::{Answer, Question, Ticket};

/// The key of a composed problem is a quiet move, which a search finds late.
const PROBLEM_NODES: u64 = 600_000;

impl Exercise {
    pub(super) fn ask(&self, at: NodeId, roll: Option<Dice>, task: Task, ticket: Ticket) -> Question {
        let mut question = Question::new(&self.tree, at, roll, task, ticket);
        if self.mate_in.is_some() {
            question.limits = Limits::nodes(PROBLEM_NODES);
        }
        question
    }

    pub(super) fn ask_for_solution(&self, ticket: Ticket) -> Question {
        let count = if self.mate_in.is_some() { 1 } else { self.avoid.len().max(1) + 1 };
        self.ask(self.start, self.roll(), Task::Rank(count), ticket)
    }

    /// With its solution, for which this thread searches if need be. A position with no clearly best move has none.
    #[must_use]
    pub fn solved(mut self) -> Option<Self> {
        if !self.has_solution()
            && let Answer::Ranking(lines) = self.ask_for_solution(Ticket::default()).ask(drop)
        {
            self.take_solution(&lines);
        }
        self.has_solution().then_some(self)
    }

    /// Takes the engine's move if it does what the exercise asks. A bare position asks for a move that is clearly best.
    pub(super) fn take_solution(&mut self, lines: &[Line]) {
        let least_lead = Mark::Inaccuracy.least_loss(self.roll().is_some());
        let solution = match (self.mate_in, lines) {
            (Some(most), [best, ..]) => Some(best).filter(
                |best| matches!(best.evaluation, Evaluation::Mate(moves @ 1..) if moves.unsigned_abs() <= most),
            ),
            _ if self.is_open => {
                lines.iter().find(|line| self.turn().turn_of(line).is_some_and(|moves| !self.avoids(moves)))
            }
            (_, [best, second, ..]) => Some(best).filter(|best| best.score - second.score >= least_lead),
            _ => None,
        };
        let Some(solution) = solution else { return };
        if let Some(moves) = self.turn().turn_of(solution)
            && let Ok(id) = RecordedTurn::add(&mut self.tree, self.start, &self.rolls, &moves)
            && self.mate_in.is_some()
        {
            go_on_to_mate(&mut self.tree, id, &solution.replies);
        }
    }
}

/// Adds the moves after a place, if they do end the game.
pub(super) fn go_on_to_mate(tree: &mut GameTree, from: NodeId, moves: &[Move]) {
    let end = moves.iter().try_fold(from, |at, &mv| tree.add(at, mv));
    if !end.is_ok_and(|end| tree.outcome(end).is_some()) {
        tree.delete_after(from);
    }
}
