//! The solver's rating, which follows their first attempts at rated puzzles by Glicko's rule.

use rookroll_library::{Error, Shelf};
use rookroll_session::practice::Recall;
use serde::{Deserialize, Serialize};

use super::Deck;
use crate::puzzle_rating::rating_of;

/// Among the library's settings: for chess, and for Dice Chess.
pub(super) const KEYS: [&str; 2] = ["puzzle-rating", "dice-puzzle-rating"];
/// A rating stays this uncertain, so that it keeps following the solver.
const LEAST_DEVIATION: f64 = 75.0;
const FIRST_DEVIATION: f64 = 350.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct SolverRating {
    rating: f64,
    deviation: f64,
    pub(super) puzzles: u32,
}

impl Default for SolverRating {
    fn default() -> Self {
        Self { rating: 1500.0, deviation: FIRST_DEVIATION, puzzles: 0 }
    }
}

impl SolverRating {
    fn after(self, puzzle: u16, is_solved: bool) -> Self {
        let q = std::f64::consts::LN_10 / 400.0;
        let expected = 1.0 / (1.0 + (q * (f64::from(puzzle) - self.rating)).exp());
        let variance = 1.0 / (self.deviation.powi(-2) + q * q * expected * (1.0 - expected));
        let rating = self.rating + q * variance * (f64::from(u8::from(is_solved)) - expected);
        Self {
            rating: rating.clamp(100.0, 4000.0),
            deviation: variance.sqrt().clamp(LEAST_DEVIATION, FIRST_DEVIATION),
            puzzles: self.puzzles.saturating_add(1),
        }
    }
}

impl Deck<'_> {
    /// The solver's rating at the puzzles of chess, or of Dice Chess. It starts at 1500.
    pub fn rating(&self, is_dice: bool) -> Result<u16, Error> {
        Ok(self.solver_rating(KEYS[usize::from(is_dice)])?.rating.round() as u16)
    }

    pub(super) fn solver_rating(&self, key: &str) -> Result<SolverRating, Error> {
        Ok(self.library.get(Shelf::Settings, key)?.unwrap_or_default())
    }

    pub(super) fn rate(&mut self, recall: &Recall) -> Result<(), Error> {
        let Some(puzzle) = rating_of(recall.exercise.tags()) else { return Ok(()) };
        let key = KEYS[usize::from(recall.exercise.position().dice().is_some())];
        let rating = self.solver_rating(key)?.after(puzzle, recall.is_right);
        self.library.put(Shelf::Settings, key, &rating)
    }
}
