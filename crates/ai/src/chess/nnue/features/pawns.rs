//! The features of pawns: majorities, passed pawns and the king's shelter.

use rookroll_core::{Bitboard, Color, Rank, Role, Square};

use super::layout::{MAJORITY, PASSED, PASSED_KINGS, PASSED_STOP, PASSED_SUPPORT, SHELTER, UNSTOPPABLE};
use super::{Features, Side, lead};
use crate::chess::nnue::planes::{Planes, QUEENSIDE};
use crate::chess::reach::{ahead, bit};

impl Side<'_> {
    #[inline(always)]
    pub(super) fn list_pawns(&self, them: &Self, planes: &Planes, turn: Color, list: &mut Features) {
        let pawns = self.pawns;
        let near = if QUEENSIDE.contains(them.king) { QUEENSIDE } else { !QUEENSIDE };
        let majority = |wing: Bitboard| lead(pawns & wing, them.pawns & wing, 2);
        list.push(MAJORITY + majority(near) * 5 + majority(!near));
        for pawn in planes.passed_pawns(self.color) {
            self.list_passed_pawn(them, pawn, turn, list);
        }
        if them.own(Role::Queen).is_empty() {
            return;
        }
        let own_file = ahead(self.color, self.king.into()) | self.king;
        for (beside, file) in [(0, own_file), (1, own_file.west()), (1, own_file.east())] {
            let own = self.gap(pawns & file);
            let enemy = self.gap(them.pawns & file);
            list.push_if(file.any(), SHELTER + (beside * 5 + own) * 5 + enemy);
        }
    }

    /// The ranks between the king and the nearest of these pawns ahead of it: at most 3, or 4 if there is none.
    #[inline(always)]
    fn gap(&self, pawns: Bitboard) -> usize {
        match self.color.pick(pawns.first(), pawns.last()) {
            Some(pawn) => (self.rank(pawn) - self.rank(self.king)).clamp(1, 4) - 1,
            None => 4,
        }
    }

    #[inline(always)]
    fn list_passed_pawn(&self, them: &Self, pawn: Square, turn: Color, list: &mut Features) {
        let rank = self.rank(pawn);
        let stop = pawn.offset(0, self.color.pick(1, -1)).unwrap_or(pawn);
        let path = ahead(self.color, pawn.into());
        let unsafe_path = path & ((them.attacked - self.attacked) | self.board.by_color(them.color));
        let blocker = |color: Color| usize::from(self.board.by_color(color).contains(stop));
        let attack = usize::from(unsafe_path.any()) + usize::from(unsafe_path.contains(stop));
        list.push(PASSED + rank * 5 + attack.max(3 * blocker(self.color) + 4 * blocker(them.color)));
        let kings = usize::from(stop.distance(self.king) * 8 + stop.distance(them.king));
        list.push_if(rank >= 3, PASSED_KINGS + kings * 2 + usize::from(rank >= 5));
        let pushers = self.own(Role::Rook) | self.own(Role::Queen);
        let is_pushed = (ahead(them.color, pawn.into()) & pushers).any();
        let support = usize::from(self.attacked.contains(pawn))
            + 2 * usize::from(them.attacked.contains(pawn))
            + 4 * usize::from(is_pushed);
        list.push_if(rank >= 3, PASSED_SUPPORT + (rank.clamp(3, 6) - 3) * 8 + support);
        let guarded = ((rank.clamp(3, 6) - 3) * 7 + them.least_attacker(stop)) * 2 + bit(self.attacked & stop);
        list.push_if(rank >= 3, PASSED_STOP + guarded * 2 + bit(self.board.occupied() & stop));
        if self.board.by_color(them.color) == them.pawns | them.king {
            let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(self.color));
            let head_start = u8::from(turn != self.color);
            list.push_if(goal.distance(them.king) > goal.distance(pawn).min(5) + head_start, UNSTOPPABLE);
        }
    }
}
