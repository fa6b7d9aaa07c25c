//! What the solver is asked.

use std::fmt;

use rookroll_core::Color;
use serde::{Deserialize, Serialize};

use super::{Exercise, Kind};
use crate::view::turn_as_san;

/// A position that is set. It displays as sentences that say what to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Task {
    /// From 1. A position that comes back keeps its number.
    pub number: usize,
    /// How many positions there are, once that is known.
    pub total: Option<usize>,
    /// Whether it has come back.
    pub is_retry: bool,
    /// What it trains.
    pub kind: Kind,
    /// The players and the event.
    pub source: String,
    /// The name of a study's chapter.
    pub chapter: Option<String>,
    /// The solver's side.
    pub color: Color,
    /// Such as `mate in 2`.
    pub goal: Option<String>,
    /// The mistake that was played here in the game.
    pub played: Option<String>,
    /// Whether a turn may have several moves.
    pub is_whole_turn: bool,
    /// The record's own words.
    pub introduction: Option<String>,
}

impl Exercise {
    /// What it asks, as the only position of a run.
    #[must_use]
    pub fn task(&self) -> Task {
        Task::new(self, 1, Some(1), false)
    }
}

impl Task {
    pub(super) fn new(exercise: &Exercise, number: usize, total: Option<usize>, is_retry: bool) -> Self {
        let played = exercise.avoid.first().filter(|_| exercise.kind == Kind::Mistake);
        Self {
            number,
            total,
            is_retry,
            kind: exercise.kind,
            source: exercise.source(),
            chapter: exercise.tags().known("ChapterName").map(str::to_owned),
            color: exercise.solver(),
            goal: exercise.goal(),
            played: played.map(|moves| turn_as_san(exercise.turn(), moves)),
            is_whole_turn: exercise.turn().dice_count() > 2,
            introduction: exercise.comment(exercise.start),
        }
    }

    /// `Position 2 of 10`
    #[must_use]
    pub fn title(&self) -> String {
        let total = self.total.map(|total| format!(" of {total}")).unwrap_or_default();
        format!("Position {}{total}{}", self.number, if self.is_retry { ", again" } else { "" })
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sought = if self.is_whole_turn { "turn" } else { "move" };
        match (&self.played, &self.goal) {
            (Some(played), _) => write!(f, "{} played {played} here. Find a better {sought}.", self.color)?,
            (None, Some(goal)) => write!(f, "{} to move: {goal}.", self.color)?,
            (None, None) if self.kind == Kind::Repertoire => write!(f, "Play your repertoire as {}.", self.color)?,
            (None, None) => write!(f, "Find the best {sought} for {}.", self.color)?,
        }
        self.introduction.iter().try_for_each(|words| write!(f, " {words}"))
    }
}
