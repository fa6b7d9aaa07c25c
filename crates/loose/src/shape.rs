//! What kind of move two squares are, by what stands on them. The move need not be legal.

use rookroll_core::{CastlingSide, Role, Setup, UciMove, attacks};

use crate::setup::wing_of;

/// Whether a pawn steps diagonally onto the en passant square.
#[must_use]
pub fn is_en_passant(setup: &Setup, mv: UciMove) -> bool {
    let UciMove::Move { from, to, .. } = mv else { return false };
    setup.en_passant == Some(to)
        && setup.board.role_at(from) == Some(Role::Pawn)
        && (attacks::pawn(setup.turn, from) | attacks::pawn(!setup.turn, from)).contains(to)
        && !setup.board.occupied().contains(to)
}

/// Whether it touches a piece of the waiting side, or captures en passant.
#[must_use]
pub fn is_capture(setup: &Setup, mv: UciMove) -> bool {
    let UciMove::Move { from, to, .. } = mv else { return false };
    let theirs = setup.board.by_color(!setup.turn);
    theirs.contains(from) || theirs.contains(to) || is_en_passant(setup, mv)
}

/// Whether it captures or touches a pawn, and so resets the halfmove clock.
#[must_use]
pub fn is_zeroing(setup: &Setup, mv: UciMove) -> bool {
    let UciMove::Move { from, to, .. } = mv else { return false };
    let pawns = setup.board.by_role(Role::Pawn);
    pawns.contains(from) || pawns.contains(to) || is_capture(setup, mv)
}

/// The wing, if a king crosses more than one file or goes onto a rook of the side to move.
#[must_use]
pub fn castling_side(setup: &Setup, mv: UciMove) -> Option<CastlingSide> {
    let UciMove::Move { from, to, .. } = mv else { return None };
    let leaps = from.file().index().abs_diff(to.file().index()) > 1;
    let takes_own_rook = setup.board.pieces(setup.turn, Role::Rook).contains(to);
    let is_king = setup.board.role_at(from) == Some(Role::King);
    (is_king && (leaps || takes_own_rook)).then(|| wing_of(from, to))
}
