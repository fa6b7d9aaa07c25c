//! The score of a match, and when it is certain enough.

use rookroll_core::{Color, Position};

use super::Played;
use crate::Mean;

/// How the first player stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The games won.
    pub wins: usize,
    /// The games drawn.
    pub draws: usize,
    /// The games lost.
    pub losses: usize,
    /// The points a game. Each finished pair is one sample, because its two games are not independent.
    pub pairs: Mean,
    /// The same less the luck of the dice. There are no samples in chess.
    pub adjusted: Mean,
    /// White's points a game, whoever had White.
    pub white: Mean,
    /// The number of a pair's first game, and the first player's points, adjusted points and White's points in it.
    half_pair: Option<(usize, [f64; 3])>,
}

impl Standing {
    /// How many games have been played.
    #[must_use]
    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// The points a game over all games, if there are any.
    #[must_use]
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64)
    }

    pub(super) fn add<P: Position>(&mut self, played: &Played<P>) {
        let points = |color: Color| played.game.outcome().map_or(0.5, |outcome| outcome.points(color));
        *match points(played.first) {
            1.0 => &mut self.wins,
            0.0 => &mut self.losses,
            _ => &mut self.draws,
        } += 1;
        let luck = played.first.pick(1.0, -1.0) * played.luck.unwrap_or(0.0);
        let game = [points(played.first), points(played.first) - luck, points(Color::White)].map(f64::from);
        if played.number % 2 == 1 {
            self.half_pair = Some((played.number, game));
            return;
        }
        let Some((_, earlier)) = self.half_pair.take().filter(|(number, _)| number + 1 == played.number) else {
            return;
        };
        self.pairs.add((earlier[0] + game[0]) / 2.0);
        self.white.add((earlier[2] + game[2]) / 2.0);
        if played.luck.is_some() {
            self.adjusted.add((earlier[1] + game[1]) / 2.0);
        }
    }
}

/// A sequential test of whether the first player leads by `elo1` or only by `elo0`, wrong 5% of the time either way.
///
/// ```
/// use rookroll_ai::arena::Sprt;
///
/// let pairs = [1.0, 0.75, 0.5, 0.75].repeat(20).into_iter().collect();
/// assert_eq!(Sprt::new(0.0, 20.0).verdict(&pairs), Some(true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    scores: [f64; 2],
}

impl Sprt {
    /// The test ends when the [`ratio`](Self::ratio) is this far from zero: `ln(0.95 / 0.05)`.
    pub const BOUND: f64 = 2.944;

    /// The test between two leads, in Elo.
    #[must_use]
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { scores: [elo0, elo1].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0))) }
    }

    /// The logarithm of how much likelier the pairs' scores are under `elo1` than under `elo0`.
    #[must_use]
    pub fn ratio(&self, pairs: &Mean) -> f64 {
        let (Some(mean), Some(variance)) = (pairs.value(), pairs.variance()) else { return 0.0 };
        let [low, high] = self.scores;
        let count = pairs.count() as f64;
        // A few pairs that happen to agree do not show that there is no variance.
        count * (high - low) * (2.0 * mean - low - high) / (2.0 * (variance + 0.25 / count))
    }

    /// `true` once `elo1` is accepted, and `false` once `elo0` is.
    #[must_use]
    pub fn verdict(&self, pairs: &Mean) -> Option<bool> {
        Some(self.ratio(pairs)).filter(|ratio| ratio.abs() >= Self::BOUND).map(|ratio| ratio > 0.0)
    }
}
