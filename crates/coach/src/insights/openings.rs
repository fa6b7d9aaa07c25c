//! The openings in which the player scores worse than in the others.

use std::collections::BTreeMap;

use rookroll_ai::Mean;
use rookroll_core::Color;
use rookroll_query::Opening;
use serde::Serialize;

use super::{CLEAR, PlayedGame, rounded};

/// Fewer games than this, in the opening or outside it, carry no claim.
const FEWEST_GAMES: usize = 5;

/// The player's finished games in one family of openings, with one colour.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OpeningScore {
    /// The family's name.
    pub name: String,
    /// The player's side.
    pub color: Color,
    /// How many games there are.
    pub games: usize,
    /// The player's points in them.
    pub points: f32,
    /// How many points that is short of the player's score in the other games. It is negative for a good opening.
    pub cost: f32,
    /// Whether that is more than chance explains.
    pub is_clear: bool,
}

/// The most costly first.
pub(super) fn all(games: &[PlayedGame]) -> Vec<OpeningScore> {
    let mut overall = Mean::default();
    let mut by_opening: BTreeMap<(String, Color), Vec<f32>> = BTreeMap::new();
    for game in games.iter().filter(|game| game.tree.start().chess().is_some()) {
        let Some(points) = game.points() else { continue };
        overall.add(points.into());
        if let Some(opening) = Opening::of_tree(&game.tree) {
            by_opening.entry((opening.family().to_owned(), game.side)).or_default().push(points);
        }
    }
    let score = |((name, color), results): (_, Vec<f32>)| OpeningScore::new(name, color, &results, &overall);
    let mut all: Vec<OpeningScore> = by_opening.into_iter().map(score).collect();
    all.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    all
}

impl OpeningScore {
    fn new(name: String, color: Color, results: &[f32], overall: &Mean) -> Self {
        let games = results.len();
        let points: f32 = results.iter().sum();
        let others = overall.count() as usize - games;
        if others == 0 {
            return Self { name, color, games, points, cost: 0.0, is_clear: false };
        }
        let other_points = overall.value().unwrap_or(0.0) * overall.count() as f64 - f64::from(points);
        let gap = other_points / others as f64 - f64::from(points) / games as f64;
        let error = (overall.variance().unwrap_or(0.0) * (1.0 / games as f64 + 1.0 / others as f64)).sqrt();
        let is_clear = games.min(others) >= FEWEST_GAMES && error > 0.0 && gap > CLEAR * error;
        Self { name, color, games, points, cost: rounded((gap * games as f64) as f32), is_clear }
    }
}
