//! Chess puzzles: after a tempting mistake in a level game, one move alone wins.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::{ChessEngine, Curve, Evaluation, Limits, Line};
use rookroll_core::{Chess, Game, Move, Position, Role, attacks};

use super::{Puzzle, themes};

const RANDOM_PLIES: usize = 4;
const MOST_PLIES: usize = 120;
/// So many of the moves that look best at a glance are tried as the mistake.
const TEMPTING_MOVES: usize = 10;
const PLAY_NODES: u64 = 700;
const SCOUT_NODES: u64 = 400;
const FIRST_LOOK_NODES: u64 = 4_000;
const PROOF_NODES: u64 = 50_000;
/// In expected points between people: what the solution must reach, and by how much it must lead the next move.
const WINNING: f32 = 0.7;
const LEAD: f32 = 0.25;
const MOST_SOLVER_MOVES: usize = 4;

pub(super) fn find(rng: &mut ChaCha8Rng, least_rating: u32) -> Option<Puzzle> {
    let mut engine = ChessEngine::with_hash_mib(1);
    let mut game = Game::<Chess>::default();
    let looks_from = rng.random_range(10..80);
    for ply in 0..MOST_PLIES {
        let best = engine.search(&game, &Limits::nodes(PLAY_NODES), |_| {}).best()?.clone();
        let is_level = (1.0 - WINNING..WINNING).contains(&human_score(&best));
        if ply >= RANDOM_PLIES && !(0.15..0.85).contains(&human_score(&best)) {
            return None;
        }
        if ply >= looks_from
            && is_level
            && let Some(puzzle) = after_a_slip(&mut engine, &game, least_rating)
        {
            return Some(puzzle);
        }
        let choices = game.position().legal_moves();
        game.play(if ply < RANDOM_PLIES { choices[rng.random_range(0..choices.len())] } else { best.mv }).ok()?;
    }
    None
}

fn after_a_slip(engine: &mut ChessEngine, game: &Game<Chess>, least_rating: u32) -> Option<Puzzle> {
    let tempting = engine.search(game, &with_lines(Limits::depth(1), TEMPTING_MOVES), |_| {}).lines;
    tempting.iter().skip(1).find_map(|slip| {
        let mut game = game.clone();
        game.play(slip.mv).ok()?;
        let blow = engine.search(&game, &Limits::nodes(SCOUT_NODES), |_| {}).best()?.clone();
        let takes_what_moved = blow.mv.to() == slip.mv.to();
        if human_score(&blow) < WINNING || takes_what_moved {
            return None;
        }
        proved(engine, &game, least_rating)
    })
}

fn human_score(line: &Line) -> f32 {
    Curve::Human.score(line.evaluation)
}

fn with_lines(mut limits: Limits, count: usize) -> Limits {
    limits.lines = count;
    limits
}

/// A quick look weeds out most positions, and only a long one counts.
fn proved(engine: &mut ChessEngine, game: &Game<Chess>, least_rating: u32) -> Option<Puzzle> {
    let mut puzzle = |nodes| {
        let solution = solution(engine, game, nodes)?;
        Some(graded(engine, game, &solution)).filter(|puzzle| puzzle.rating >= least_rating)
    };
    puzzle(FIRST_LOOK_NODES)?;
    puzzle(PROOF_NODES)
}

fn only_win(engine: &mut ChessEngine, game: &Game<Chess>, nodes: u64) -> Option<Line> {
    let report = engine.search(game, &with_lines(Limits::nodes(nodes), 2), |_| {});
    let [best, second] = &report.lines[..] else { return None };
    let score = human_score(best);
    (score >= WINNING && score - human_score(second) >= LEAD).then(|| best.clone())
}

