//! Whether a move that is not the solution's is as good.

use rookroll_ai::Evaluation;
use rookroll_ai::review::{Mark, MoveReview};
use rookroll_core::{Move, Position};
use rookroll_notation::{Glyph, NodeId, San};

use super::attempt::Attempt;
use super::solving::go_on_to_mate;
use super::{Event, Kind};
use crate::question::Task;
use crate::view::Choice;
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
        let known = tree.find(self.at, mv);
        let is_praised = known.is_some_and(|id| tree[id].notes.glyphs.contains(&Glyph::GOOD));
        let is_line = self.exercise.kind == Kind::Repertoire;
        if is_praised || (winner == Some(self.task.color) && !is_line) {
            return self.accept_other(mv, &[], false);
        } else if self.is_alternative(mv) {
            return vec![Event::Alternative { choice: Choice::new(self.turn().position(), mv) }];
        } else if known.is_some_and(|id| line::is_blamed(tree, id)) {
            return self.reject(mv, self.comment_on(mv));
        } else if is_line {
            return self.reject(mv, Some("It is not in your repertoire.".to_owned()));
        } else if self.at == self.exercise.start && self.exercise.avoid.contains(&mv) {
            let why =
                if self.exercise.kind == Kind::Mistake { "That is the move of the game." } else { "That is the trap." };
            return self.reject(mv, Some(why.to_owned()));
        }
        let mut moves = vec![(self.at, mv)];
        moves.extend((!self.exercise.is_open).then_some((self.at, expected_move)));
        let own = tree.line_after(expected).filter(|&id| tree[id].position().turn() != self.task.color);
        let last = own.last().and_then(|id| tree[id].parent().zip(tree[id].mv()));
        moves.extend(last.filter(|&(at, mv)| self.roll.is_none() && tree[at].position().is_legal(mv)));
        self.judging = Some(Judging { moves, reviews: Vec::new() });
        Vec::new()
    }

    /// Whether a repertoire has this move too, in another line than the one that is set.
    pub(super) fn is_alternative(&self, mv: Move) -> bool {
        let tree = &self.exercise.tree;
        let other = tree.find(self.at, mv).filter(|&id| Some(id) != tree[self.at].next());
        self.exercise.kind == Kind::Repertoire && other.is_some_and(|id| tree[id].notes.glyphs.is_empty())
    }

    pub(super) fn question(&self, ticket: Ticket) -> Option<Question> {
        let judging = self.judging.as_ref()?;
        let &(at, mv) = judging.moves.get(judging.reviews.len())?;
        Some(self.exercise.ask(at, self.roll, Task::Judge(mv), ticket))
    }

    pub(super) fn take_judgement(&mut self, review: MoveReview) -> Result<Vec<Event>, Refusal> {
        let is_asked = |judging: &&mut Judging| judging.moves[judging.reviews.len()].1 == review.played;
        self.judging.as_mut().filter(is_asked).ok_or(Refusal::BadAnswer)?.reviews.push(review);
        let done = self.judging.take_if(|judging| judging.reviews.len() == judging.moves.len());
        Ok(match done.as_ref().map(|done| &done.reviews[..]) {
            Some([tried, solution, end @ ..]) => self.compare(tried, solution, end),
            Some([tried]) => self.accept_if_sound(tried),
            _ => Vec::new(),
        })
    }

    /// Any move will do that is no mistake itself.
    fn accept_if_sound(&mut self, tried: &MoveReview) -> Vec<Event> {
        // Where all is lost, a move that allows mate costs next to nothing.
        let is_mated = |evaluation: Evaluation| matches!(evaluation, Evaluation::Mate(..=0));
        let allows_mate = is_mated(own_evaluation(tried)) && !is_mated(tried.best.evaluation);
        if tried.mark >= Some(Mark::Mistake) || allows_mate {
            return self.reject(tried.played, tried.flaw.map(crate::sentence));
        }
        self.accept_other(tried.played, &[], tried.mark.is_some())
    }

    fn compare(&mut self, tried: &MoveReview, solution: &MoveReview, end: &[MoveReview]) -> Vec<Event> {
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
            (ours, _) if is_as_good && self.is_too_slow(ours) => Some("It does not mate in time.".to_owned()),
            (Some(_), _) if tried.best.mv == tried.played => {
                return self.accept_other(tried.played, &tried.best.replies, false);
            }
            _ if is_as_good => return self.accept_other(tried.played, &[], false),
            _ => self.comment_on(tried.played).or(tried.flaw.map(crate::sentence)),
        };
        self.reject(tried.played, why)
    }

    /// Whether a move after which mate takes so many more fails the problem that is set.
    fn is_too_slow(&self, more: Option<i32>) -> bool {
        let tree = &self.exercise.tree;
        let made = (tree[self.at].ply() - tree[self.exercise.start].ply()) / 2 + 1;
        self.exercise.mate_in.is_some_and(|most| more.is_none_or(|more| made + more as usize > most as usize))
    }

    fn comment_on(&self, mv: Move) -> Option<String> {
        let tree = &self.exercise.tree;
        Some(tree[tree.find(self.at, mv)?].notes.text()).filter(|comment| !comment.is_empty())
    }

    /// Goes on with the record's own line for the move, or else with `to_mate` if that does end in mate.
    fn accept_other(&mut self, mv: Move, to_mate: &[Move], is_weaker: bool) -> Vec<Event> {
        let position = *self.turn().position();
        let expected = self.expected().map(|(_, expected)| San::new(&position, expected).to_string());
        let tree = &mut self.exercise.tree;
        let known = tree.find(self.at, mv).map_or_else(|| tree.add_turn(self.at, self.roll.as_slice(), mv), Ok);
        let Ok(id) = known else { return self.reject(mv, None) };
        if tree[id].next().is_none() {
            go_on_to_mate(tree, id, to_mate);
        }
        self.accept(id, expected, is_weaker)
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
