//! Why a chess move was bad, read from its line and from the best one.

use rookroll_core::{Chess, Move, Position, Role};

use crate::review::Mark;
use crate::review::flaw::{Flaw, points};
use crate::{Evaluation, Line};

/// A mate this short is worth a word even where the game is decided anyway.
const SHORT_MATE: u32 = 3;
/// Material that changes hands later than this is not put down to the move.
const HORIZON: usize = 8;

pub(super) fn find(position: &Chess, played: &Line, best: &Line, mark: Option<Mark>) -> Option<Flaw> {
    let mate = |evaluation| if let Evaluation::Mate(moves) = evaluation { moves } else { 0 };
    let is_told = |moves: i32| mark.is_some() || moves.unsigned_abs() <= SHORT_MATE && best.score > played.score;
    match (mate(played.evaluation), mate(best.evaluation)) {
        _ if mark.is_some() && position.after_unchecked(played.mv).is_stalemate() => Some(Flaw::Stalemate),
        (moves @ ..0, 0..) if is_told(moves) => Some(Flaw::AllowsMate { moves: moves.unsigned_abs() }),
        (..=0, moves @ 1..) if is_told(moves) => Some(Flaw::MissesMate { moves: moves.unsigned_abs() }),
        _ => mark.and_then(|_| material_flaw(position, played, best)),
    }
}

fn material_flaw(position: &Chess, played: &Line, best: &Line) -> Option<Flaw> {
    let actual = Trade::along(position, played);
    let possible = Trade::along(position, best);
    let lost = -actual.balance();
    let missed = possible.balance();
    if lost + missed <= 0 {
        return None;
    }
    if missed > lost.max(0) {
        return (lost + missed >= 2 || lost == 0).then_some(Flaw::MissesMaterial { role: *possible.won.first()? });
    }
    let role = *actual.lost.first().filter(|_| lost > 0)?;
    let reply = *played.replies.first()?;
    let is_taken_at_once = position.after_unchecked(played.mv).captured(reply) == Some(role);
    let in_return = actual.won.first().copied();
    Some(match in_return {
        None | Some(Role::Pawn) if is_taken_at_once && role != Role::Pawn => Flaw::Hangs { role, square: reply.to() },
        _ => Flaw::LosesMaterial { role, in_return },
    })
}

/// The men that the mover wins and loses along a line, the most valuable first, without those that cancel out.
#[derive(Default)]
struct Trade {
    won: Vec<Role>,
    lost: Vec<Role>,
}

impl Trade {
    fn along(start: &Chess, line: &Line) -> Self {
        let mut trade = Self::default();
        let mut position = *start;
        let mut quiet_plies = 0;
        let moves: Vec<Move> = line.moves().collect();
        for (ply, &mv) in moves.iter().enumerate() {
            let captured = position.captured(mv);
            let is_ours = position.turn() == start.turn();
            let was_check = position.is_check();
            position = position.after_unchecked(mv);
            let is_forcing = captured.is_some() || mv.promotion().is_some() || was_check || position.is_check();
            quiet_plies = if is_forcing { 0 } else { quiet_plies + 1 };
            // A line may end in the middle of an exchange.
            let is_cut_short = ply > 1
                && ply + 1 == moves.len()
                && moves[ply - 1].to() != mv.to()
                && position.legal_captures().iter().any(|answer| answer.to() == mv.to());
            if quiet_plies > 3 || ply >= HORIZON && captured.is_none() || is_cut_short {
                break;
            }
            for role in captured.into_iter().chain(mv.promotion()) {
                trade.add(role, is_ours);
            }
            if mv.promotion().is_some() {
                trade.add(Role::Pawn, !is_ours);
            }
        }
        trade
    }

    fn add(&mut self, role: Role, is_won: bool) {
        let (same, other) = if is_won { (&mut self.won, &mut self.lost) } else { (&mut self.lost, &mut self.won) };
        if let Some(index) = other.iter().position(|&traded| points(traded) == points(role)) {
            other.remove(index);
        } else {
            same.insert(same.partition_point(|&earlier| points(earlier) >= points(role)), role);
        }
    }

    fn balance(&self) -> i32 {
        let sum = |roles: &[Role]| roles.iter().copied().map(points).sum::<i32>();
        sum(&self.won) - sum(&self.lost)
    }
}
