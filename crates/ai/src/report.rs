//! What a search finds.

use std::time::Duration;

use rookroll_core::{Evaluation, Move};

use crate::Curve;

/// The result of a search, or of its depths so far.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SearchReport {
    /// The best moves, best first: as many as [`Limits::lines`](crate::Limits::lines) asks. None if there is no move.
    pub lines: Vec<Line>,
    /// How many turns ahead it looked.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
    /// How long it took.
    pub elapsed: Duration,
}

impl SearchReport {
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
    /// The play that is expected to follow. In Dice Chess that is up to the dice, so it is only the rest of a turn
    /// of three dice.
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
        Self { mv, replies, score: Curve::Engine.score(evaluation), evaluation }
    }

    /// The move and then its replies.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        [self.mv].into_iter().chain(self.replies.iter().copied())
    }
}
