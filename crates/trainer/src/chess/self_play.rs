//! Games of the chess engine against itself, and what each quiet position should have been worth.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::chess_evaluation::{UNIT, hunt};
use rookroll_ai::training::{chess_inputs, logistic};
use rookroll_ai::{ChessEngine, Evaluation, Limits, Line};
use rookroll_core::{Chess, Color, Game, Position};

use super::example::Example;

/// How much of the rest of the game reaches a position, ply by ply. The remainder is its own search's verdict.
const TRACE: f32 = 0.9;
/// One move in so many is random, so that the network also learns the odd positions that a search meets.
const RANDOM_EVERY: u32 = 50;

/// What a search made of a position.
struct Verdict {
    position: Chess,
    white_points: f32,
    /// Whether the evaluation alone could be expected to know it.
    is_telling: bool,
    /// If not, the rest of the game says nothing about this position.
    was_followed: bool,
}

/// Plays a game from a random opening and adds its quiet positions.
pub(super) fn play(engine: &mut ChessEngine, nodes: u64, rng: &mut ChaCha8Rng, examples: &mut Vec<Example>) {
    let start = if rng.random_ratio(1, 8) { Chess::chess960(rng.random_range(0..960)) } else { None };
    let (mut game, random_plies) = (Game::new(start.unwrap_or_default()), rng.random_range(2..9));
    let (mut verdicts, mut decided_plies) = (Vec::new(), 0);
    let decisive_lead = if rng.random_ratio(1, 6) { 1_800 } else { 700 };
    while game.outcome().is_none() && game.claimable_draw().is_none() && decided_plies < 4 && game.moves().len() < 300 {
        let (position, moves) = (*game.position(), game.position().legal_moves());
        let mut mv = moves[rng.random_range(0..moves.len())];
        if game.moves().len() >= random_plies
            && let Some(best) = search(engine, &game, nodes)
        {
            let lead = match position.turn().pick(best.evaluation, -best.evaluation) {
                Evaluation::Centipawns(lead) => lead,
                Evaluation::Mate(moves) => 5_000 * moves.signum(),
            };
            decided_plies = if lead.abs() > decisive_lead { decided_plies + 1 } else { 0 };
            let is_quiet = !position.is_check() && !position.is_capture(best.mv) && best.mv.promotion().is_none();
            // A long shuffle teaches the same thing over and over.
            let is_fresh = position.halfmove_clock() < 16 || rng.random_ratio(1, 4);
            // A random move in a close ending would throw it away before it is played out.
            let was_followed = position.board().occupied().len() < 14 || !rng.random_ratio(1, RANDOM_EVERY);
            let is_telling = is_quiet && is_fresh && hunt(position.board()).is_none();
            verdicts.push(Verdict { position, white_points: logistic(lead as f32 / UNIT), is_telling, was_followed });
            mv = if was_followed { best.mv } else { mv };
        }
        let _ = game.play(mv);
    }
    let mut later = game.outcome().map(|outcome| outcome.points(Color::White)).or(game.claimable_draw().map(|_| 0.5));
    for Verdict { position, white_points, is_telling, was_followed } in verdicts.into_iter().rev() {
        let target = TRACE * later.filter(|_| was_followed).unwrap_or(white_points) + (1.0 - TRACE) * white_points;
        if is_telling {
            examples.push(Example::new(&chess_inputs::view(&position), position.turn().pick(target, 1.0 - target)));
        }
        later = Some(target);
    }
}

/// Deepens until it has searched so many nodes. Stopping within a depth would waste it.
fn search(engine: &mut ChessEngine, game: &Game, nodes: u64) -> Option<Line> {
    let limits = Limits::default();
    let mut report = engine.search(game, &limits, |report| {
        if report.nodes >= nodes {
            limits.stop.stop();
        }
    });
    report.lines.pop()
}
