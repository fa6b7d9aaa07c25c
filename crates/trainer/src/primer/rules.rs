//! How the game goes under each rule.

use std::ops::ControlFlow;

use rookroll_ai::arena::{EnginePlayer, Match, Played, Player, Standing};
use rookroll_ai::{DiceEngine, Level, Limits, Mean, Rollout};
use rookroll_core::{Color, Game};
use rookroll_dice::{DiceChess, Rule};

use super::{Table, hundredths, value};
use crate::duel;

pub(super) type Seat = Box<dyn Player<DiceChess>>;

pub(super) fn level(level: Level) -> Seat {
    let mut engine = DiceEngine::with_hash_mib(1);
    engine.set_level(level);
    Box::new(EnginePlayer::new(engine, Limits::depth(1)))
}

pub(super) fn play(
    rule: Rule,
    games: u32,
    seats: impl FnMut() -> [Seat; 2],
    mut on_game: impl FnMut(&Played<DiceChess>),
) -> Standing {
    Match::new(vec![Game::new(DiceChess::new(rule))], games as usize).play(&mut duel::tables(seats), |played, _| {
        on_game(played);
        ControlFlow::Continue(())
    })
}

/// Games of `master` against itself.
pub(super) fn self_play(rule: Rule, games: u32, mut on_game: impl FnMut(&Played<DiceChess>)) {
    // Equal players on the same dice play a pair's game twice.
    let once = |played: &Played<DiceChess>| {
        if played.first == Color::White {
            on_game(played);
        }
    };
    play(rule, games.saturating_mul(2), || [level(Level::Master), level(Level::Master)], once);
}

#[derive(Default)]
struct Course {
    moves: Mean,
    passes: Mean,
    choices: Mean,
    draws: Mean,
}

pub(super) fn table(games: u32) -> Table {
    let courses = Rule::ONE_DIE.map(|rule| course(rule, games));
    let share = |mean: &Mean| format!("{:.0}%", 100.0 * value(mean));
    let mut table = Table::by_rule("");
    table.row("moves in a game, for each player", courses.iter().map(|course| format!("{:.0}", value(&course.moves))));
    table.row("turns that end without a move", courses.iter().map(|course| share(&course.passes)));
    table.row("turns with a choice of moves", courses.iter().map(|course| share(&course.choices)));
    table.row("games that are drawn", courses.iter().map(|course| share(&course.draws)));
    table.row(
        "White's score",
        Rule::ONE_DIE.map(|rule| hundredths(&Rollout::new(games).position(&DiceChess::new(rule)))),
    );
    for weaker in [Level::Club, Level::Beginner] {
        let score = |rule| hundredths(&play(rule, games, || [level(Level::Master), level(weaker)], |_| {}).adjusted);
        table.row(&format!("the score of `master` against `{weaker}`"), Rule::ONE_DIE.map(score));
    }
    table
}

fn course(rule: Rule, games: u32) -> Course {
    let mut course = Course::default();
    self_play(rule, games, |played| {
        let game = &played.game;
        course.moves.add(game.moves().len() as f64 / 2.0);
        course.draws.add(game.outcome().is_some_and(|outcome| outcome.winner.is_none()).into());
        for ((position, mv), rolls) in game.positions().iter().zip(game.moves()).zip(&played.rolls) {
            course.passes.add(mv.is_pass().into());
            course.choices.add(rolls.last().is_some_and(|&face| position.choices(face).len() > 1).into());
        }
    });
    course
}
