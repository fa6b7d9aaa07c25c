//! Openings for a chess match, which has no dice to vary its games.

use rookroll_core::{Chess, Game};

use crate::math::scramble;
use crate::{ChessEngine, Limits};

const PLIES: u64 = 8;
/// How many expected points a move may give away.
const SLACK: f32 = 0.05;

/// Plays four moves each, picked by the seed among those that a short search finds nearly as good as the best.
#[must_use]
pub fn random_opening(start: Chess, seed: u64) -> Game<Chess> {
    let mut game = Game::new(start);
    let mut engine = ChessEngine::with_hash_mib(1);
    let limits = Limits { lines: 8, ..Limits::depth(2) };
    for ply in 0..PLIES {
        let lines = engine.search(&game, &limits, |_| {}).lines;
        let sound = lines.iter().take_while(|line| lines[0].score - line.score <= SLACK).count() as u64;
        let Some(pick) = scramble(scramble(seed) ^ ply).checked_rem(sound) else { break };
        if game.play(lines[pick as usize].mv).is_err() {
            break;
        }
    }
    game
}
