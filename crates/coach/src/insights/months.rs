//! The player's rating, accuracy and blunders, month by month.

use std::collections::BTreeMap;

use rookroll_ai::Mean;
use rookroll_notation::{Date, Speed};
use rookroll_query::Header;
use serde::Serialize;

use super::{PlayedGame, latest, rounded};

/// The games of one month.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Month {
    /// Such as `2024-03`.
    pub month: String,
    /// How many games there are.
    pub games: usize,
    /// The player's points in them.
    pub points: f32,
    /// The mean rating, in the games of the speed that the player plays most: sites rate each speed apart.
    pub rating: Option<u16>,
    /// The mean accuracy of the reviewed games, from 0 to 1.
    pub accuracy: Option<f32>,
    /// Their blunders a game.
    pub blunders: Option<f32>,
}

pub(super) fn all(games: &[PlayedGame]) -> Vec<Month> {
    let mut by_month: BTreeMap<Date, Vec<&PlayedGame>> = BTreeMap::new();
    for game in games {
        if let Some(month) =
            latest::date(&game.tree.tags).and_then(|date| Date::new(date.year(), Some(date.month()?), None))
        {
            by_month.entry(month).or_default().push(game);
        }
    }
    let usual_speed = usual_speed(games);
    by_month.into_iter().map(|(month, games)| Month::new(month, &games, usual_speed)).collect()
}

fn speed(game: &PlayedGame) -> Option<Speed> {
    game.tree.time_control().map(|control| control.speed())
}

fn usual_speed(games: &[PlayedGame]) -> Option<Speed> {
    let mut counts: Vec<(Option<Speed>, usize)> = Vec::new();
    for speed in games.iter().map(speed) {
        match counts.iter_mut().find(|(counted, _)| *counted == speed) {
            Some((_, count)) => *count += 1,
            None => counts.push((speed, 1)),
        }
    }
    counts.into_iter().max_by_key(|&(_, count)| count)?.0
}

impl Month {
    fn new(month: Date, games: &[&PlayedGame], usual_speed: Option<Speed>) -> Self {
        let rated = games.iter().filter(|game| speed(game) == usual_speed);
        let rating: Mean =
            rated.filter_map(|game| Some(f64::from(Header::from(&game.tree.tags).rating(game.side)?.0))).collect();
        let sides = games.iter().filter_map(|game| Some(game.own_review()?.side(game.side)));
        let accuracy: Mean = sides.clone().filter_map(|side| side.accuracy).map(f64::from).collect();
        let blunders: Mean = sides.map(|side| side.blunders as f64).collect();
        Self {
            month: month.to_string(),
            games: games.len(),
            points: rounded(games.iter().filter_map(|game| game.points()).sum()),
            rating: rating.value().map(|rating| rating.round() as u16),
            accuracy: accuracy.value().map(|accuracy| rounded(accuracy as f32)),
            blunders: blunders.value().map(|blunders| rounded(blunders as f32)),
        }
    }
}
