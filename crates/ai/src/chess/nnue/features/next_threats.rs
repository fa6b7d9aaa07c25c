//! The features of the threats that one safe move could make, forks among them.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Rank, Role};

use super::layout::NEXT_THREAT;
use super::posts::{Lines, Posts};
use super::{Features, Side};
use crate::chess::reach::{bit, enemy_half};

/// For White and for Black, by role from pawn to queen: the squares from which it would make a new threat.
#[inline(always)]
pub(super) fn posts(cpu: impl Cpu, white: &Side<'_>, black: &Side<'_>) -> [[Posts; 5]; 2] {
    let occupied = white.board.occupied();
    let targets = [white.targets(black), black.targets(white)];
    let [[_, _, white_bishops, white_rooks, white_queens], [_, _, black_bishops, black_rooks, black_queens]] = targets;
    let of_diagonals = &[white_bishops, white_queens, black_bishops, black_queens];
    let of_straights = &[white_rooks, white_queens, black_rooks, black_queens];
    // Only in a function of their own are the fills vectorised.
    let [diagonal, straight] = cpu.enter(
        #[inline(always)]
        move || [Lines::diagonal(of_diagonals, occupied), Lines::straight(of_straights, occupied)],
    );
    let mut posts = [[Posts::of(Bitboard::EMPTY, Bitboard::EMPTY); 5]; 2];
    for (index, side) in [white, black].into_iter().enumerate() {
        let behind = targets[index][0].forward(!side.color);
        posts[index] = [
            Posts::of(behind.west(), behind.east()),
            Posts::of_knight(targets[index][1]),
            diagonal.posts(2 * index),
            straight.posts(2 * index),
            diagonal.posts(2 * index + 1).join(straight.posts(2 * index + 1)),
        ];
    }
    posts
}

impl Side<'_> {
    /// By role from pawn to queen: what it does not attack yet, and would threaten to win.
    #[inline(always)]
    fn targets(&self, them: &Self) -> [Bitboard; 5] {
        let board = self.board;
        let theirs = board.by_color(them.color) - them.king;
        let loose = theirs - them.attacked;
        // One more attacker would outnumber their defenders.
        let shaky = (theirs & self.attacked) - them.attacked_twice - them.attacks[0];
        let of_all = loose | shaky | self.weak_squares(them);
        let of_minors = of_all | theirs & board.straight_sliders();
        let of_rooks = of_all | theirs & board.by_role(Role::Queen);
        let [_, by_knights, by_bishops, by_rooks, by_queens, _] = self.attacks;
        [theirs - them.pawns, of_minors - by_knights, of_minors - by_bishops, of_rooks - by_rooks, of_all - by_queens]
    }

    #[inline(always)]
    pub(super) fn list_next_threats(
        &self,
        them: &Self,
        posts: &[Posts; 5],
        checks: &[Bitboard; 6],
        list: &mut Features,
    ) {
        let safe = !(self.board.by_color(self.color) | (them.attacked - self.attacked_twice));
        let outposts = (enemy_half(self.color) & self.attacks[0]) - them.pawns_reach();
        for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let moves = match role {
                Role::Pawn => self.pushes() - (them.attacked - self.attacked) - them.attacks[0],
                _ => self.attacks[role.index()] & (safe - them.attacks_below(role)),
            };
            let Posts { once, twice } = posts[role.index()];
            let threats = moves & once;
            let forks = (role.index() * 2 + usize::from(threats.several())) * 2 + bit(moves & twice);
            let feature = (forks * 2 + bit(threats & checks[role.index()])) * 2 + bit(moves & outposts);
            list.push_if(threats.any(), NEXT_THREAT + feature);
        }
    }

    #[inline(always)]
    fn pushes(&self) -> Bitboard {
        let single = self.pawns.forward(self.color) - self.board.occupied();
        let double = (single & Rank::Third.relative_to(self.color)).forward(self.color) - self.board.occupied();
        single | double
    }
}
