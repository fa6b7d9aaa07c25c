//! Whether a move that is not the solution's is as good.

use rookroll_ai::Evaluation;
use rookroll_ai::review::{Mark, MoveReview};
use rookroll_core::{Move, Position};
use rookroll_dice::Turn;
use rookroll_notation::NodeId;

use super::attempt::Attempt;
use super::solving::go_on_to_mate;
use super::{Event, Kind};
use crate::question::Task;
use crate::recorded::{self, RecordedTurn};
use crate::view::turn_as_san;
use crate::{Question, Refusal, Ticket, line};

/// From this score on, the engine has seen the point of a solution.
const WINNING: f32 = 0.75;

#[derive(Clone, Debug)]
pub(super) struct Judging {
    /// The solver's turn, the solution's, and in chess the solver's last move in the solution, each with its place.
    turns: Vec<(NodeId, Turn)>,
    /// For the first so many of them.
    reviews: Vec<MoveReview>,
}

impl Attempt {
    /// Settles a turn at once if the board or the record does, and else asks the engine.
    pub(super) fn weigh(&mut self, moves: Turn) -> Vec<Event> {
        let tree = &self.exercise.tree;
        let Some(expected) = self.expected() else { return Vec::new() };
        let winner = self.turn_start().after(&moves).outcome().and_then(|outcome| outcome.winner);
        let known = self.recorded(moves);
        let is_praised = known.is_some_and(|turn| turn.any(tree, line::is_praised));
        let is_line = self.exercise.kind == Kind::Repertoire;
        if is_praised || (winner == Some(self.task.color) && !is_line) {
            return self.accept_other(moves, &[], false);
        } else if self.alternative(moves).is_some() {
            let (choice, rest) = self.take_back(moves);
            return vec![Event::Alternative { choice, rest }];
        } else if known.is_some_and(|turn| turn.any(tree, line::is_blamed)) {
            return self.reject(moves, self.comment_on(moves));
        } else if is_line {
            return self.reject(moves, Some("It is not in your repertoire.".to_owned()));
        } else if self.at == self.exercise.start && self.exercise.avoids(moves) {
            let why = match self.exercise.kind {
                Kind::Mistake if moves.len() > 1 => "That comes to the turn of the game.",
                Kind::Mistake => "That is the move of the game.",
                _ => "That is the trap.",
            };
            return self.reject(moves, Some(why.to_owned()));
        }
        let mut turns = vec![(self.at, moves)];
        turns.extend((!self.exercise.is_open).then_some((self.at, expected.moves)));
        if tree.start().chess().is_some() {
            let own = tree.line_after(expected.last).filter(|&id| recorded::mover(tree, id) == Some(self.task.color));
            let last = own.last().filter(|&id| !line::is_null(tree, id)).and_then(|id| RecordedTurn::up_to(tree, id));
            turns.extend(last.map(|turn| (turn.start, turn.moves)));
        }
        self.judging = Some(Judging { turns, reviews: Vec::new() });
        Vec::new()
    }

    /// The same turn in a repertoire, if that has it in another line than the one that is set.
    pub(super) fn alternative(&self, moves: Turn) -> Option<RecordedTurn> {
        let other = self.recorded(moves).filter(|&turn| Some(turn) != self.expected())?;
        let is_marked = other.any(&self.exercise.tree, |tree, id| !tree[id].notes.glyphs.is_empty());
        (self.exercise.kind == Kind::Repertoire && !is_marked).then_some(other)
    }

    pub(super) fn question(&self, ticket: Ticket) -> Option<Question> {
        let judging = self.judging.as_ref()?;
        let &(at, moves) = judging.turns.get(judging.reviews.len())?;
        Some(self.exercise.ask(at, self.turn_start().dice(), Task::Judge(moves.to_vec()), ticket))
    }

    pub(super) fn take_judgement(&mut self, review: MoveReview) -> Result<Vec<Event>, Refusal> {
        let is_asked = |judging: &&mut Judging| judging.turns[judging.reviews.len()].1[0] == review.played;
        self.judging.as_mut().filter(is_asked).ok_or(Refusal::BadAnswer)?.reviews.push(review);
        let Some(done) = self.judging.take_if(|judging| judging.reviews.len() == judging.turns.len()) else {
            return Ok(Vec::new());
        };
        let (_, moves) = done.turns[0];
        Ok(match &done.reviews[..] {
            [tried, solution, end @ ..] => self.compare(moves, tried, solution, end),
            [tried] => self.accept_if_sound(moves, tried),
            [] => Vec::new(),
        })
    }

