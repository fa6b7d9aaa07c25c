//! What the AI does in a game: it moves, weighs offers, gives hints and tutors.

use std::time::Duration;

use rookroll_ai::review::Mark;
use rookroll_ai::{Clock, Limits, random_move};
use rookroll_core::{Color, Move, Outcome, Position};
use rookroll_dice::Turn;
use rookroll_notation::NodeId;

use super::{Event, Offer, Phase, Play};
use crate::question::Task;
use crate::recorded::RecordedTurn;
use crate::{Answer, Candidate, Participant, Question, Refusal, Situation, Ticket, Verdict};

/// What the AI searches for a move. It is not a time, so that a seed repeats a game on any machine.
const USUAL_NODES: u64 = 1_000_000;
const HINTED_MOVES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) enum Request {
    Hint,
    /// The tutor looks at a turn before this, its last move, is played.
    Judge(Move),
    /// This side has offered the AI a draw.
    Draw(Color),
}

impl Play {
    /// The search that the game is waiting for. It stays the same search for as long as its ticket does.
    #[must_use]
    pub fn question(&self, now: Duration) -> Option<Question> {
        let ask = |task| Question::new(&self.tree, self.end, self.turn().dice(), task, self.ticket);
        match self.request {
            Some(Request::Hint) => Some(ask(Task::Rank(HINTED_MOVES))),
            Some(Request::Judge(mv)) => {
                let (start, situation, moves) = self.turn_ending_with(mv);
                Some(Question::new(&self.tree, start, situation.dice(), Task::Judge(moves.to_vec()), self.ticket))
            }
            Some(Request::Draw(_)) => Some(ask(Task::Search)),
            None if self.phase() == Phase::Ai => {
                let mover = self.position().turn();
                let clock = self.clocks.map(|clocks| Clock::new(clocks.left(mover, now), clocks.control.increment()));
                let mut question = ask(self.task_of(mover));
                question.limits =
                    self.limits.clone().or(clock.map(Limits::clock)).unwrap_or(Limits::nodes(USUAL_NODES));
                question.limits.clock = clock;
                Some(question)
            }
            None => None,
        }
    }

    /// The AI chooses a whole turn at once, and then plays it a move at a time, so that it can be followed.
    fn task_of(&self, mover: Color) -> Task {
        let player = self.settings.players[mover.index()].clone();
        let choices = self.turn().choices();
        let settled = match player {
            Participant::Random => random_move(&self.turn().rolled(), &choices, self.settings.seed),
            _ => self.plan.first().copied().filter(|mv| choices.contains(mv)),
        };
        match settled {
            Some(mv) => Task::Settled(player, mv),
            None => Task::Move(player, self.settings.seed),
        }
    }

    /// Where this turn began, what its player had to choose from, and its moves with one more.
    pub(super) fn turn_ending_with(&self, mv: Move) -> (NodeId, Situation<'_>, Turn) {
        match RecordedTurn::begun(&self.tree, self.end) {
            Some(begun) => (begun.start, begun.situation(&self.tree), begun.moves.then(mv)),
            None => (self.end, self.turn(), mv.into()),
        }
    }

    /// Takes the answer to a [`question`](Self::question). One that the game has moved on from is ignored.
    ///
    /// # Errors
    ///
    /// If it does not answer the question, which then still stands.
    pub fn answer(&mut self, ticket: Ticket, answer: Answer, now: Duration) -> Result<Vec<Event>, Refusal> {
        if !self.check_flag(now) && ticket == self.ticket {
            match self.request {
                Some(request) => self.advise(request, answer, now)?,
                None if self.phase() == Phase::Ai => self.play_answer(&answer, now)?,
                None => {}
            }
        }
        Ok(self.finish(now))
    }

    /// Plays the AI's move, unless it stands no better and can claim a draw.
    fn play_answer(&mut self, answer: &Answer, now: Duration) -> Result<(), Refusal> {
        let line = answer.best_line();
        let (&mv, rest) =
            line.split_first().filter(|(mv, _)| self.turn().choices().contains(mv)).ok_or(Refusal::BadAnswer)?;
        match self.claimable_draw() {
            Some(reason) if answer.score().is_some_and(|score| score <= 0.5) => self.declare(Outcome::draw(reason)),
            _ => {
                self.plan = if self.plan.first() == Some(&mv) { self.plan.split_off(1) } else { rest.to_vec() };
                self.make_move(mv, now)?;
            }
        }
        Ok(())
    }

    fn advise(&mut self, request: Request, answer: Answer, now: Duration) -> Result<(), Refusal> {
        let position = *self.position();
        match (request, answer) {
            (Request::Hint, Answer::Ranking(lines)) => {
                let candidates: Option<_> = lines.iter().map(|line| Candidate::new(self.turn(), line)).collect();
                self.events.push(Event::Hint { candidates: candidates.ok_or(Refusal::BadAnswer)? });
            }
            (Request::Judge(mv), Answer::Judgement(review)) => {
                let (_, situation, moves) = self.turn_ending_with(mv);
                match review.filter(|review| review.played == moves[0] && review.mark >= Some(Mark::Mistake)) {
                    Some(review) => {
                        let verdict = Verdict::new(situation, &moves, &review);
                        self.events.push(Event::Stopped(verdict));
                        self.stopped.push(moves);
                    }
                    None => self.make_move(mv, now)?,
                }
            }
            (Request::Draw(offerer), answer) => {
                let score = answer.score().unwrap_or(0.5);
                let own = if offerer == position.turn() { 1.0 - score } else { score };
                // It plays on in a level opening.
                let least_to_play_on = if position.fullmove_number() < 30 { 0.4 } else { 0.53 };
                self.settle(Offer::Draw(offerer), own < least_to_play_on)?;
            }
            _ => return Err(Refusal::BadAnswer),
        }
        self.set_request(None);
        Ok(())
    }
}
