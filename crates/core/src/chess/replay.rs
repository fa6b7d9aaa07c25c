//! Playing recorded moves without hashing them, for the PGN reader. This is no stable interface.
//!
//! The positions that it makes have a stale key, and nothing else is wrong with them. They get their key only on their
//! way to a caller, by functions without side effects, which the compiler drops if the caller never reads the key.

use core::hint::select_unpredictable;

use super::Chess;
use crate::masks::Masks;
use crate::state::Barred;
use crate::{Bitboard, Board, Color, Piece, Position, Role, Square, State, zobrist};

/// A legal move of one piece that stays what it is, and takes nothing but what stands on its target.
#[derive(Clone, Copy, Debug)]
pub struct PlainMove {
    /// The piece.
    pub piece: Piece,
    /// Its origin.
    pub from: Square,
    /// Its target.
    pub to: Square,
}

/// Makes `next`, any position of the same game, the one after this move, with a stale key and no en passant square.
/// The caller knows the new board, whether the move is a capture or a pawn's, and that neither counter will overflow.
#[inline(always)]
pub fn play_into(next: &mut Chess, before: &Chess, mv: PlainMove, board: Board, is_zeroing: bool) {
    let before = &before.state;
    let next = &mut next.state;
    next.board = board;
    next.castling_rooks = before.castling_rooks - (Bitboard::from(mv.from) | mv.to) - Masks::of(mv.piece).castling_rank;
    next.halfmove_clock = before.halfmove_clock.wrapping_add(1) & u32::from(is_zeroing).wrapping_sub(1);
    next.fullmove_number = before.fullmove_number.wrapping_add(mv.piece.color as u32);
    next.turn = !mv.piece.color;
    next.en_passant = None;
    next.barred_en_passant = Barred(None);
}

/// `stale` with its key, if this move leads to it from `before`, whose key is right.
#[must_use]
#[inline(always)]
pub fn keyed_after(stale: &Chess, before: &Chess, mv: PlainMove) -> Chess {
    let moved = zobrist::piece(mv.piece, mv.from) ^ zobrist::piece(mv.piece, mv.to);
    let board = before.board();
    let victim = zobrist::piece(board.role_of_occupant(mv.to).of(!mv.piece.color), mv.to);
    let taken = select_unpredictable(board.occupied().contains(mv.to), victim, 0);
    let hash = before.state.hash ^ zobrist::BLACK_TO_MOVE ^ moved ^ taken;
    Chess { state: State { hash, ..stale.state } }
}

/// `stale` with its key, from any position whose key is right. The fewer squares differ, the faster it is.
#[must_use]
#[inline(always)]
pub fn keyed(stale: &Chess, known: &Chess) -> Chess {
    let mut hash = known.state.hash;
    if stale.turn() != known.turn() {
        hash ^= zobrist::BLACK_TO_MOVE;
    }
    let changed = changed_squares(stale.board(), known.board());
    let mut squares = changed.into_iter();
    // The compiler drops a loop only if it can tell that the loop ends.
    for _ in 0..changed.len() {
        let square = squares.next().unwrap_or(Square::A1);
        hash ^= key_at(stale.board(), square) ^ key_at(known.board(), square);
    }
    Chess { state: State { hash, ..stale.state } }
}

#[inline(always)]
fn changed_squares(one: &Board, other: &Board) -> Bitboard {
    let mut changed = one.by_color[0] ^ other.by_color[0];
    for role in Role::ALL {
        changed |= one.by_role(role) ^ other.by_role(role);
    }
    changed
}

#[inline(always)]
fn key_at(board: &Board, square: Square) -> u64 {
    let is_white = board.by_color[0].contains(square);
    let color = select_unpredictable(is_white, Color::White, Color::Black);
    let key = zobrist::piece(board.role_of_occupant(square).of(color), square);
    select_unpredictable(board.occupied().contains(square), key, 0)
}
