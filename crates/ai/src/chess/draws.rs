//! Draws by the rules, and those that the mover can force by repeating.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Chess, Move, Position};

use super::worker::Worker;

impl<C: Cpu> Worker<'_, C> {
    /// A position that repeats within the search counts as drawn at once, as it could be repeated again. One from
    /// the game must stand for the third time.
    #[inline(always)]
    pub(super) fn is_drawn(&self, position: &Chess, ply: usize) -> bool {
        if position.halfmove_clock() >= 100 {
            return !position.is_checkmate();
        }
        let key = position.key();
        let mut seen = false;
        for back in (4..=self.keys.len().min(position.halfmove_clock() as usize)).step_by(2) {
            if self.keys[self.keys.len() - back] == key {
                if seen || back < ply {
                    return true;
                }
                seen = true;
            }
        }
        position.is_insufficient_material()
    }

    /// Upcoming repetition: whether a move leads back to a position of the search, so that the mover has at least a draw.
    #[inline(always)]
    pub(super) fn can_repeat(&self, position: &Chess, ply: usize) -> bool {
        let ours = position.board().by_color(position.turn());
        let furthest = (ply - 1).min(position.halfmove_clock() as usize);
        for back in (3..=furthest).step_by(2) {
            let moved = ours ^ self.frames[ply - back].last_mover;
            if moved.len() == 2 && returns_to(position, moved, self.keys[self.keys.len() - back]) {
                return true;
            }
        }
        false
    }
}

/// Whether a move between these two squares is legal, and leads to the position with this key.
#[inline(always)]
fn returns_to(position: &Chess, squares: Bitboard, key: u64) -> bool {
    let board = position.board();
    let Some(to) = (squares - board.occupied()).single() else { return false };
    let Some(from) = (squares - to).single() else { return false };
    let Some(role) = board.role_at(from) else { return false };
    let mv = Move::new(role, from, to);
    position.is_legal(mv) && position.after_unchecked(mv).key() == key
}
