//! The features of an attack on the king.

use rookroll_core::{Bitboard, Role};

use super::layout::{CHECK, FLIGHTS, KING_ATTACK, WEAK_SQUARES};
use super::{Features, Side};

impl Side<'_> {
    /// The squares next to their king that we attack, and that nothing else defends.
    #[inline(always)]
    pub(super) fn weak_squares(&self, them: &Self) -> Bitboard {
        self.attacked & (them.attacks[5] - them.attacked_twice)
    }

    #[inline(always)]
    pub(super) fn list_king_attack(&self, them: &Self, checks: &[Bitboard; 6], list: &mut Features) {
        let board = self.board;
        let queen = usize::from(self.own(Role::Queen).any());
        let attack = (queen * 3 + self.king_attackers.clamp(1, 3) - 1) * 12 + self.king_hits.clamp(1, 12) - 1;
        list.push_if(self.king_attackers > 0, KING_ATTACK + attack);
        let weak = self.weak_squares(them);
        list.push_if(weak.any(), WEAK_SQUARES + queen * 4 + weak.len().clamp(1, 4) - 1);

        let flights = them.attacks[5] - self.attacked - board.by_color(them.color);
        let around = them.attacks[5] | them.attacks[5].forward(them.color);
        let attacked = (around | around.west() | around.east()) & self.attacked;
        let won = attacked & (!them.attacked | (self.attacked_twice - them.attacked_twice));
        list.push(FLIGHTS + flights.len().min(3) * 6 + won.len().min(5));

        let safe = (!them.attacked | weak & self.attacked_twice) - board.by_color(self.color);
        for officer in 0..4 {
            let checks = self.attacks[officer + 1] & checks[officer + 1] & safe;
            list.push_if(checks.any(), CHECK + officer * 2 + usize::from(checks.several()));
        }
    }
}
