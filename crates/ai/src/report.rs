//! What a search finds.

use std::{fmt, time::Duration};

use rookroll_core::Move;

/// The result of a search, or of its depths so far.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Report {
    /// The best moves, best first: as many as [`Limits::lines`](crate::Limits::lines) asks. None if there is no move.
    pub lines: Vec<Line>,
    /// How many turns ahead it looked.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
    /// How long it took.
    pub elapsed: Duration,
}

impl Report {
    /// The line to play, unless there is no move.
    #[must_use]
    pub fn best(&self) -> Option<&Line> {
        self.lines.first()
    }

    /// The move to play, unless there is none. In Dice Chess it may be a pass.
    #[must_use]
    pub fn best_move(&self) -> Option<Move> {
        self.best().map(|line| line.mv)
    }
}

/// A move and what it is worth to the side that makes it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Line {
    /// The move.
    pub mv: Move,
    /// The play that is expected to follow. In Dice Chess that is up to the dice, so there is none.
    pub replies: Vec<Move>,
    /// The expected points, from 0 to 1.
    pub score: f32,
    /// The same as a chess GUI shows it.
    pub evaluation: Evaluation,
}

impl Line {
    /// A line that another engine found. Its score follows from the evaluation.
    #[must_use]
    pub fn new(mv: Move, replies: Vec<Move>, evaluation: Evaluation) -> Self {
        Self { mv, replies, score: evaluation.score(), evaluation }
    }

    /// The move and then its replies.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        [self.mv].into_iter().chain(self.replies.iter().copied())
    }
}

/// A value in the units of chess. It displays as `+0.35`, `#3` or `#-2`, and `-value` is the other side's.
///
/// ```
/// use rookroll_ai::Evaluation;
///
/// assert_eq!((-Evaluation::Centipawns(35)).to_string(), "-0.35");
/// assert_eq!(Evaluation::Mate(3).score(), 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Evaluation {
    /// A lead in hundredths of a pawn. In Dice Chess, the lead that would score the same in chess.
    Centipawns(i32),
    /// A forced win in so many moves, or a loss if it is negative.
    Mate(i32),
}

/// The lead at which the expected points are `1 / (1 + 1/e)`, roughly as in the engine's own games.
pub(crate) const CENTIPAWN_SCALE: f32 = 140.0;

/// The same for games between people, who convert a lead less surely. Lichess fitted its inverse, 0.00368, to its own.
const HUMAN_SCALE: f32 = 1.0 / 0.003_68;

impl Evaluation {
    /// The centipawns of a win that endgame tables prove. Each ply that it is away takes one off.
    pub const TABLE_WIN: i32 = 20_000;

    /// The expected points, from 0 to 1.
    #[must_use]
    pub fn score(self) -> f32 {
        match self {
            Self::Centipawns(lead) => crate::math::logistic(lead as f32 / CENTIPAWN_SCALE),
            Self::Mate(moves) => f32::from(u8::from(moves > 0)),
        }
    }

    /// The points that a person may expect against another, from 0 to 1. Reviews of chess games use this curve.
    #[must_use]
    pub fn human_score(self) -> f32 {
        match self {
            Self::Centipawns(lead) => crate::math::logistic(lead as f32 / HUMAN_SCALE),
            Self::Mate(_) => self.score(),
        }
    }

    /// The lead that is worth these expected points: the reverse of [`score`](Self::score).
    #[must_use]
    pub fn from_score(score: f32) -> Self {
        Self::on_curve(score, CENTIPAWN_SCALE)
    }

    /// The reverse of [`human_score`](Self::human_score).
    pub(crate) fn from_human_score(score: f32) -> Self {
        Self::on_curve(score, HUMAN_SCALE)
    }

    fn on_curve(score: f32, scale: f32) -> Self {
        let score = score.clamp(1e-4, 1.0 - 1e-4);
        Self::Centipawns((scale * (score / (1.0 - score)).ln()).round() as i32)
    }
}

impl std::ops::Neg for Evaluation {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(lead) => Self::Centipawns(lead.saturating_neg()),
            Self::Mate(moves) => Self::Mate(moves.saturating_neg()),
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            Self::Mate(moves) => format!("#{moves}"),
        })
    }
}