/// A short mate to its end, or else the line for as long as one move alone wins.
fn solution(engine: &mut ChessEngine, game: &Game<Chess>, nodes: u64) -> Option<Vec<Move>> {
    let mut line = only_win(engine, game, nodes)?;
    if let Evaluation::Mate(count) = line.evaluation {
        let moves: Vec<Move> = line.moves().collect();
        return (count as usize <= MOST_SOLVER_MOVES && moves.len() == 2 * count as usize - 1).then_some(moves);
    }
    let mut game = game.clone();
    let mut moves = vec![line.mv];
    while moves.len() < 2 * MOST_SOLVER_MOVES - 1 {
        let Some(&reply) = line.replies.first() else { break };
        game.play(line.mv).and_then(|_| game.play(reply)).ok()?;
        let Some(next) = only_win(engine, &game, nodes / 2) else {
            // The point of a fork is the capture that follows, although other moves may win by then.
            let cashes_in = |next: &&Move| next.from() == line.mv.to() && game.position().is_capture(**next);
            moves.extend(line.replies.get(1).filter(cashes_in).into_iter().flat_map(|&next| [reply, next]));
            break;
        };
        moves.extend([reply, next.mv]);
        line = next;
    }
    Some(moves)
}

/// The rating is an estimate from what makes a move hard to see. It has not been fitted to people's results.
fn graded(engine: &mut ChessEngine, game: &Game<Chess>, moves: &[Move]) -> Puzzle {
    let start = *game.position();
    let first = moves[0];
    let after = start.after_unchecked(first);
    let end = moves.iter().fold(start, |position, &mv| position.after_unchecked(mv));
    let solver_moves = moves.len().div_ceil(2) as u32;
    let is_mate = end.outcome().is_some_and(|outcome| outcome.winner.is_some());
    let is_quiet = !start.is_capture(first) && !after.is_check() && !start.is_check();
    let is_attacked = after.board().attackers(first.to(), after.turn()).any();
    let is_taken = moves.get(1).is_some_and(|reply| reply.to() == first.to());
    let is_sacrifice = is_taken && worth(first.role()) > start.captured(first).map_or(0, worth) + 1;
    let depth = depth_to_see(engine, game, first);
    let rating = 500
        + 200 * (solver_moves - 1)
        + 90 * (depth - 1)
        + 300 * u32::from(is_quiet)
        + 250 * u32::from(is_sacrifice)
        + 100 * u32::from(is_attacked)
        + 4 * start.legal_moves().len() as u32;
    let officers = (start.board().occupied() & !start.board().by_role(Role::Pawn)).len() - 2;
    let is_endgame = officers <= 6;
    let is_opening = !is_endgame && start.fullmove_number() <= 12;
    let themes = themes([
        ("mate", is_mate),
        (&format!("mateIn{solver_moves}"), is_mate),
        ("fork", !is_mate && is_fork(&after, first, moves.get(2))),
        ("hangingPiece", !is_mate && start.captured(first).is_some_and(|role| role != Role::Pawn) && !is_attacked),
        ("sacrifice", is_sacrifice),
        ("quietMove", is_quiet),
        ("promotion", moves.iter().step_by(2).any(|mv| mv.promotion().is_some())),
        ("opening", is_opening),
        ("middlegame", !is_opening && !is_endgame),
        ("endgame", is_endgame),
    ]);
    let moves = moves.iter().map(|&mv| start.uci(mv).to_string()).collect();
    Puzzle { fen: start.to_string(), dice: String::new(), moves, rating, themes }
}

/// The depth from which a search that knows nothing yet keeps to the move.
fn depth_to_see(engine: &mut ChessEngine, game: &Game<Chess>, mv: Move) -> u32 {
    let mut depth = 1;
    engine.clear();
    engine.search(game, &Limits::depth(7), |report| {
        if report.best_move() != Some(mv) {
            depth = report.depth + 1;
        }
    });
    depth
}

/// Whether the piece attacks two officers, or the king and one, and the solver's next move takes one of them with it.
fn is_fork(after: &Chess, mv: Move, next: Option<&Move>) -> bool {
    let board = after.board();
    let Some(piece) = board.piece_at(mv.to()) else { return false };
    let targets =
        attacks::piece(piece, mv.to(), board.occupied()) & board.by_color(after.turn()) & !board.by_role(Role::Pawn);
    targets.len() >= 2 && next.is_some_and(|next| next.from() == mv.to() && targets.contains(next.to()))
}

fn worth(role: Role) -> u32 {
    [1, 3, 3, 5, 9, 0][role.index()]
}
