//! What each roll would bring.

use std::time::Duration;

use rookroll_dice::{Dice, Face};

use crate::Line;

/// A position before its roll.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Survey {
    /// The expected points of the side to move, from 0 to 1.
    pub score: f32,
    /// Each roll that is not thrown again: up to 6, 21 or 56. None if there is no move to make.
    pub faces: Vec<FaceReport>,
    /// How many turns ahead it looked.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
    /// How long it took.
    pub elapsed: Duration,
}

impl Survey {
    /// What that face or roll would bring, unless it is thrown again.
    #[must_use]
    pub fn of_roll(&self, roll: impl Into<Dice>) -> Option<&FaceReport> {
        let roll = roll.into();
        self.faces.iter().find(|report| report.roll == roll)
    }

    /// What that face or roll is worth above the average, unless it is thrown again.
    #[must_use]
    pub fn luck(&self, roll: impl Into<Dice>) -> Option<f32> {
        self.of_roll(roll).map(|report| report.best.score - self.score)
    }
}

/// What one roll would bring.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FaceReport {
    /// The roll.
    pub roll: Dice,
    /// With one die, its face. With several, the lowest.
    pub face: Face,
    /// The chance that it decides the turn.
    pub chance: f32,
    /// Its best turn, which may be a pass.
    pub best: Line,
    /// The next best, if [`Limits::lines`](crate::Limits::lines) asks for several.
    pub others: Vec<Line>,
}

impl FaceReport {
    /// Its best move and then the others.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        [&self.best].into_iter().chain(&self.others)
    }
}
