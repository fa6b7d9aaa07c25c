//! King and pawn against king, solved when it is first needed. That takes under a millisecond.

use std::sync::OnceLock;

use rookroll_core::{Bitboard, Color, Rank, Square, attacks};

/// For one place of the pawn and its king, the squares on which the bare king is lost.
#[derive(Clone, Copy, Default, PartialEq)]
struct Lost {
    pawn_to_move: Bitboard,
    defender_to_move: Bitboard,
}

/// By the pawn's square, and then its king's.
type Solution = Vec<[Lost; 64]>;

/// Whether the pawn wins. The squares are those of a board on which it is White's.
pub(super) fn is_won(pawn: Square, king: Square, defender: Square, is_pawns_turn: bool) -> bool {
    static SOLUTION: OnceLock<Solution> = OnceLock::new();
    let lost = SOLUTION.get_or_init(solve)[pawn.index()][king.index()];
    if is_pawns_turn { lost.pawn_to_move.contains(defender) } else { lost.defender_to_move.contains(defender) }
}

/// From the seventh rank down, so that whatever a push leads to is known.
fn solve() -> Solution {
    let mut solution = vec![[Lost::default(); 64]; 64];
    for &pawn in Square::ALL[8..56].iter().rev() {
        loop {
            let before = solution[pawn.index()];
            for king in Square::ALL.into_iter().filter(|&king| king != pawn) {
                solution[pawn.index()][king.index()] = look_ahead(&solution, pawn, king);
            }
            if solution[pawn.index()] == before {
                break;
            }
        }
    }
    solution
}

fn look_ahead(solution: &Solution, pawn: Square, king: Square) -> Lost {
    let free = !(attacks::king(king) | Bitboard::from(king) | Bitboard::from(pawn));
    let guarded = attacks::king(king) | attacks::pawn(Color::White, pawn);
    let mut by_king = Bitboard::EMPTY;
    for step in attacks::king(king) - Bitboard::from(pawn) {
        by_king |= solution[pawn.index()][step.index()].defender_to_move;
    }
    let pawn_to_move = ((by_king | by_push(solution, pawn, king)) & free) - guarded;
    // Taking the pawn is an escape too, and a king that cannot move at all is stalemated.
    let escapes = !guarded - pawn_to_move;
    let defender_to_move = (neighbours(!guarded) & free) - neighbours(escapes);
    Lost { pawn_to_move, defender_to_move }
}

/// Where the bare king is lost after some move of the pawn.
fn by_push(solution: &Solution, pawn: Square, king: Square) -> Bitboard {
    let Some(step) = pawn.offset(0, 1).filter(|&step| step != king) else { return Bitboard::EMPTY };
    let unblocked = !Bitboard::from(step);
    if step.rank() == Rank::Eighth {
        return if king.distance(step) == 1 { unblocked } else { unblocked - attacks::king(step) };
    }
    let mut lost = solution[step.index()][king.index()].defender_to_move;
    if let Some(leap) = step.offset(0, 1).filter(|_| pawn.rank() == Rank::Second) {
        lost |= solution[leap.index()][king.index()].defender_to_move & unblocked;
    }
    lost
}

/// The squares next to any of these.
fn neighbours(squares: Bitboard) -> Bitboard {
    let beside = squares.east() | squares.west();
    let row = beside | squares;
    beside | row.forward(Color::White) | row.forward(Color::Black)
}
