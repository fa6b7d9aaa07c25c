//! The game with two dice: one legal move of chess, with a piece of either face.

use rookroll_core::cpu::Portable;
use rookroll_core::{Bitboard, Move, MoveList, Outcome, Position, Reason, Role, attacks};

use crate::{Dice, DiceChess, DiceError, Face, Faces, Rule};

/// Every move that some roll allows: those of chess, and any capture of the king.
pub(crate) fn all_moves(position: &DiceChess) -> MoveList {
    let mut moves = MoveList::new();
    let board = position.board();
    let us = position.turn();
    let Some((our_king, their_king)) = board.king(us).zip(board.king(!us)) else { return moves };
    position.state.generate_safe(Portable, Bitboard::FULL - their_king, &mut moves);
    // Only a FEN makes the kings touch, and the generator of chess does not expect it.
    if attacks::king(our_king).contains(their_king) {
        moves.retain(|mv| position.state.check_king_safety(mv).is_ok());
    }
    for from in board.attackers(their_king, us) {
        match board.role_at(from) {
            Some(Role::Pawn) if Bitboard::BACK_RANKS.contains(their_king) => {
                Role::PROMOTIONS.into_iter().for_each(|role| moves.push(Move::new_promotion(from, their_king, role)));
            }
            Some(role) => moves.push(Move::new(role, from, their_king)),
            None => {}
        }
    }
    moves
}

pub(crate) fn live_faces(moves: &[Move]) -> Faces {
    moves.iter().fold(Faces::NONE, |faces, &mv| faces | Faces::of_move(mv))
}

/// The faces whose moves the dice allow: all on doubles, or before the roll.
fn allowed_faces(dice: Dice) -> Faces {
    if dice.is_empty() || dice.is_doubles() { Faces::ALL } else { dice.faces() }
}

/// How many of the 21 rolls allow none of these moves, which are all that there are.
fn passing_rolls(moves: &[Move]) -> u64 {
    let dead = (!live_faces(moves)).len() as u64;
    if moves.is_empty() { 0 } else { dead * dead.saturating_sub(1) / 2 }
}

pub(crate) fn legal_moves(position: &DiceChess) -> MoveList {
    let mut moves = all_moves(position);
    let mut may_pass = passing_rolls(&moves) > 0;
    if position.is_within_turn() {
        let allowed = allowed_faces(position.unspent);
        moves.retain(|mv| !(Faces::of_move(mv) & allowed).is_empty());
        may_pass &= moves.is_empty();
    }
    if may_pass {
        moves.push(Move::PASS);
    }
    moves
}

pub(crate) fn check_move(position: &DiceChess, mv: Move) -> Result<(), DiceError> {
    if mv.is_pass() {
        return check_pass(position);
    }
    position.state.check_geometry(mv)?;
    if !position.captures_king(mv) {
        position.state.check_king_safety(mv)?;
    }
    if (Faces::of_move(mv) & allowed_faces(position.unspent)).is_empty() {
        return Err(DiceError::NoDie { rule: Rule::Two, unspent: position.unspent, played: mv });
    }
    Ok(())
}

fn check_pass(position: &DiceChess) -> Result<(), DiceError> {
    if legal_moves(position).contains(&Move::PASS) {
        return Ok(());
    }
    let live = live_faces(&all_moves(position));
    let has_move = |&face: &Face| live.contains(face) || position.unspent.is_doubles() && !live.is_empty();
    Err(position.unspent.iter().find(has_move).map_or(DiceError::CannotPass, |rolled| DiceError::MustMove { rolled }))
}

pub(crate) fn is_check(position: &DiceChess) -> bool {
    let board = position.board();
    board.king(position.turn()).is_some_and(|king| board.attackers(king, !position.turn()).any())
}

/// With both kings on the board.
pub(crate) fn outcome(position: &DiceChess) -> Option<Outcome> {
    let reason = match all_moves(position).is_empty() {
        true if is_check(position) => return Some(Outcome::win(!position.turn(), Reason::Checkmate)),
        true => Reason::Stalemate,
        false if position.is_bare_kings() => Reason::InsufficientMaterial,
        false if position.halfmove_clock() >= 150 => Reason::SeventyFiveMoves,
        false => return None,
    };
    Some(Outcome::draw(reason))
}

/// How many of the 21 rolls allow a legal move or pass.
pub(crate) fn rolls_allowing(position: &DiceChess, mv: Move) -> u64 {
    const DOUBLES: u64 = 6;
    if mv.is_pass() {
        passing_rolls(&all_moves(position))
    } else if mv.is_castle() {
        DOUBLES + 9
    } else {
        DOUBLES + 5
    }
}

/// The turns of all rolls together.
pub(crate) fn count_turns(position: &DiceChess) -> u64 {
    let moves = all_moves(position);
    passing_rolls(&moves) + moves.iter().map(|&mv| rolls_allowing(position, mv)).sum::<u64>()
}
