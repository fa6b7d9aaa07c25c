//! How the game goes under each rule.

use std::ops::ControlFlow;

use rookroll_ai::arena::{EnginePlayer, Match, Played, Player, Standing};
use rookroll_ai::{DiceEngine, Level, Limits, Mean, Rollout};
use rookroll_core::{Color, Game, Position};
use rookroll_dice::{DiceChess, Face, PlayPly, Rule, SeededDice};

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

/// Games of `master` against itself, each with its number.
pub(super) fn self_play(rule: Rule, games: u32, mut on_game: impl FnMut(usize, &Game<DiceChess>)) {
    // A match would spend nearly all its time on the luck of three dice.
    if rule == Rule::Three {
        let mut engine = DiceEngine::with_hash_mib(1);
        return (0..games as usize).for_each(|number| on_game(number, &lone_game(&mut engine, rule, number)));
    }
    // Equal players on the same dice play a pair's game twice.
    let once = |played: &Played<DiceChess>| {
        if played.first == Color::White {
            on_game(played.number, &played.game);
        }
    };
    play(rule, games.saturating_mul(2), || [level(Level::Master), level(Level::Master)], once);
}

fn lone_game(engine: &mut DiceEngine, rule: Rule, number: usize) -> Game<DiceChess> {
    let dice = SeededDice::new(number as u64);
    let mut game = Game::new(DiceChess::new(rule));
    while game.outcome().is_none() && game.claim_draw().is_err() {
        let position = *game.position();
        let mut rolls: Vec<Face> = dice.rolls(&position).collect();
        for mv in engine.search(&position, dice.dice(&position), &Limits::depth(1), |_| {}).lines[0].moves() {
            game.play_ply(&std::mem::take(&mut rolls), mv).expect("the engine's turns are legal");
        }
    }
    game
}

#[derive(Default)]
struct Course {
    turns: Mean,
    passes: Mean,
    choices: Mean,
    draws: Mean,
}

pub(super) fn table(rules: &[Rule], games: u32) -> Table {
    let courses: Vec<Course> = rules.iter().map(|&rule| course(rule, games)).collect();
    let share = |mean: &Mean| format!("{:.0}%", 100.0 * value(mean));
    let mut table = Table::by_rule("", rules);
    table.row("turns in a game, for each player", courses.iter().map(|course| format!("{:.0}", value(&course.turns))));
    table.row("turns that end without a move", courses.iter().map(|course| share(&course.passes)));
    table.row("turns with a choice of moves", courses.iter().map(|course| share(&course.choices)));
    table.row("games that are drawn", courses.iter().map(|course| share(&course.draws)));
    // With three dice a rollout takes less of the luck out, and a match takes far longer.
    let rollout = |rule| Rollout::new(if rule == Rule::Three { games.saturating_mul(5) } else { games });
    table.row("White's score", rules.iter().map(|&rule| hundredths(&rollout(rule).position(&DiceChess::new(rule)))));
    for weaker in [Level::Club, Level::Beginner] {
        let score = |&rule: &Rule| {
            let games = if rule == Rule::Three { games / 5 } else { games };
            hundredths(&play(rule, games, || [level(Level::Master), level(weaker)], |_| {}).adjusted)
        };
        table.row(&format!("the score of `master` against `{weaker}`"), rules.iter().map(score));
    }
    table
}

fn course(rule: Rule, games: u32) -> Course {
    let mut course = Course::default();
    self_play(rule, games, |_, game| {
        let plies: Vec<usize> = (0..game.moves().len()).collect();
        let turns: Vec<&[usize]> = plies.chunk_by(|_, &later| game.positions()[later].is_within_turn()).collect();
        course.turns.add(turns.len() as f64 / 2.0);
        course.draws.add(game.outcome().is_some_and(|outcome| outcome.winner.is_none()).into());
        for turn in turns {
            let has_choice = |&ply: &usize| game.before(ply).is_some_and(|rolled| rolled.legal_moves().len() > 1);
            course.passes.add(game.moves()[turn[0]].is_pass().into());
            course.choices.add(turn.iter().any(has_choice).into());
        }
    });
    course
}