    /// Any move will do that is no mistake itself.
    fn accept_if_sound(&mut self, moves: Turn, tried: &MoveReview) -> Vec<Event> {
        // Where all is lost, a move that allows mate costs next to nothing.
        let is_mated = |evaluation: Evaluation| matches!(evaluation, Evaluation::Mate(..=0));
        let allows_mate = is_mated(own_evaluation(tried)) && !is_mated(tried.best.evaluation);
        if tried.mark >= Some(Mark::Mistake) || allows_mate {
            return self.reject(moves, tried.flaw.map(crate::sentence));
        }
        self.accept_other(moves, &[], tried.mark.is_some())
    }

    fn compare(&mut self, moves: Turn, tried: &MoveReview, solution: &MoveReview, end: &[MoveReview]) -> Vec<Event> {
        // The engine may not see as far as a study does. Then the end of the line tells what there is to be had.
        let mut target = score(solution);
        if target < WINNING {
            target = end.iter().map(score).fold(target, f32::max);
        }
        let is_as_good = score(tried) > target - Mark::Inaccuracy.least_loss(self.exercise.position().dice().is_some());
        // A move that mates at once is counted as one that mates next.
        let mates_at_once = self.turn_start().after(&[solution.played]).outcome().is_some();
        let why = match (mate(tried), mate(solution).map(|count| count - i32::from(mates_at_once))) {
            (Some(ours), Some(theirs)) if ours > theirs => Some("It mates too, but there is a quicker way.".to_owned()),
            (None, Some(_)) if is_as_good => Some("It keeps the win, but there is a mate.".to_owned()),
            (ours, _) if is_as_good && self.is_too_slow(ours) => Some("It does not mate in time.".to_owned()),
            (Some(_), _) if tried.best.mv == tried.played => {
                return self.accept_other(moves, &tried.best.replies, false);
            }
            _ if is_as_good => return self.accept_other(moves, &[], false),
            _ => self.comment_on(moves).or(tried.flaw.map(crate::sentence)),
        };
        self.reject(moves, why)
    }

    /// Whether a move after which mate takes so many more fails the problem that is set.
    fn is_too_slow(&self, more: Option<i32>) -> bool {
        let tree = &self.exercise.tree;
        let number = |id: NodeId| tree[id].position().fullmove_number() as usize;
        let made = number(self.at).saturating_sub(number(self.exercise.start)) + 1;
        self.exercise.mate_in.is_some_and(|most| more.is_none_or(|more| made + more as usize > most as usize))
    }

    fn comment_on(&self, moves: Turn) -> Option<String> {
        self.recorded(moves)?.comment(&self.exercise.tree)
    }

    /// Goes on with the record's own line for the turn, or else with `to_mate` if that does end in mate.
    fn accept_other(&mut self, moves: Turn, to_mate: &[Move], is_weaker: bool) -> Vec<Event> {
        let expected = self.expected().map(|expected| turn_as_san(self.turn_start(), &expected.moves));
        let known = self.recorded(moves).map(|turn| turn.last);
        let tree = &mut self.exercise.tree;
        let Some(last) = known.or_else(|| RecordedTurn::add(tree, self.at, &self.rolls, &moves).ok()) else {
            return self.reject(moves, None);
        };
        if tree[last].next().is_none() {
            go_on_to_mate(tree, last, to_mate);
        }
        self.accept(moves, last, expected, is_weaker)
    }
}

fn own_evaluation(review: &MoveReview) -> Evaluation {
    review.mover.pick(review.evaluation, -review.evaluation)
}

/// The mover's, after the move.
fn score(review: &MoveReview) -> f32 {
    review.mover.pick(review.score, 1.0 - review.score)
}

/// In how many moves the mover mates.
fn mate(review: &MoveReview) -> Option<i32> {
    match own_evaluation(review) {
        Evaluation::Mate(moves @ 1..) => Some(moves),
        _ => None,
    }
}
