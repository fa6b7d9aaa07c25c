//! The material that changes hands along a line.

use rookroll_core::{Bitboard, Chess, Move, Position, Role};

use crate::Line;
use crate::review::flaw::points;

/// Material that changes hands later than this is not put down to the move.
const HORIZON: usize = 8;

/// What the mover wins and loses along a line, without what cancels out.
#[derive(Default)]
pub(super) struct Trade {
    /// Men that were on the board at the start, the most valuable first. One that promoted on the way is a pawn.
    pub(super) won: Vec<Role>,
    pub(super) lost: Vec<Role>,
    /// What the mover's promotions that last are worth over their pawns, less the opponent's.
    pub(super) promoted: i32,
}

impl Trade {
    pub(super) fn along(start: &Chess, line: &Line) -> Self {
        let mut trade = Self::default();
        let mut position = *start;
        let mut promoted = Bitboard::EMPTY;
        let mut quiet_plies = 0;
        let moves: Vec<Move> = line.moves().collect();
        for (ply, &mv) in moves.iter().enumerate() {
            let captured = position.captured(mv);
            let next = position.after_unchecked(mv);
            let is_forcing = captured.is_some() || mv.promotion().is_some() || position.is_check() || next.is_check();
            quiet_plies = if is_forcing { 0 } else { quiet_plies + 1 };
            // A line may end in the middle of an exchange.
            let is_cut_short = ply > 1
                && ply + 1 == moves.len()
                && moves[ply - 1].to() != mv.to()
                && next.legal_captures().iter().any(|answer| answer.to() == mv.to());
            if quiet_plies > 3 || ply >= HORIZON && captured.is_none() || is_cut_short {
                break;
            }
            if let Some(role) = captured {
                trade.add(if promoted.contains(mv.to()) { Role::Pawn } else { role }, position.turn() == start.turn());
            }
            let is_promoted = mv.promotion().is_some() || promoted.contains(mv.from());
            promoted = promoted - Bitboard::from(mv.from()) - Bitboard::from(mv.to());
            if is_promoted {
                promoted |= Bitboard::from(mv.to());
            }
            position = next;
        }
        for piece in promoted.into_iter().filter_map(|square| position.board().piece_at(square)) {
            let gain = points(piece.role) - points(Role::Pawn);
            trade.promoted += if piece.color == start.turn() { gain } else { -gain };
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

    pub(super) fn balance(&self) -> i32 {
        let sum = |roles: &[Role]| roles.iter().copied().map(points).sum::<i32>();
        sum(&self.won) - sum(&self.lost) + self.promoted
    }
}

/// The most valuable of these men that has no equal among the others.
pub(super) fn best_beyond(men: &[Role], others: &[Role]) -> Option<Role> {
    let count = |roles: &[Role], like: Role| roles.iter().filter(|&&role| points(role) == points(like)).count();
    men.iter().copied().find(|&role| count(men, role) > count(others, role))
}
