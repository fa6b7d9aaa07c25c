//! Dice Chess puzzles: of the moves that a roll allows, one is far better than any other.

use rand::{Rng, RngExt};
use rand_chacha::ChaCha8Rng;
use rookroll_ai::review::{Mark, Threat};
use rookroll_ai::{DiceEngine, Limits};
use rookroll_core::{Move, Position, Role};
use rookroll_dice::{DiceChess, Face, Rule, SeededDice};

use super::{Puzzle, themes};

const RANDOM_TURNS: usize = 4;
const MOST_TURNS: usize = 120;
const FEWEST_CHOICES: usize = 5;
const FIRST_LOOK_NODES: u64 = 3_000;
const PROOF_NODES: u64 = 50_000;
/// By how many expected points the solution must lead the next move.
const LEAD: f32 = 1.5 * Mark::Mistake.least_loss(true);

pub(super) fn find(rng: &mut ChaCha8Rng, least_rating: u32) -> Option<Puzzle> {
    let mut engine = DiceEngine::with_hash_mib(1);
    let dice = SeededDice::new(rng.next_u64());
    let mut position = DiceChess::new(Rule::ONE_DIE[rng.random_range(0..Rule::ONE_DIE.len())]);
    let looks_from = rng.random_range(8..40);
    for turn in 0..MOST_TURNS {
        let roll = dice.face(&position);
        let choices = position.choices(roll);
        let takes_king = choices.iter().any(|&mv| position.captured(mv) == Some(Role::King));
        if position.outcome().is_some() || takes_king {
            return None;
        }
        let at_a_glance = engine.search(&position, roll, &Limits::depth(1), |_| {}).best_move()?;
        if turn >= looks_from
            && choices.len() >= FEWEST_CHOICES
            && let Some(mv) = clearly_best(&mut engine, &position, roll, FIRST_LOOK_NODES)
            && let Some(puzzle) =
                Some(graded(&position, roll, mv, at_a_glance)).filter(|puzzle| puzzle.rating >= least_rating)
            && clearly_best(&mut engine, &position, roll, PROOF_NODES) == Some(mv)
        {
            return Some(puzzle);
        }
        let mv = if turn < RANDOM_TURNS { choices[rng.random_range(0..choices.len())] } else { at_a_glance };
        position = position.after_unchecked(mv);
    }
    None
}

fn clearly_best(engine: &mut DiceEngine, position: &DiceChess, roll: Face, nodes: u64) -> Option<Move> {
    let mut limits = Limits::nodes(nodes);
    limits.lines = 2;
    let report = engine.search(position, roll, &limits, |_| {});
    let [best, second, ..] = &report.lines[..] else { return None };
    (best.score - second.score >= LEAD).then_some(best.mv)
}

/// The rating is an estimate from what makes a move hard to see. It has not been fitted to people's results.
fn graded(position: &DiceChess, roll: Face, mv: Move, at_a_glance: Move) -> Puzzle {
    let solver = position.turn();
    let after = position.after_unchecked(mv);
    let danger = |position, color| Threat::to_king(position, color).map_or(0.0, Threat::chance);
    let attacks_king = danger(&after, !solver) > danger(position, !solver);
    let defends_king = danger(&after, solver) < danger(position, solver);
    let choices = position.choices(roll);
    let prize = |mv: Move| position.captured(mv).map(Role::index);
    let is_capture = prize(mv).is_some();
    let spurns_capture = choices.iter().any(|&other| prize(other) > prize(mv));
    let is_quiet = !is_capture && !attacks_king && !defends_king && mv.promotion().is_none();
    let is_exposed = after.board().attackers(mv.to(), !solver).any();
    let rating = 500
        + 300 * u32::from(!is_capture)
        + 400 * u32::from(is_quiet)
        + 400 * u32::from(spurns_capture)
        + 200 * u32::from(is_exposed)
        + 300 * u32::from(mv != at_a_glance)
        + 25 * choices.len().min(20) as u32;
    Puzzle {
        fen: position.to_string(),
        dice: format!("{} {roll}", position.rule()),
        moves: vec![position.uci(mv).to_string()],
        rating,
        themes: themes([
            ("capture", is_capture),
            ("kingAttack", attacks_king),
            ("kingDefence", defends_king),
            ("quietMove", is_quiet),
            ("promotion", mv.promotion().is_some()),
        ]),
    }
}
