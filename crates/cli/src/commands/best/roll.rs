//! What is asked in Dice Chess: for which roll, among which turns, and of which engine.

use anyhow::{Context, bail, ensure};
use rookroll_ai::uci::Settings;
use rookroll_ai::{DiceEngine, Limits, SearchReport};
use rookroll_core::{Game, Move, Position};
use rookroll_dice::{Dice, DiceChess, DiceError, Rule};
use serde_json::json;

use super::{Answer, Args, dice, lines};
use crate::{outside, typed_turns, words};

pub(super) fn answer(args: &Args, game: &Game<DiceChess>, outside: Option<&Settings>) -> anyhow::Result<Answer> {
    let position = game.position();
    let rolled = match args.roll {
        None if position.is_within_turn() => *position,
        Some(roll) if roll == position.unspent() => *position,
        Some(roll) => match position.with_dice(roll) {
            Err(DiceError::MustRollAgain { rolled }) => {
                let text = format!("A {} has no move, so the die is rolled again.\n", rolled.role());
                return Ok(Answer { text, object: json!({"uci": null, "san": null, "score": null}) });
            }
            rolled => rolled.context("--roll is wrong")?,
        },
        None => {
            ensure!(args.only.is_none(), "--only is wrong: in Dice Chess it needs --roll");
            ensure!(outside.is_none(), "an outside engine needs a --roll");
            return Ok(dice::before_the_roll(args, position, &args.limits(Vec::new())));
        }
    };
    let only = only_turns(args, &rolled).context("--only is wrong")?;
    let limits = args.limits(only.iter().map(|turn| turn[0]).collect());
    let report = match outside {
        Some(settings) => {
            ensure!(only.iter().all(|turn| turn.len() == 1), "an outside engine takes only first moves in --only");
            let report = outside::start(settings)?.search_turn(game, rolled.unspent(), &limits, |_| {});
            report.map_err(|error| outside::failure(settings, error))?
        }
        None if rolled.rule() == Rule::Three && !only.is_empty() => compare(&rolled, only, &limits),
        None => DiceEngine::new().search(&rolled, Dice::NONE, &limits, |_| {}),
    };
    Ok(match args.rollout {
        Some(games) => dice::played_out(args, games, &rolled, &report),
        None => lines::describe(&rolled.into(), &report),
    })
}

/// The turns of `--only`. With three dice they may be unfinished.
fn only_turns(args: &Args, rolled: &DiceChess) -> anyhow::Result<Vec<Vec<Move>>> {
    if let Some(text) = args.only.as_ref().filter(|_| rolled.rule() == Rule::Three) {
        let text = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let turns = text.split_whitespace().map(|turn| typed_turns::moves(rolled, turn));
        let mut turns = turns.collect::<anyhow::Result<Vec<_>>>()?;
        turns.retain(|turn| !turn.is_empty());
        ensure!(!turns.is_empty(), "it names no move");
        return Ok(turns);
    }
    let moves = args.only_moves(&rolled.without_dice().into())?;
    if let Some(&mv) = moves.iter().find(|&&mv| !rolled.is_legal(mv)) {
        let roll = rolled.unspent().in_words();
        let choice = words::choice(&rolled.without_dice(), mv);
        match rolled.rule() {
            Rule::Two => bail!("a roll of {roll} does not allow {choice}"),
            _ => bail!("{roll} roll does not allow {choice}"),
        }
    }
    Ok(moves.into_iter().map(|mv| vec![mv]).collect())
}

/// Gives each turn that is unfinished its best ending, and values them all.
fn compare(rolled: &DiceChess, mut turns: Vec<Vec<Move>>, limits: &Limits) -> SearchReport {
    let mut engine = DiceEngine::new();
    for turn in &mut turns {
        let reached = turn.iter().fold(*rolled, |position, &mv| position.after_unchecked(mv));
        let ending = engine.search(&reached, Dice::NONE, &Limits::depth(2), |_| {});
        turn.extend(ending.best().into_iter().flat_map(|line| line.moves()));
    }
    let mut report = engine.compare(rolled, Dice::NONE, &turns, limits);
    report.lines.truncate(limits.lines);
    report
}
