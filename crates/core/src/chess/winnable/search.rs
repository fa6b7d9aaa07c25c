//! Playing out every line, until the material or a blockade rules out a mate.

use super::blockade::is_blockaded;
use super::lacks_material;
use super::reach::flood;
use super::tree::Tree;
use crate::movegen::Sink;
use crate::{Bitboard, Board, Chess, Color, Move, Position, Role, attacks};

/// How many plies, and how many positions in all, forced play is followed for.
const FORCED_PLIES: u32 = 10;
const FORCED_POSITIONS: u32 = 500;
/// A side with more moves than this is not cramped.
const CRAMPED_MOVES: usize = 20;
/// How many times the search of a cramped game may look for a blockade.
const BLOCKADE_TESTS: u32 = 300;

/// For a position that is not mate.
pub(super) fn proves_no_mate(position: &Chess, winner: Color) -> bool {
    let board = position.board();
    if lacks_material(board, winner) {
        return true;
    }
    let mut budget = FORCED_POSITIONS;
    !first_line_lasts(position, winner) && ends_without_mate(position, winner, FORCED_PLIES, &mut budget)
        || blocked_pawns(board, board.occupied()).several() && is_blockaded(position, winner)
        || is_cramped(position) && stays_without_mate(position, winner)
}

fn is_mated(position: &Chess, winner: Color) -> bool {
    position.turn() != winner && position.is_checkmate()
}

/// Whether the line of each position's first move outlasts forced play, as it usually does. It lists no moves.
fn first_line_lasts(position: &Chess, winner: Color) -> bool {
    let mut position = *position;
    for _ in 0..=FORCED_PLIES {
        let Some(mv) = position.feed::<First>(Bitboard::FULL).0 else { return false };
        position = position.after_unchecked(mv);
    }
    !lacks_material(position.board(), winner)
}

#[derive(Clone, Default)]
struct First(Option<Move>);

impl Sink for First {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.0.get_or_insert(mv);
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.0.is_some()
    }
}

/// Whether every line soon ends in something other than a win.
fn ends_without_mate(position: &Chess, winner: Color, plies: u32, budget: &mut u32) -> bool {
    if lacks_material(position.board(), winner) {
        return true;
    }
    let moves = position.legal_moves();
    if moves.is_empty() {
        return !is_mated(position, winner);
    }
    if plies == 0 || *budget == 0 {
        return false;
    }
    *budget -= 1;
    moves.iter().all(|&mv| ends_without_mate(&position.after_unchecked(mv), winner, plies - 1, budget))
}

/// The pawns that have one of these squares right in front.
fn blocked_pawns(board: &Board, by: Bitboard) -> Bitboard {
    let blocked = |color: Color| board.pieces(color, Role::Pawn) & by.forward(!color);
    blocked(Color::White) | blocked(Color::Black)
}

/// Whether so little can move that listing every position that can arise is worth a try: a side has next to no move,
/// or blocked pawns keep the kings apart.
fn is_cramped(position: &Chess) -> bool {
    let board = position.board();
    let walls = blocked_pawns(board, board.by_role(Role::Pawn));
    let room = |color: Color| {
        let guarded = attacks::pawns(!color, board.pieces(!color, Role::Pawn));
        flood(Role::King.of(color), position.king(color).into(), !walls - guarded)
    };
    if walls.len() >= 4 && (room(Color::White) & room(Color::Black)).is_empty() {
        return true;
    }
    let Some(passed) = position.after_null_move() else { return false };
    walls.any() && position.count_legal_moves().min(passed.count_legal_moves()) <= 1
}

/// Whether all the positions that can arise are few enough to list, and none is a win. It goes breadth first.
#[inline(never)]
fn stays_without_mate(root: &Chess, winner: Color) -> bool {
    let mut tree = Tree::new(root);
    let mut blockade_tests = 0;
    let mut next = 0;
    while next < tree.len {
        let position = tree.position(next);
        let moves = position.legal_moves();
        if moves.len() > CRAMPED_MOVES {
            return false;
        }
        for &mv in &moves {
            let child = position.after_unchecked(mv);
            if lacks_material(child.board(), winner) || tree.holds(&child) {
                continue;
            }
            if is_mated(&child, winner) {
                return false;
            }
            // Other moves can be taken back, and so leave the regions as they are.
            let is_lasting = position.is_zeroing(mv) || position.is_check() || position.en_passant().is_some();
            if is_lasting && blockade_tests < BLOCKADE_TESTS {
                blockade_tests += 1;
                if is_blockaded(&child, winner) {
                    continue;
                }
            }
            if !tree.add(next, mv, &child) {
                return false;
            }
        }
        next += 1;
    }
    true
}
