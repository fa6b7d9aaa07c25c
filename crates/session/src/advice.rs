//! What a learner is told about moves and threats.

use std::fmt;

use rookroll_ai::Line;
use rookroll_ai::review::{Mark, MoveReview, Threat};
use rookroll_core::{Color, Move, Position};
use rookroll_dice::Face;
use rookroll_notation::AnyPosition;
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

/// In Dice Chess, a king's chance of being taken on the other side's next roll, as the board stands.
///
/// It displays as `White's king: 1 in 6` or `White's king: safe`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Danger {
    /// Whose king.
    pub color: Color,
    /// With one die, the rolls that take it.
    pub faces: Vec<Face>,
    /// From 0 to 1.
    pub chance: f32,
    /// The chance in words, such as `1 in 6`, unless the king is safe.
    pub odds: Option<String>,
}

impl Danger {
    /// White's and Black's, while a game of Dice Chess goes on. Otherwise there are none.
    #[must_use]
    pub fn of(position: &AnyPosition) -> Vec<Self> {
        let Some(position) = position.dice().filter(|position| position.outcome().is_none()) else { return Vec::new() };
        let danger = |color| {
            let threat = Threat::to_king(&position.without_dice(), color);
            let faces = threat.iter().filter(|_| position.rule().dice() == 1).flat_map(|threat| threat.faces.iter());
            let chance = threat.map_or(0.0, Threat::chance);
            Self { color, faces: faces.collect(), chance, odds: threat.map(|threat| threat.to_string()) }
        };
        Color::ALL.map(danger).into()
    }
}

impl fmt::Display for Danger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s king: {}", self.color, self.odds.as_deref().unwrap_or("safe"))?;
        let names: Vec<&str> = self.faces.iter().map(|face| face.role().name()).collect();
        if names.is_empty() { Ok(()) } else { write!(f, " ({})", names.join(", ")) }
    }
}
