//! Counting results.

use std::ops::AddAssign;

use rookroll_core::Color;
use rookroll_notation::{Elo, GameResult};

/// How some games ended, as one side sees it, and the ratings of some of their players. With the feature `serde` it is
/// written with its [`score`](Self::score) and [`margin`](Self::margin).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tally {
    /// All of them, also those without a result.
    pub games: u64,
    /// Those that the side won.
    pub wins: u64,
    /// Those that were drawn.
    pub draws: u64,
    /// Those that the side lost.
    pub losses: u64,
    ratings: u64,
    rating_sum: u64,
}

impl Tally {
    /// One game, as `side` sees it.
    #[must_use]
    #[inline]
    pub fn of(result: GameResult, side: Color, rating: Option<Elo>) -> Self {
        Self {
            games: 1,
            wins: (result.winner() == Some(side)).into(),
            draws: (result == GameResult::Draw).into(),
            losses: (result.winner() == Some(!side)).into(),
            ratings: rating.is_some().into(),
            rating_sum: rating.map_or(0, |rating| rating.0.into()),
        }
    }

    /// The same games, as the other side sees them.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    /// The side's points a game, from 0 to 1, if some game has a result.
    #[must_use]
    pub fn score(&self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        (finished > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }

    /// Half the width of the score's 95% confidence interval, and no more than the way to the further end of the scale.
    /// Results that all agree give none, as a margin of zero would be false.
    #[must_use]
    pub fn margin(&self) -> Option<f64> {
        let score = self.score()?;
        let results = [(1.0, self.wins), (0.5, self.draws), (0.0, self.losses)];
        let spread: f64 = results.into_iter().map(|(points, games)| games as f64 * (points - score).powi(2)).sum();
        let finished = (self.wins + self.draws + self.losses) as f64;
        let freedom = finished - 1.0;
        (spread > 0.0).then(|| (students_t(freedom) * (spread / freedom / finished).sqrt()).min(score.max(1.0 - score)))
    }

    /// The mean of the ratings that are known.
    #[must_use]
    pub fn rating(&self) -> Option<Elo> {
        (self.rating_sum + self.ratings / 2).checked_div(self.ratings).map(|mean| Elo(mean as u16))
    }
}

/// For 95%, to within a percent.
fn students_t(freedom: f64) -> f64 {
    match freedom {
        1.0 => 12.71,
        2.0 => 4.30,
        _ => 1.96 + 2.37 / freedom + 3.7 / (freedom * freedom),
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Tally {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let mut fields = serializer.serialize_struct("Tally", 6)?;
        fields.serialize_field("games", &self.games)?;
        fields.serialize_field("wins", &self.wins)?;
        fields.serialize_field("draws", &self.draws)?;
        fields.serialize_field("losses", &self.losses)?;
        fields.serialize_field("score", &self.score())?;
        fields.serialize_field("margin", &self.margin())?;
        fields.end()
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.ratings += other.ratings;
        self.rating_sum += other.rating_sum;
    }
}
