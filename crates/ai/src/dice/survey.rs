//! What each face of the die would bring.

use std::time::Duration;

use rookroll_dice::Face;

use crate::Line;

/// A position before its roll.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Survey {
    /// The expected points of the side to move, from 0 to 1.
    pub score: f32,
    /// Each face that is not rolled again. None if a king has been captured.
    pub faces: Vec<FaceReport>,
    /// How many turns ahead it looked.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
    /// How long it took.
    pub elapsed: Duration,
}

impl Survey {
    /// What that face is worth above the average, unless it is rolled again.
    #[must_use]
    pub fn luck(&self, face: Face) -> Option<f32> {
        self.faces.iter().find(|report| report.face == face).map(|report| report.best.score - self.score)
    }
}

/// What one face would bring.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FaceReport {
    /// The face.
    pub face: Face,
    /// The chance that it decides the turn.
    pub chance: f32,
    /// Its best move, which may be a pass.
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
