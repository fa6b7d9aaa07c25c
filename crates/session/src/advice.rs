//! What a learner is told about moves and threats.

use std::fmt;

use rookroll_ai::Line;
use rookroll_ai::review::{Mark, MoveReview, Threat};
use rookroll_core::{Color, Position};
use rookroll_dice::Face;
use rookroll_notation::AnyPosition;
use serde::{Deserialize, Serialize};

use crate::view::Choice;

pub(crate) fn percent(score: f32) -> String {
    format!("{:.0}%", 100.0 * score)
}

/// A move with the mover's chances after it. It displays as `Nf3 54%`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub choice: Choice,
    /// The expected points, from 0 to 1.
    pub score: f32,
}

impl Candidate {
    pub(crate) fn new(position: &AnyPosition, line: &Line) -> Self {
        Self { choice: Choice::new(position, line.mv), score: line.score }
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.choice.san, percent(self.score))
    }
}

/// What a move costs, and why. It displays as sentences that do not give the better move away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The move.
    pub choice: Choice,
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
    pub(crate) fn new(position: &AnyPosition, review: &MoveReview) -> Self {
        Self {
            choice: Choice::new(position, review.played),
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
        write!(f, "{} is a {mark}", self.choice.san)?;
        if let Some(why) = &self.why {
            write!(f, ", as {why}")?;
        }
        write!(f, ". Your chances fall from {} to {}.", percent(self.best), percent(self.score))
    }
}

/// In Dice Chess, a king's chance of being taken on the other side's next roll, as the board stands.
///
/// It displays as `White's king: 1 in 6` or `White's king: safe`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Danger {
    /// Whose king.
    pub color: Color,
    /// The rolls that take it.
    pub faces: Vec<Face>,
    /// How many faces can decide that turn.
    pub out_of: usize,
}

impl Danger {
    /// White's and Black's, while a game of Dice Chess goes on. Otherwise there are none.
    #[must_use]
    pub fn of(position: &AnyPosition) -> Vec<Self> {
        let Some(position) = position.dice().filter(|position| position.outcome().is_none()) else { return Vec::new() };
        let danger = |color| match Threat::to_king(position, color) {
            Some(threat) => Self { color, faces: threat.faces.iter().collect(), out_of: threat.out_of },
            None => Self { color, faces: Vec::new(), out_of: Face::ALL.len() },
        };
        Color::ALL.map(danger).into()
    }
}

impl fmt::Display for Danger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.faces.is_empty() {
            return write!(f, "{}'s king: safe", self.color);
        }
        let names: Vec<&str> = self.faces.iter().map(|face| face.role().name()).collect();
        write!(f, "{}'s king: {} in {} ({})", self.color, self.faces.len(), self.out_of, names.join(", "))
    }
}
