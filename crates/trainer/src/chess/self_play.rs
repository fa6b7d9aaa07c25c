//! Games of the chess engine against itself, and what each quiet position should have been worth.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::logistic;
use rookroll_ai::{ChessEngine, Evaluation, Limits};
use rookroll_core::{Chess, Color, Game, Position};

/// The lead that counts as log-odds of 1 in training. It sets the size of a centipawn.
pub(super) const SCALE: f32 = 170.0;
/// How much of the rest of the game reaches a position, ply by ply. The remainder is its own search's verdict.
const TRACE: f32 = 0.95;

/// A position and White's expected points.
pub(super) type Example = (Chess, f32);

/// Plays a game from a random opening and adds its quiet positions.
pub(super) fn play(engine: &mut ChessEngine, nodes: u64, rng: &mut ChaCha8Rng, examples: &mut Vec<Example>) {
    let start = if rng.random_ratio(1, 8) { Chess::chess960(rng.random_range(0..960)) } else { None };
    let (mut game, random_plies) = (Game::new(start.unwrap_or_default()), rng.random_range(4..10));
    let (mut verdicts, mut decided_plies, limits) = (Vec::new(), 0, Limits::nodes(nodes));
    while game.outcome().is_none() && game.claimable_draw().is_none() && decided_plies < 4 && game.moves().len() < 240 {
        let (position, moves) = (*game.position(), game.position().legal_moves());
        let mut mv = moves[rng.random_range(0..moves.len())];
        if game.moves().len() >= random_plies
            && let Some(best) = engine.search(&game, &limits, |_| {}).best()
        {
            let lead = match position.turn().pick(best.evaluation, -best.evaluation) {
                Evaluation::Centipawns(lead) => lead,
                Evaluation::Mate(moves) => 5_000 * moves.signum(),
            };
            decided_plies = if lead.abs() > 800 { decided_plies + 1 } else { 0 };
            let is_quiet =
                !position.is_check() && position.captured(best.mv).is_none() && best.mv.promotion().is_none();
            verdicts.push((
                position,
                logistic(lead as f32 / SCALE),
                is_quiet && lead.abs() < 1_500 && position.halfmove_clock() < 30,
            ));
            mv = best.mv;
        }
        let _ = game.play(mv);
    }
    let ended = game.outcome().map(|outcome| outcome.points(Color::White)).or(game.claimable_draw().map(|_| 0.5));
    let mut target = ended.or(verdicts.last().map(|&(_, verdict, _)| verdict)).unwrap_or(0.5);
    for (position, verdict, is_telling) in verdicts.into_iter().rev() {
        target = TRACE * target + (1.0 - TRACE) * verdict;
        if is_telling {
            examples.push((position, target));
        }
    }
}
