//! How a game stands: its end, its dice, and how many ways lead on.

use rookroll_core::{Color, Position, Reason};
use rookroll_dice::{DiceError, Rolling};
use rookroll_js::{Answer, why};
use rookroll_loose::lacks_mating_material;

use crate::fields::{self, Reply, Request};
use crate::rules::Rules;

/// A deeper count would overflow the stack, and never end anyway.
const MOST_DEPTH: u32 = 64;

/// Replies with the grounds for a draw that hold, and with the outcome's reason, result and winner if there is one.
pub(crate) fn status(rules: &Rules, request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    let repetitions: u32 = request.value()?;
    let outcome = rules.outcome(repetitions as usize);
    let lacks_material = match rules.dice() {
        Some(_) => {
            outcome.is_some_and(|outcome| matches!(outcome.reason, Reason::BareKings | Reason::InsufficientMaterial))
        }
        None => Color::ALL.into_iter().all(|color| lacks_mating_material(rules.state().board(), color)),
    };
    let grounds = [
        ("material ", lacks_material),
        ("repetition ", repetitions >= 3 && rules.dice().is_none()),
        ("fifty ", rules.state().to_setup().halfmove_clock >= 100),
    ];
    reply.0.extend(grounds.into_iter().filter_map(|(word, holds)| holds.then_some(word)));
    reply.word("");
    if let Some(outcome) = outcome {
        reply.word(outcome.reason.name());
        reply.word(outcome.result());
        reply.word(outcome.winner.map_or("", |winner| winner.pick("w", "b")));
    }
    Ok(())
}

/// How many dice are still to be thrown after these rolls.
pub(crate) fn dice_due(rules: &Rules, request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    let position = rules.dice().ok_or("this game has no dice")?;
    let rolls = fields::faces(request.text())?;
    let due = match position.rolled(&rolls) {
        Ok(_) if rolls.is_empty() && position.is_within_turn() => return Err(why(DiceError::AlreadyRolled)),
        Ok(_) if rolls.is_empty() => position.rule().dice(),
        Ok(_) => 0,
        Err(DiceError::MustRollAgain { .. }) => 1,
        Err(error) => return Err(why(error)),
    };
    reply.value(&due);
    Ok(())
}

/// The dice that are rolled and not yet spent.
pub(crate) fn dice(rules: &Rules, request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    if let Some(position) = rules.rolled(request)?.dice() {
        position.unspent().iter().for_each(|face| reply.value(&face));
    }
    Ok(())
}

pub(crate) fn perft(rules: &Rules, request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    let depth = request.value().ok().filter(|&depth| depth <= MOST_DEPTH);
    let depth = depth.ok_or_else(|| format!("a depth is a whole number from 0 to {MOST_DEPTH}"))?;
    reply.value(&match rules.dice() {
        Some(position) => rookroll_core::perft::perft(position, depth),
        None => count_lines(rules, depth),
    });
    Ok(())
}

/// Core's perft has no loose boards, and its unrolled loops would make the module much larger.
fn count_lines(rules: &Rules, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => rules.legal_moves().len() as u64,
        _ => rules.legal_moves().into_iter().map(|mv| count_lines(&rules.after(mv), depth - 1)).sum(),
    }
}
