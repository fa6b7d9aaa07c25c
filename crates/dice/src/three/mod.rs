//! The game with three dice: a turn must spend as many of them as it can.

mod count;
mod passed;
mod step;
mod waste;

use rookroll_core::cpu::Portable;
use rookroll_core::{Move, MoveList, Position, Rank, Role};

pub(crate) use count::count_turns;
pub(crate) use passed::Passed;
pub use waste::Waste;

use crate::{Dice, DiceChess, DiceError, Face, Rule, Turn};

impl DiceChess {
    /// Under [`Rule::Three`], the dice that a longest series of moves leaves. A turn is whole once it has left only as
    /// many, or has taken the king.
    #[must_use]
    pub fn leftover(&self) -> Dice {
        leftover(self)
    }
}

/// The dice that a longest series of moves leaves.
fn leftover(position: &DiceChess) -> Dice {
    let unspent = position.unspent;
    if unspent.len() <= 1 {
        return if position.can_spend(unspent) { Dice::NONE } else { unspent };
    }
    let fewest = hopeless_dice(position);
    let mut best = unspent;
    for mv in position.steps() {
        let left = leftover_after(position, mv);
        if left.len() < best.len() {
            best = left;
        }
        if best.len() == fewest {
            break;
        }
    }
    best
}

fn leftover_after(position: &DiceChess, mv: Move) -> Dice {
    let next = position.step(mv);
    if position.captures_king(mv) { next.unspent } else { leftover(&next) }
}

/// How many dice have no piece, and can get none by promotion. The search for a longest series may stop there.
fn hopeless_dice(position: &DiceChess) -> usize {
    let us = position.turn();
    let pawns = position.board().pieces(us, Role::Pawn);
    let advanced = (pawns & Rank::Seventh.relative_to(us)) | (pawns & Rank::Sixth.relative_to(us));
    if advanced.any() && position.unspent.contains(Face::Pawn) {
        return 0;
    }
    let missing = Face::ALL.into_iter().filter(|face| position.board().pieces(us, face.role()).is_empty());
    missing.map(|face| position.unspent.count(face)).sum()
}

/// Whether a move that has its die starts a series that leaves only so many dice, or one that captures the king.
fn keeps_turn_legal(position: &DiceChess, mv: Move, fewest: usize) -> bool {
    if position.captures_king(mv) {
        return true;
    }
    // A capture by the third move spends every die, so only one by the second needs a look of its own.
    let next = position.step(mv);
    !position.must_capture_king && (leftover(&next).len() == fewest || next.can_capture_king_next())
}

pub(crate) fn legal_moves(position: &DiceChess) -> MoveList {
    let mut moves = position.steps();
    if !moves.is_empty() {
        let fewest = leftover(position).len();
        moves.retain(|mv| keeps_turn_legal(position, mv, fewest));
    } else if position.is_within_turn() {
        moves.push(Move::PASS);
    }
    moves
}

pub(crate) fn check_move(position: &DiceChess, mv: Move) -> Result<(), DiceError> {
    position.state_facing(mv.to()).check_geometry(mv)?;
    let unspent = position.unspent;
    if unspent.is_empty() {
        return Err(DiceError::RollFirst);
    }
    if mv.is_pass() {
        let playable = position.steps().first().map(|mv| mv.role().into());
        return playable.map_or(Ok(()), |rolled| Err(DiceError::MustMove { rolled }));
    }
    if !unspent.contains(mv.role().into()) || mv.is_castle() && !unspent.contains(Face::Rook) {
        return Err(DiceError::NoDie { rule: Rule::Three, unspent, played: mv });
    }
    // Most moves spend every die, and then no other needs a look.
    if keeps_turn_legal(position, mv, 0) {
        return Ok(());
    }
    if position.must_capture_king {
        return Err(DiceError::MustCaptureKing);
    }
    if keeps_turn_legal(position, mv, leftover(position).len()) {
        return Ok(());
    }
    Err(DiceError::WastesDice(Waste::new(position, mv)))
}

pub(crate) fn after(position: &DiceChess, mv: Move) -> DiceChess {
    if mv.is_pass() {
        return position.end_turn();
    }
    let mut next = position.step(mv);
    if position.captures_king(mv) || !next.can_spend(next.unspent) {
        return next.end_turn();
    }
    next.must_capture_king =
        next.unspent.len() == 2 && next.can_capture_king_next() && leftover(&next).len() > leftover(position).len();
    next
}

pub(crate) fn for_each_turn(position: &DiceChess, visit: &mut dyn FnMut(Turn, &DiceChess)) {
    if !position.is_within_turn() {
        return;
    }
    let fewest = leftover(position).len();
    if fewest == position.unspent.len() {
        visit(Move::PASS.into(), &position.end_turn());
    } else if position.must_capture_king {
        legal_moves(position).iter().for_each(|&mv| visit(mv.into(), &after(position, mv)));
    } else {
        extend(position, Turn::EMPTY, fewest, visit);
    }
}

fn extend(position: &DiceChess, so_far: Turn, fewest: usize, visit: &mut dyn FnMut(Turn, &DiceChess)) {
    let mut moves = MoveList::new();
    position.generate_steps(Portable, position.unspent, &mut moves);
    for &mv in &moves {
        let next = position.step(mv);
        if next.unspent.len() == fewest || position.captures_king(mv) {
            visit(so_far.then(mv), &next.end_turn());
        } else {
            extend(&next, so_far.then(mv), fewest, visit);
        }
    }
}
