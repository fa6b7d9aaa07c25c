//! The features of attacks: on men, on the king, and those that a move could make.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Role, Square, attacks};

use super::layout::{CHECK, DOUBLE_THREAT, FLIGHTS, KING_ATTACK, NEXT_THREAT, PIN, PUSH_THREAT, SPACE};
use super::layout::{THREAT, WEAK_SQUARES};
use super::{Features, Side};
use crate::chess::reach::enemy_half;

impl Side<'_> {
    /// Both sides' attacks must be known.
    #[inline(always)]
    pub(super) fn list_threats(&self, cpu: impl Cpu, them: &Self, list: &mut Features) {
        self.list_victims(them, list);
        self.list_king_attack(cpu, them, list);
        self.list_pins(them.king, self.own(Role::Queen), PIN, list);
        self.list_next_threats(cpu, them, list);
        let space = enemy_half(self.color) & (self.attacked - them.attacks[0]);
        list.push(SPACE + (space.len() / 2).min(9));
    }

    /// The squares that we attack twice, and that at most one piece and no pawn defends.
    #[inline(always)]
    fn outnumbered(&self, them: &Self) -> Bitboard {
        self.attacked_twice - them.attacked_twice - them.attacks[0]
    }

    #[inline(always)]
    fn list_victims(&self, them: &Self, list: &mut Features) {
        let board = self.board;
        // Only a pawn troubles a pawn that another defends.
        let prey = board.by_color(them.color) - them.king - (them.pawns & (them.attacks[0] - self.attacks[0]));
        let pieces = prey - them.pawns;
        let pushes = self.pawns.forward(self.color) - board.occupied();
        let safe_pushes = pushes - them.attacks[0] - (them.attacked - self.attacked);
        list.push_if((attacks::pawns(self.color, safe_pushes) & pieces).any(), PUSH_THREAT);

        let [by_pawns, by_knights, by_bishops, by_rooks, ..] = self.attacks;
        let by_lesser =
            by_pawns | (by_knights | by_bishops) & board.straight_sliders() | by_rooks & board.by_role(Role::Queen);
        list.push_if((pieces & (by_lesser | (self.attacked - them.attacked))).several(), DOUBLE_THREAT);

        let held = them.attacked - self.outnumbered(them);
        for victim in prey & self.attacked {
            let mut least = 5;
            for attacker in (0..5).rev() {
                least = if self.attacks[attacker].contains(victim) { attacker } else { least };
            }
            let pair = least * 5 + board.role_at(victim).map_or(0, Role::index);
            let defence = usize::from(them.attacked.contains(victim)) + usize::from(held.contains(victim));
            list.push(THREAT + pair * 3 + defence);
        }
    }

    #[inline(always)]
    fn list_king_attack(&self, cpu: impl Cpu, them: &Self, list: &mut Features) {
        let board = self.board;
        let queen = usize::from(self.own(Role::Queen).any());
        let attack = (queen * 3 + self.king_attackers.clamp(1, 3) - 1) * 12 + self.king_hits.clamp(1, 12) - 1;
        list.push_if(self.king_attackers > 0, KING_ATTACK + attack);
        let weak = self.attacked & (them.attacks[5] - them.attacked_twice);
        list.push_if(weak.any(), WEAK_SQUARES + queen * 4 + weak.len().clamp(1, 4) - 1);

        let flights = them.attacks[5] - self.attacked - board.by_color(them.color);
        let around = them.attacks[5] | them.attacks[5].forward(them.color);
        let attacked = (around | around.west() | around.east()) & self.attacked;
        let won = attacked & (!them.attacked | (self.attacked_twice - them.attacked_twice));
        list.push(FLIGHTS + flights.len().min(3) * 6 + won.len().min(5));

        let safe = (!them.attacked | weak & self.attacked_twice) - board.by_color(self.color);
        let diagonal = cpu.bishop_attacks(them.king, board.occupied());
        let straight = cpu.rook_attacks(them.king, board.occupied());
        let posts = [attacks::knight(them.king), diagonal, straight, diagonal | straight];
        for (officer, posts) in posts.into_iter().enumerate() {
            let checks = self.attacks[officer + 1] & posts & safe;
            list.push_if(checks.any(), CHECK + officer * 2 + usize::from(checks.several()));
        }
    }

    /// The men that stand alone between `target` and our bishops, our rooks or these queens.
    #[inline(always)]
    fn list_pins(&self, target: Square, queens: Bitboard, first: usize, list: &mut Features) {
        let board = self.board;
        let diagonal = attacks::bishop_rays(target) & (self.own(Role::Bishop) | queens);
        let straight = attacks::rook_rays(target) & (self.own(Role::Rook) | queens);
        let theirs = board.by_color(!self.color);
        for slider in diagonal | straight {
            let between = attacks::between(target, slider) & board.occupied();
            let role = board.role_at(between.first().unwrap_or(target)).map_or(0, Role::index);
            let pinned = between & theirs;
            let kind = usize::from(pinned.any()) + usize::from((pinned & self.attacked_twice).any());
            list.push_if(between.len() == 1, first + role * 3 + kind);
        }
    }

    #[inline(always)]
    fn list_next_threats(&self, cpu: impl Cpu, them: &Self, list: &mut Features) {
        let board = self.board;
        let safe = (!them.attacked | self.outnumbered(them)) - board.by_color(self.color);
        let knight_moves = self.attacks[1] & safe;
        let mut once = attacks::knight(them.king);
        let mut twice = Bitboard::EMPTY;
        for major in board.straight_sliders() & board.by_color(them.color) {
            twice |= once & attacks::knight(major);
            once |= attacks::knight(major);
        }
        list.push_if((twice & knight_moves).any(), NEXT_THREAT);
        // With several queens, taking the first would make the value depend on the wing.
        let Some(queen) = them.own(Role::Queen).single() else { return };
        list.push_if((attacks::knight(queen) & knight_moves).any(), NEXT_THREAT + 1);
        let diagonal = cpu.bishop_attacks(queen, board.occupied()) & self.attacks[2];
        let straight = cpu.rook_attacks(queen, board.occupied()) & self.attacks[3];
        list.push_if(((diagonal | straight) & safe & self.attacked_twice).any(), NEXT_THREAT + 2);
        self.list_pins(queen, Bitboard::EMPTY, PIN + 6 * 3, list);
    }
}
