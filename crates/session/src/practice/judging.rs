//! Whether a move that is not the solution's is as good.

use rookroll_ai::Evaluation;
use rookroll_ai::review::{Mark, MoveReview};
use rookroll_core::{Move, Position};
use rookroll_notation::{Glyph, NodeId, San};

use super::Event;
use super::attempt::Attempt;
use crate::question::Task;
use crate::{Question, Refusal, Ticket, line};

/// From this score on, the engine has seen the point of a solution.
const WINNING: f32 = 0.75;

#[derive(Clone, Debug)]
pub(super) struct Judging {
    /// The solver's move, the solution's, and in chess the solver's last move in the solution, each with its place.
    moves: Vec<(NodeId, Move)>,
    /// For the first so many of them.
    reviews: Vec<MoveReview>,
}

impl Attempt {
    /// Settles a move at once if the board or the record does, and else asks the engine.
    pub(super) fn weigh(&mut self, mv: Move) -> Vec<Event> {
        let tree = &self.exercise.tree;
        let Some((expected, expected_move)) = self.expected() else { return Vec::new() };
        let winner = tree[self.at].position().after_unchecked(mv).outcome().and_then(|outcome| outcome.winner);
        let is_blamed =
            |id: NodeId| line::is_marked_mistake(tree, id) || tree[id].notes.glyphs.contains(&Glyph::DUBIOUS);
        let is_praised = |id: NodeId| tree[id].notes.glyphs.contains(&Glyph::GOOD);
        if winner == Some(self.task.color) || tree.find(self.at, mv).is_some_and(is_praised) {
            return self.accept_other(mv, &[]);
        } else if self.exercise.mistake == Some(mv) {
            return self.reject(mv, Some("That is the move of the game.".to_owned()));
        } else if tree.find(self.at, mv).is_some_and(is_blamed) {
            return self.reject(mv, self.comment_on(mv));
        }
        let mut moves = vec![(self.at, mv), (self.at, expected_move)];
        let own = tree.line_after(expected).filter(|&id| tree[id].position().turn() != self.task.color);
        let last = own.last().and_then(|id| tree[id].parent().zip(tree[id].mv()));
        moves.extend(last.filter(|&(at, mv)| self.roll.is_none() && tree[at].position().is_legal(mv)));
        self.judging = Some(Judging { moves, reviews: Vec::new() });
        Vec::new()
    }

    pub(super) fn question(&self, ticket: Ticket) -> Option<Question> {
        let judging = self.judging.as_ref()?;
        let &(at, mv) = judging.moves.get(judging.reviews.len())?;
        Some(Question::new(&self.exercise.tree, at, self.roll, Task::Judge(mv), ticket))
    }

    pub(super) fn take_judgement(&mut self, review: MoveReview) -> Result<Vec<Event>, Refusal> {
        let is_asked = |judging: &&mut Judging| judging.moves[judging.reviews.len()].1 == review.played;
        self.judging.as_mut().filter(is_asked).ok_or(Refusal::BadAnswer)?.reviews.push(review);
        let done = self.judging.take_if(|judging| judging.reviews.len() == judging.moves.len());
        let Some([tried, solution, end @ ..]) = done.as_ref().map(|done| &done.reviews[..]) else {
            return Ok(Vec::new());
        };

        // The engine may not see as far as a study does. Then the end of the line tells what there is to be had.
        let mut target = score(solution);
        if target < WINNING {
            target = end.iter().map(score).fold(target, f32::max);
        }
        let is_as_good = score(tried) > target - Mark::Inaccuracy.least_loss(self.roll.is_some());
        // A move that mates at once is counted as one that mates next.
        let mates_at_once = self.turn().position().after_unchecked(solution.played).outcome().is_some();
        let why = match (mate(tried), mate(solution).map(|moves| moves - i32::from(mates_at_once))) {
            (Some(ours), Some(theirs)) if ours > theirs => Some("It mates too, but there is a quicker way.".to_owned()),
            (None, Some(_)) if is_as_good => Some("It keeps the win, but there is a mate.".to_owned()),
            (Some(_), _) if tried.best.mv == tried.played => {
                return Ok(self.accept_other(tried.played, &tried.best.replies));
            }
            _ if is_as_good => return Ok(self.accept_other(tried.played, &[])),
            _ => self.comment_on(tried.played).or(tried.flaw.map(crate::sentence)),
        };
        Ok(self.reject(tried.played, why))
    }

    fn comment_on(&self, mv: Move) -> Option<String> {
        let tree = &self.exercise.tree;
        Some(tree[tree.find(self.at, mv)?].notes.text()).filter(|comment| !comment.is_empty())
    }

    /// Goes on with the record's own line for the move, or else with `to_mate` if that does end in mate.
    fn accept_other(&mut self, mv: Move, to_mate: &[Move]) -> Vec<Event> {
        let position = *self.turn().position();
        let expected = self.expected().map(|(_, expected)| San::new(&position, expected).to_string());
        let tree = &mut self.exercise.tree;
        let known = tree.find(self.at, mv).map_or_else(|| tree.add_turn(self.at, self.roll.as_slice(), mv), Ok);
        let Ok(id) = known else { return self.reject(mv, None) };
        if tree[id].next().is_none() {
            let end = to_mate.iter().try_fold(id, |at, &mv| tree.add(at, mv));
            if !end.is_ok_and(|end| tree.outcome(end).is_some()) {
                tree.delete_after(id);
            }
        }
        self.accept(id, expected)
    }
}

/// The mover's, after the move.
fn score(review: &MoveReview) -> f32 {
    review.mover.pick(review.score, 1.0 - review.score)
}

/// In how many moves the mover mates.
fn mate(review: &MoveReview) -> Option<i32> {
    match review.mover.pick(review.evaluation, -review.evaluation) {
        Evaluation::Mate(moves @ 1..) => Some(moves),
        _ => None,
    }
}
