//! What a learner is told about moves.

use std::fmt;

use rookroll_ai::Line;
use rookroll_ai::review::{Mark, MoveReview};
use rookroll_core::Move;
use serde::{Deserialize, Serialize};

use crate::Situation;
use crate::view::{Choice, turn_as_san};

pub(crate) fn percent(score: f32) -> String {
    format!("{:.0}%", 100.0 * score)
}

/// A turn with the mover's chances after it. It displays as `Nf3 54%`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub choice: Choice,
    /// With three dice, the moves that finish its turn.
    pub rest: Vec<Choice>,
    /// The expected points, from 0 to 1.
    pub score: f32,
}

impl Candidate {
    /// There is none if the line cannot be played.
    pub(crate) fn new(turn: Situation<'_>, line: &Line) -> Option<Self> {
        let (choice, rest) = Choice::of_turn(turn, &turn.turn_of(line)?);
        Some(Self { choice, rest, score: line.score })
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.choice.with(&self.rest), percent(self.score))
    }
}

/// What a turn costs, and why. It displays as sentences that do not give the better move away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The move that would finish it.
    pub choice: Choice,
    /// All of its moves, in SAN.
    pub turn: String,
    /// Whether it is worse than a mistake.
    pub is_blunder: bool,
    /// The mover's expected points after the best move.
    pub best: f32,
    /// The same after this move.
    pub score: f32,
    /// The reason, if there are plain words for it.
    pub why: Option<String>,
}

impl Verdict {
    pub(crate) fn new(turn: Situation<'_>, moves: &[Move], review: &MoveReview) -> Self {
        let (first, mut rest) = Choice::of_turn(turn, moves);
        Self {
            choice: rest.pop().unwrap_or(first),
            turn: turn_as_san(turn, moves),
            is_blunder: review.mark == Some(Mark::Blunder),
            best: review.best.score,
            score: (review.best.score - review.loss).max(0.0),
            why: review.flaw.map(|flaw| flaw.to_string()),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if self.is_blunder { Mark::Blunder } else { Mark::Mistake };
        write!(f, "{} is a {mark}", self.turn)?;
        if let Some(why) = &self.why {
            write!(f, ", as {why}")?;
        }
        write!(f, ". Your chances fall from {} to {}.", percent(self.best), percent(self.score))
    }
}
