//! Why a chess move was bad, read from its line and from the best one.

use rookroll_core::{Chess, Game, Position, Reason, Role};

use super::trade::{Trade, best_beyond};
use crate::review::Mark;
use crate::review::flaw::{Flaw, points};
use crate::{Evaluation, Line};

/// A mate this short is worth a word even where the game is decided anyway.
const SHORT_MATE: u32 = 3;
/// A loss of so many pawns says more about a move than the repetition that follows.
const GIVEN_AWAY: i32 = 2;

/// `game` leads up to the move, from as far back as a position could repeat.
pub(super) fn find(game: &Game<Chess>, played: &Line, best: &Line, mark: Option<Mark>) -> Option<Flaw> {
    // In a level position the line may well repeat, but that is not what was wrong with the move.
    let had_short_mate = best.evaluation.mate().is_some_and(|moves| moves > 0 && moves.unsigned_abs() <= SHORT_MATE);
    if mark.is_some()
        && let Some(reason) = draw_along(game, played)
        && (reason != Reason::ThreefoldRepetition || !had_short_mate)
        && (reason == Reason::Stalemate || Trade::along(game.position(), played).balance() > -GIVEN_AWAY)
    {
        return Some(match reason {
            Reason::Stalemate if played.replies.is_empty() => Flaw::Stalemate,
            reason => Flaw::AllowsDraw(reason),
        });
    }
    let is_told = |moves: i32| mark.is_some() || moves.unsigned_abs() <= SHORT_MATE && best.score > played.score;
    match (played.evaluation.mate().unwrap_or(0), best.evaluation.mate().unwrap_or(0)) {
        (moves @ ..0, 0..) if is_told(moves) => Some(Flaw::AllowsMate { moves: moves.unsigned_abs() }),
        (..=0, moves @ 1..) if is_told(moves) => Some(Flaw::MissesMate { moves: moves.unsigned_abs() }),
        _ => mark.and_then(|_| missed_draw(game, best).or_else(|| material_flaw(game.position(), played, best))),
    }
}

/// The rule that draws the game along a line that is worth a draw.
fn draw_along(game: &Game<Chess>, line: &Line) -> Option<Reason> {
    if line.evaluation != Evaluation::Centipawns(0) {
        return None;
    }
    let mut game = game.clone();
    let first = game.positions().len();
    for mv in line.moves() {
        game.play_on(mv).ok()?;
        let position = game.position();
        // A search stops at the first return to a position of its own line, as that could be repeated.
        let earlier = &game.positions()[first..game.positions().len() - 1];
        if game.repetitions() >= 3 || earlier.iter().any(|earlier| earlier.key() == position.key()) {
            return Some(Reason::ThreefoldRepetition);
        }
        if position.is_stalemate() {
            return Some(Reason::Stalemate);
        }
        if position.halfmove_clock() >= 100 {
            return Some(Reason::FiftyMoves);
        }
    }
    None
}

/// Only for a side that is behind is a draw the point of the best move.
fn missed_draw(game: &Game<Chess>, best: &Line) -> Option<Flaw> {
    let position = game.position();
    let material = |color| position.board().material(color).points();
    let is_behind = material(position.turn()) < material(!position.turn());
    draw_along(game, best).filter(|_| is_behind).map(Flaw::MissesDraw)
}

/// It names only what one line has and the other has not.
fn material_flaw(position: &Chess, played: &Line, best: &Line) -> Option<Flaw> {
    let actual = Trade::along(position, played);
    let possible = Trade::along(position, best);
    let lost = -actual.balance();
    let missed = possible.balance();
    if lost + missed <= 0 {
        return None;
    }
    if missed > lost.max(0) {
        return missed_material(&actual, &possible).filter(|_| lost + missed >= 2 || lost == 0);
    }
    if lost <= 0 {
        return None;
    }
    let role = best_beyond(&actual.lost, &possible.lost);
    if possible.promoted.min(0) - actual.promoted > role.map_or(0, points) {
        return Some(Flaw::AllowsPromotion);
    }
    let role = role?;
    let in_return = actual.won.first().copied();
    match in_return {
        None | Some(Role::Pawn) if hangs(position, played, role) => {
            Some(Flaw::Hangs { role, square: played.replies.first()?.to() })
        }
        Some(other) if points(other) > points(role) => None,
        _ => Some(Flaw::LosesMaterial { role, in_return }),
    }
}

fn missed_material(actual: &Trade, possible: &Trade) -> Option<Flaw> {
    let role = best_beyond(&possible.won, &actual.won);
    if possible.promoted - actual.promoted.max(0) > role.map_or(0, points) {
        return Some(Flaw::MissesPromotion);
    }
    role.map(|role| Flaw::MissesMaterial { role })
}

/// Whether the reply takes such a piece, and no piece is taken for it just before or after.
fn hangs(position: &Chess, played: &Line, role: Role) -> bool {
    let mut position = *position;
    let mut taken = [None; 3];
    for (taken, mv) in taken.iter_mut().zip(played.moves()) {
        *taken = position.captured(mv).filter(|&role| role != Role::Pawn);
        position = position.after_unchecked(mv);
    }
    let is_new_piece =
        played.mv.promotion().is_some() && played.replies.first().is_some_and(|reply| reply.to() == played.mv.to());
    taken == [None, Some(role), None] && !is_new_piece
}
