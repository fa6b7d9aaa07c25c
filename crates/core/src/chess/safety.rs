//! Whether one move leaves its own king safe, and if not, why.

use core::hint::select_unpredictable;

use super::Chess;
use crate::cpu::Portable;
use crate::{Bitboard, Board, Color, IllegalMove, Move, Position, Role, Square, attacks, castling};

impl Chess {
    /// For a move that goes the way its piece does.
    #[inline(always)]
    pub(super) fn check_king_safety(&self, mv: Move) -> Result<(), IllegalMove> {
        if mv.is_pass() {
            return Err(IllegalMove::Pass);
        }
        if mv.is_castle() {
            return self.check_castling_safety(mv.from(), mv.to());
        }
        let board = self.board();
        let us = self.turn();
        let from = mv.from();
        let to = mv.to();
        let king = select_unpredictable(mv.role() == Role::King, to, self.king(us));
        let victim = if mv.is_en_passant() { to.en_passant_twin() } else { to };
        let occupied = (board.occupied() - from - victim) | to;
        let attackers = board.attackers_through(Portable, king, !us, occupied) - victim;
        if attackers.is_empty() { Ok(()) } else { Err(self.explain_exposure(mv, attackers)) }
    }

    #[cold]
    fn explain_exposure(&self, mv: Move, attackers: Bitboard) -> IllegalMove {
        let board = self.board();
        let square = attackers.first_or_a1();
        match (mv.role(), (attackers & self.checkers()).first()) {
            (Role::King, _) => IllegalMove::IntoCheck { to: mv.to(), role: board.role_of_occupant(square), square },
            (_, Some(square)) => IllegalMove::StillInCheck { role: board.role_of_occupant(square), square },
            (role, None) => IllegalMove::Pinned { role, square: mv.from() },
        }
    }

    fn check_castling_safety(&self, king: Square, rook: Square) -> Result<(), IllegalMove> {
        if self.is_check() {
            return Err(IllegalMove::CastlingInCheck);
        }
        let occupied = self.board().occupied() - king - rook;
        let attacked =
            |square: &Square| self.board().attackers_through(Portable, *square, !self.turn(), occupied).any();
        match castling::king_path(king, rook).into_iter().find(attacked) {
            Some(square) => Err(IllegalMove::CastlingThroughAttack { square }),
            None => Ok(()),
        }
    }
}

/// The pawns that can legally capture on `target`. Two pawns leave the board at once, which no pin mask covers, so
/// each capture is tried. The board comes by value to keep the caller's in registers.
#[cold]
#[inline(never)]
pub(super) fn en_passant_capturers(board: Board, us: Color, target: Square) -> Bitboard {
    let king = board.pieces(us, Role::King).first_or_a1();
    let victim = target.en_passant_twin();
    let is_safe = |from: &Square| {
        let occupied = (board.occupied() - *from - victim) | target;
        (board.attackers_through(Portable, king, !us, occupied) - victim).is_empty()
    };
    (attacks::pawn(!us, target) & board.pieces(us, Role::Pawn)).into_iter().filter(is_safe).collect()
}
