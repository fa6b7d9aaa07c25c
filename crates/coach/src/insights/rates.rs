//! How often the player errs, by the phase of the game and by the time that is left.

use rookroll_ai::review::Mark;
use rookroll_notation::TimeControlTag;
use rookroll_query::Stage;
use serde::Serialize;

use super::game::OwnMove;
use super::{CLEAR, PlayedGame, rounded};

/// Fewer moves than this give no rate.
const FEWEST_MOVES: usize = 30;

/// The names of the stretches of a clock, each with the share of the starting time that is left at its end.
const STRETCHES: [(&str, f32); 3] = [("over half", 0.5), ("under half", 0.2), ("under a fifth", 0.0)];

/// The player's moves under one condition. Forced moves do not count.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MistakeRate {
    /// The phase, such as `endgame`, or the time left, such as `under a fifth`.
    pub name: &'static str,
    /// How many moves were made.
    pub moves: usize,
    /// How many of them were mistakes or blunders.
    pub mistakes: usize,
    /// What they all lost.
    pub loss: f32,
}

impl MistakeRate {
    /// The mistakes and blunders in 100 moves, if there are enough moves to tell.
    #[must_use]
    pub fn in_100_moves(&self) -> Option<f32> {
        (self.moves >= FEWEST_MOVES).then(|| 100.0 * self.mistakes as f32 / self.moves as f32)
    }

    /// The one under which the player errs more often than under the others, beyond what chance explains.
    #[must_use]
    pub fn clearly_worst(rates: &[Self]) -> Option<&Self> {
        let told = rates.iter().filter_map(|rate| Some((rate, rate.in_100_moves()?)));
        let (worst, _) = told.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let moves: usize = rates.iter().map(|rate| rate.moves).sum();
        let mistakes: usize = rates.iter().map(|rate| rate.mistakes).sum();
        let other_moves = Some(moves - worst.moves).filter(|&others| others >= FEWEST_MOVES)? as f64;
        let gap = worst.mistakes as f64 / worst.moves as f64 - (mistakes - worst.mistakes) as f64 / other_moves;
        let share = mistakes as f64 / moves as f64;
        let error = (share * (1.0 - share) * (1.0 / worst.moves as f64 + 1.0 / other_moves)).sqrt();
        (gap > CLEAR * error).then_some(worst)
    }

    fn new(name: &'static str) -> Self {
        Self { name, moves: 0, mistakes: 0, loss: 0.0 }
    }

    fn add(&mut self, own: OwnMove<'_>) {
        if !own.reviewed.forced {
            self.moves += 1;
            self.mistakes += usize::from(own.reviewed.mark >= Some(Mark::Mistake));
            self.loss += own.reviewed.loss;
        }
    }
}

pub(super) fn by_phase(games: &[PlayedGame]) -> Vec<MistakeRate> {
    let mut rates = Stage::ALL.map(|stage| MistakeRate::new(stage.name()));
    for own in games.iter().flat_map(PlayedGame::own_moves) {
        rates[Stage::of(own.before) as usize].add(own);
    }
    finish(rates)
}

pub(super) fn by_clock(games: &[PlayedGame]) -> Vec<MistakeRate> {
    let mut rates = STRETCHES.map(|(name, _)| MistakeRate::new(name));
    for game in games {
        let Some(TimeControlTag::Clock { time, .. }) = game.tree.time_control() else { continue };
        let measures = game.tree.measures();
        for own in game.own_moves() {
            // A turn's last move tells the time.
            let last_ply = game.turn_from(own.ply).last().map_or(own.ply, |&id| game.tree[id].ply());
            let share = measures[last_ply - 1].clock.map(|left| left.as_secs_f32() / time.base().as_secs_f32());
            if let Some(stretch) = STRETCHES.iter().position(|&(_, least)| share >= Some(least)) {
                rates[stretch].add(own);
            }
        }
    }
    finish(rates)
}

fn finish(rates: [MistakeRate; 3]) -> Vec<MistakeRate> {
    let used = rates.into_iter().filter(|rate| rate.moves > 0);
    used.map(|rate| MistakeRate { loss: rounded(rate.loss), ..rate }).collect()
}
