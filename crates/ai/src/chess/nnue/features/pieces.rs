//! The features of the material, and of each piece's place.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Board, Color, Role, Square};

use super::layout::{BISHOP_PAWNS, BISHOPS, IMBALANCE, MATERIAL, MOBILITY, OUTPOST, ROOK_FILE};
use super::{Features, Side, lead, officers};
use crate::chess::reach::{self, enemy_half};

/// The one feature that only the side to move has.
#[inline(always)]
pub(super) fn imbalance(board: &Board, turn: Color) -> usize {
    let lead_in = |men: Bitboard, most: usize| lead(men & board.by_color(turn), men & board.by_color(!turn), most);
    let minors = lead_in(board.by_role(Role::Knight) | board.by_role(Role::Bishop), 2);
    let rooks = lead_in(board.by_role(Role::Rook), 1);
    let queens = lead_in(board.by_role(Role::Queen), 1);
    let pawns = lead_in(board.by_role(Role::Pawn), 2);
    IMBALANCE + ((minors * 3 + rooks) * 3 + queens) * 5 + pawns
}

impl Side<'_> {
    #[inline(always)]
    pub(super) fn list_material(&self, them: &Self, list: &mut Features) {
        let ours = self.own(Role::Bishop);
        let all = self.board.by_role(Role::Bishop);
        let are_opposite = ours.any() & (all.len() == 2) & ((all & Bitboard::LIGHT).len() == 1);
        list.push_if(ours.several() | are_opposite, BISHOPS + usize::from(!ours.several()));

        let ahead_by = officers(self.board, self.color) - officers(self.board, them.color);
        let step = 3 + ahead_by.signum() * [0, 1, 1, 2, 3][ahead_by.abs().min(4) as usize];
        list.push(MATERIAL + self.pawns.len().min(8) * 7 + step as usize);
    }

    #[inline(always)]
    pub(super) fn list_minor_pieces(&mut self, cpu: impl Cpu, them: &Self, list: &mut Features) {
        self.list_role(cpu, them, Role::Knight, list);
        self.list_role(cpu, them, Role::Bishop, list);
    }

    #[inline(always)]
    pub(super) fn list_role(&mut self, cpu: impl Cpu, them: &Self, role: Role, list: &mut Features) {
        let board = self.board;
        let occupied = board.occupied();
        let ours = board.by_color(self.color);
        let by_king = them.attacks[5];
        let useful = !(them.attacks_below(role) | self.king | self.pawns & occupied.forward(!self.color));
        let king_zone = by_king | by_king.forward(them.color);
        let within_pawns_reach = them.pawns_reach();
        for square in self.own(role) {
            // Sliders see through their own kind, as a battery does.
            let blockers = match role {
                Role::Bishop => occupied - board.by_role(Role::Queen),
                Role::Rook => occupied - (board.straight_sliders() & ours),
                _ => occupied,
            };
            let piece = role.of(self.color);
            let reach = reach::reach(cpu, piece, square, blockers);
            self.x_rayed |= reach::reach(cpu, piece, square, occupied - reach) - reach;
            self.attacks[role.index()] |= reach;
            self.attacked_twice |= self.attacked & reach;
            self.attacked |= reach;
            self.king_hits += (reach & king_zone).len();
            self.king_attackers += usize::from((reach & king_zone).any());

            let mobility = (reach & useful).len().min(15);
            let inroads = (reach & useful & enemy_half(self.color)).len().div_ceil(2).min(2);
            list.push(MOBILITY + ((role.index() - 1) * 16 + mobility) * 3 + inroads);
            if matches!(role, Role::Knight | Role::Bishop) {
                self.list_outpost(role, square, within_pawns_reach, list);
            }
            if role == Role::Rook {
                let is_open = |pawns: Bitboard| (pawns & square.file()).is_empty();
                list.push_if(is_open(self.pawns), ROOK_FILE + usize::from(is_open(them.pawns)));
            } else if role == Role::Bishop {
                let shade = if square.is_light() { Bitboard::LIGHT } else { !Bitboard::LIGHT };
                list.push(BISHOP_PAWNS + (self.pawns & shade).len().min(7));
            }
        }
    }

    #[inline(always)]
    fn list_outpost(&self, role: Role, square: Square, within_pawns_reach: Bitboard, list: &mut Features) {
        let rank = self.rank(square);
        let is_defended = self.attacks[0].contains(square);
        let is_outpost = !within_pawns_reach.contains(square) & (is_defended | (rank >= 3));
        let place = (role.index() - 1) * 4 + rank.clamp(2, 5) - 2;
        list.push_if(is_outpost, OUTPOST + place * 2 + usize::from(is_defended));
    }
}
