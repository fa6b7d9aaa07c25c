//! The features of attacks on men.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Role, Square, attacks};

use super::layout::{DEFENCES, DOUBLE_THREAT, PLIGHT, THREAT};
use super::{Features, Side};
use crate::chess::reach::bit;

impl Side<'_> {
    #[inline(always)]
    pub(super) fn list_threats(&self, cpu: impl Cpu, them: &Self, list: &mut Features) {
        let board = self.board;
        // Only a pawn troubles a pawn that another defends.
        let prey = board.by_color(them.color) - them.king - (them.pawns & (them.attacks[0] - self.attacks[0]));
        let pieces = prey - them.pawns;
        let by_lesser = self.attacks[0]
            | self.attacks_below(Role::Rook) & board.by_role(Role::Rook)
            | self.attacks_below(Role::Queen) & board.by_role(Role::Queen);
        let hanging = pieces & by_lesser | prey & (self.attacked - them.attacked);
        list.push_if((pieces & hanging).several(), DOUBLE_THREAT);

        for victim in prey & self.attacked {
            list.push(self.threat(them, victim));
        }
        let outnumbered = self.attacked_twice - them.attacked_twice - them.attacks[0];
        for victim in hanging | prey & outnumbered {
            list.push(self.plight(cpu, them, victim));
        }
    }

    /// What decides the exchange on an attacked man's square.
    #[inline(always)]
    fn threat(&self, them: &Self, victim: Square) -> usize {
        let pair = self.role_at(victim) * 6 + self.least_attacker(victim);
        // Knights and bishops defend alike.
        let defender = [0, 1, 1, 2, 3, 4, 0][them.least_attacker(victim)];
        let seconds = bit(self.attacked_twice & victim) * 2 + bit(them.attacked_twice & victim);
        let defence = 1 + defender * 4 + seconds;
        THREAT + pair * DEFENCES + defence * bit(them.attacked & victim)
    }

    /// How well a man that we threaten to win can be saved.
    #[inline(always)]
    fn plight(&self, cpu: impl Cpu, them: &Self, victim: Square) -> usize {
        let board = self.board;
        let role = board.role_at(victim).unwrap_or(Role::Pawn);
        let leaps = attacks::knight(victim);
        let diagonal = cpu.bishop_attacks(victim, board.occupied());
        let straight = cpu.rook_attacks(victim, board.occupied());
        let push = Bitboard::from(victim).forward(them.color) - board.occupied();
        let moves = [push, leaps, diagonal, straight, diagonal | straight, Bitboard::EMPTY][role.index()];
        let by_lesser = self.attacks_below(role);
        let escapes = moves - board.by_color(them.color) - by_lesser - (self.attacked - them.attacked_twice);

        let [_, by_knights, by_bishops, by_rooks, by_queens, by_king] = them.attacks;
        let of_pieces = leaps & by_knights
            | diagonal & (by_bishops | by_queens)
            | straight & (by_rooks | by_queens)
            | attacks::king(victim) & by_king;
        let of_pawns = attacks::pawn(self.color, victim) & them.pawns.forward(them.color);
        let guards = ((of_pieces - self.attacked) | of_pawns) - board.occupied();

        let attackers = attacks::pawn(them.color, victim) & self.pawns
            | leaps & board.by_role(Role::Knight)
            | diagonal & board.diagonal_sliders()
            | straight & board.straight_sliders();
        let is_answered = bit(attackers & board.by_color(self.color) & them.attacked);
        let remedies = (role.index() * 3 + escapes.len().min(2)) * 3 + guards.len().div_ceil(2).min(2);
        PLIGHT + (remedies * 2 + bit(by_lesser & victim)) * 2 + is_answered
    }
}
