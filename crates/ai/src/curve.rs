//! From a lead in centipawns to expected points, and back.

use rookroll_core::Evaluation;

/// How surely a lead is converted.
///
/// ```
/// use rookroll_ai::{Curve, Evaluation};
///
/// assert_eq!(Curve::Engine.score(Evaluation::Mate(3)), 1.0);
/// assert!(Curve::Human.score(Evaluation::Centipawns(100)) < Curve::Engine.score(Evaluation::Centipawns(100)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Curve {
    /// Roughly as in the engine's own games. Searches use it.
    Engine,
    /// As in games between people. Reviews of chess games use it.
    Human,
}

impl Curve {
    /// The lead at which the expected points are `1 / (1 + 1/e)`.
    const fn scale(self) -> f32 {
        match self {
            Self::Engine => 140.0,
            // Lichess fitted 0.00368 to its own games.
            Self::Human => 1.0 / 0.003_68,
        }
    }

    /// The expected points, from 0 to 1.
    #[must_use]
    pub fn score(self, evaluation: Evaluation) -> f32 {
        match evaluation {
            Evaluation::Centipawns(lead) => crate::math::logistic(lead as f32 / self.scale()),
            Evaluation::Mate(1..) | Evaluation::TableWin(_) => 1.0,
            Evaluation::Mate(_) | Evaluation::TableLoss(_) => 0.0,
        }
    }

    /// The lead that is worth these expected points.
    #[must_use]
    pub fn evaluation(self, score: f32) -> Evaluation {
        let score = score.clamp(1e-4, 1.0 - 1e-4);
        Evaluation::Centipawns((self.scale() * (score / (1.0 - score)).ln()).round() as i32)
    }
}
