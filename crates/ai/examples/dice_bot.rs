//! A Dice Chess bot of your own, and a match that measures it against the built-in player.
//!
//! ```sh
//! cargo run --release -p rookroll-ai --features arena --example dice_bot -- reroll casual 200
//! ```

use std::{env, error::Error, ops::ControlFlow, process::ExitCode};

use rookroll_ai::arena::{Choice, EnginePlayer, Match, Player, PlayerError, Seats, Turn};
use rookroll_ai::{DiceEngine, Level, Limits};
use rookroll_core::cpu::Portable;
use rookroll_core::{Game, Move, Position};
use rookroll_dice::{DiceChess, Rule};

/// In pawns, from the pawn to the king.
const WORTH: [f32; 6] = [1.0, 3.0, 3.0, 4.0, 6.0, 40.0];

/// Takes what it can, and minds what the next roll could do to its king.
struct Greedy;

fn merit(position: &DiceChess, mv: Move) -> f32 {
    let gain = position.captured(mv).map_or(0.0, |role| WORTH[role.index()]);
    let next = position.after_unchecked(mv);
    if next.is_king_captured() {
        return f32::INFINITY;
    }
    let danger: f32 = next.winning_faces(Portable).iter().map(|face| next.chance(face)).sum();
    let advance = mv.to().relative_to(position.turn()).rank().index() as f32;
    gain - danger * WORTH[5] + 0.05 * advance
}

impl Player<DiceChess> for Greedy {
    fn choose(&mut self, turn: &Turn<'_, DiceChess>) -> Result<Choice, PlayerError> {
        let merit = |mv: &Move| merit(turn.game.position(), *mv);
        let best = turn.choices.iter().copied().max_by(|a, b| merit(a).total_cmp(&merit(b)));
        Ok(best.ok_or("had no choice")?.into())
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let rule = env::args().nth(1).map_or(Ok(Rule::Reroll), |rule| rule.parse())?;
    let level = env::args().nth(2).map_or(Ok(Level::Casual), |level| level.parse())?;
    let games = env::args().nth(3).map_or(Ok(200), |games| games.parse())?;

    let mut engine = DiceEngine::new();
    engine.set_level(level);
    let seats: Seats<DiceChess> = [Box::new(Greedy), Box::new(EnginePlayer::new(engine, Limits::depth(2)))];
    let contest = Match::new(vec![Game::new(DiceChess::new(rule))], games);
    let standing = contest.play(&mut [seats], |_, _| ControlFlow::Continue(()));

    println!("against {level} under {rule}: {} won, {} drawn, {} lost", standing.wins, standing.draws, standing.losses);
    for (name, mean) in [("score", standing.pairs), ("without luck", standing.adjusted)] {
        if let Some((value, margin)) = mean.value().zip(mean.margin()) {
            println!("{name}: {:.1}% ± {:.1}", 100.0 * value, 100.0 * margin);
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
