//! What keeps a setup from arising in a game.

use rookroll_core::cpu::Portable;
use rookroll_core::{Bitboard, Color, Role, Setup, attacks};

use crate::{checkers, with_possible_rights};

/// A reason why no game of chess leads to a setup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Defect {
    /// There is no piece at all.
    Empty,
    /// That side has no king.
    NoKing(Color),
    /// There are more than two kings.
    TooManyKings,
    /// That side has more than eight pawns.
    TooManyPawns(Color),
    /// That side has more than sixteen men.
    TooManyPieces(Color),
    /// A pawn stands on the first or the eighth rank.
    PawnOnBackRank,
    /// A castling right lacks its king or its rook.
    CastlingRights,
    /// No pawn can have just passed the en passant square.
    EnPassant,
    /// The side that has just moved is in check.
    OpponentInCheck,
    /// More than two pieces give check.
    TooManyCheckers,
    /// No single move can have given the check.
    ImpossibleCheck,
}

/// All the defects of a setup. One that has none may still be out of any game's reach, for deeper reasons.
pub fn defects(setup: &Setup) -> impl Iterator<Item = Defect> + use<> {
    let board = setup.board;
    let possible = with_possible_rights(*setup);
    let of_side = |color| {
        [
            (Defect::NoKing(color), board.king(color).is_none()),
            (Defect::TooManyPawns(color), board.pieces(color, Role::Pawn).len() > 8),
            (Defect::TooManyPieces(color), board.by_color(color).len() > 16),
        ]
    };
    let of_board = [
        (Defect::Empty, board.occupied().is_empty()),
        (Defect::TooManyKings, board.by_role(Role::King).len() > 2),
        (Defect::PawnOnBackRank, (board.by_role(Role::Pawn) & Bitboard::BACK_RANKS).any()),
        (Defect::CastlingRights, possible.castling_rooks != setup.castling_rooks),
        (Defect::EnPassant, possible.en_passant != setup.en_passant),
        (Defect::OpponentInCheck, checkers(&board, !setup.turn).any()),
        (Defect::TooManyCheckers, checkers(&board, setup.turn).len() > 2),
        (Defect::ImpossibleCheck, is_check_impossible(&possible)),
    ];
    let all = Color::ALL.map(of_side).into_iter().flatten().chain(of_board);
    all.filter_map(|(defect, is_there)| is_there.then_some(defect))
}

fn is_check_impossible(setup: &Setup) -> bool {
    let board = &setup.board;
    let us = setup.turn;
    let checkers = checkers(board, us);
    let (Some(king), Some(first), Some(last)) = (board.king(us), checkers.first(), checkers.last()) else {
        return false;
    };
    let Some(passed) = setup.en_passant else {
        return checkers.len() > 2 || checkers.several() && attacks::line(first, last).contains(king);
    };
    // The last move was a pawn's double step, so that pawn checks, or has uncovered the one piece that does.
    let pawn = Bitboard::from(passed).forward(!us);
    let occupied_before = (board.occupied() - pawn) | Bitboard::from(passed).forward(us);
    checkers.several() || checkers != pawn && board.attackers_through(Portable, king, !us, occupied_before).any()
}
