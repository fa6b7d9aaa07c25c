//! The inputs that are worked out afresh for each position: what the men attack, and what follows from it.
//!
//! A network could learn them from the squares, but only from far more games. A side has about twenty-five.

mod king;
mod layout;
mod next_threats;
mod pawns;
mod pieces;
mod posts;
mod threats;
mod x_rays;

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Board, Color, Role, Square, attacks};

use super::planes::Planes;
use crate::chess::reach::{ahead, checks, enemy_half};
pub use layout::COUNT;
use layout::SPACE;
use posts::Posts;

/// A side's pieces, in pawns, without its pawns.
#[inline(always)]
pub(in crate::chess) fn officers(board: &Board, color: Color) -> i32 {
    let count = |role: Role| board.pieces(color, role).len() as i32;
    3 * (count(Role::Knight) + count(Role::Bishop)) + 5 * count(Role::Rook) + 9 * count(Role::Queen)
}

/// A lead in men, from `-most` to `most`, as a number from 0.
#[inline(always)]
fn lead(ours: Bitboard, theirs: Bitboard, most: usize) -> usize {
    (most + ours.len()).saturating_sub(theirs.len()).min(2 * most)
}

/// Only a board with more men than a game can have overflows a list. It then wraps around.
const CAPACITY: usize = 64;

/// Those that one side has.
#[derive(Clone, Debug)]
pub struct Features {
    slots: [u16; CAPACITY],
    len: usize,
}

impl Features {
    /// White's and Black's.
    #[must_use]
    #[inline(always)]
    pub fn of(cpu: impl Cpu, board: &Board, turn: Color, planes: &Planes) -> [Self; 2] {
        let mut lists = [const { Self { slots: [0; CAPACITY], len: 0 } }; 2];
        let [of_white, of_black] = &mut lists;
        let mut white = Side::new(board, Color::White);
        let mut black = Side::new(board, Color::Black);
        // Lesser pieces come first, as the greater ones must keep off the squares that they attack.
        white.list_minor_pieces(cpu, &black, of_white);
        black.list_minor_pieces(cpu, &white, of_black);
        white.list_role(cpu, &black, Role::Rook, of_white);
        black.list_role(cpu, &white, Role::Rook, of_black);
        white.list_role(cpu, &black, Role::Queen, of_white);
        black.list_role(cpu, &white, Role::Queen, of_black);
        white.list_material(&black, of_white);
        black.list_material(&white, of_black);
        white.list_pawns(&black, planes, turn, of_white);
        black.list_pawns(&white, planes, turn, of_black);
        let posts = next_threats::posts(cpu, &white, &black);
        white.list_attacks(cpu, &black, &posts[0], of_white);
        black.list_attacks(cpu, &white, &posts[1], of_black);
        lists[turn.index()].push(pieces::imbalance(board, turn));
        lists
    }

    /// Each is below [`COUNT`].
    #[must_use]
    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.slots[..self.len % CAPACITY]
    }

    /// Without a branch, which would be mispredicted too often.
    #[inline(always)]
    fn push_if(&mut self, holds: bool, feature: usize) {
        self.slots[self.len % CAPACITY] = feature as u16;
        self.len += usize::from(holds);
    }

    #[inline(always)]
    fn push(&mut self, feature: usize) {
        self.push_if(true, feature);
    }
}

/// One side's pieces and what they attack.
struct Side<'a> {
    board: &'a Board,
    color: Color,
    king: Square,
    pawns: Bitboard,
    /// By role. Only the pawns' and the king's are known before the pieces are listed.
    attacks: [Bitboard; 6],
    attacked: Bitboard,
    attacked_twice: Bitboard,
    /// What its sliders would attack without the first man on each line.
    x_rayed: Bitboard,
    /// The attacks next to the enemy king, and how many pieces make them.
    king_hits: usize,
    king_attackers: usize,
}

impl<'a> Side<'a> {
    #[inline(always)]
    fn new(board: &'a Board, color: Color) -> Self {
        let king = board.king(color).unwrap_or(Square::A1);
        let pawns = board.pieces(color, Role::Pawn);
        let by_pawns = attacks::pawns(color, pawns);
        let by_king = attacks::king(king);
        let none = Bitboard::EMPTY;
        let attacks = [by_pawns, none, none, none, none, by_king];
        let attacked = by_pawns | by_king;
        let attacked_twice = by_pawns & by_king;
        Self {
            board,
            color,
            king,
            pawns,
            attacks,
            attacked,
            attacked_twice,
            x_rayed: none,
            king_hits: 0,
            king_attackers: 0,
        }
    }

    /// Both sides' attacks must be known.
    #[inline(always)]
    fn list_attacks(&self, cpu: impl Cpu, them: &Self, posts: &[Posts; 5], list: &mut Features) {
        let checks = checks(cpu, them.king, them.color, self.board.occupied());
        self.list_king_attack(them, &checks, list);
        self.list_threats(cpu, them, list);
        self.list_next_threats(them, posts, &checks, list);
        self.list_x_rays(them, list);
        let space = enemy_half(self.color) & (self.attacked - them.attacks[0]);
        list.push(SPACE + (space.len() / 2).min(9));
    }

    /// The role of its least man that attacks the square, or 6 if there is none.
    #[inline(always)]
    fn least_attacker(&self, square: Square) -> usize {
        let mut least = 6;
        for role in (0..6).rev() {
            least = if self.attacks[role].contains(square) { role } else { least };
        }
        least
    }

    /// The squares on which it attacks with a man that is worth less than one of this role.
    #[inline(always)]
    fn attacks_below(&self, role: Role) -> Bitboard {
        let [by_pawns, by_knights, by_bishops, by_rooks, ..] = self.attacks;
        let up_to_minors = by_pawns | by_knights | by_bishops;
        [Bitboard::EMPTY, by_pawns, by_pawns, up_to_minors, up_to_minors | by_rooks, self.attacked][role.index()]
    }

    /// The squares that its pawns attack, now or further on.
    #[inline(always)]
    fn pawns_reach(&self) -> Bitboard {
        self.attacks[0] | ahead(self.color, self.attacks[0])
    }

    #[inline(always)]
    fn own(&self, role: Role) -> Bitboard {
        self.board.pieces(self.color, role)
    }

    #[inline(always)]
    fn role_at(&self, square: Square) -> usize {
        self.board.role_at(square).map_or(0, Role::index)
    }

    #[inline(always)]
    fn rank(&self, square: Square) -> usize {
        square.rank().relative_to(self.color).index()
    }
}

#[cfg(test)]
mod tests;
