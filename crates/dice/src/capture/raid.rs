//! The rolls of three dice that take the king.
//!
//! Taking the king is legal after any series of moves, so a roll wins if it holds the dice of one such series. The king
//! stands still meanwhile. Series of one and two moves are read off the lines to it, and those of three are found by
//! playing each first move that could matter.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Color, Move, Rank, Role, Square, State, attacks};

use super::three_dice::{ANY, HOLDING, ways};

/// By the roles of the last two moves, the rolls that allow a series.
type Endings = [[u64; 7]; 7];

/// What matters of a position to the side that goes for the king.
#[derive(Clone, Copy)]
pub(super) struct Raid<C> {
    cpu: C,
    us: Color,
    king: Square,
    by_role: [Bitboard; 6],
    ours: Bitboard,
    theirs: Bitboard,
    /// The squares of the rights to capture en passant that a pawn could use in time.
    passed: Bitboard,
}

impl<C: Cpu> Raid<C> {
    #[inline(always)]
    pub(super) fn new(cpu: C, state: &State, king: Square, passed: Bitboard) -> Self {
        let board = state.board();
        let us = state.turn();
        let mut by_role = [Bitboard::EMPTY; 6];
        for role in Role::ALL {
            by_role[role.index()] = board.pieces(us, role);
        }
        let pawns = by_role[Role::Pawn.index()];
        let soon = pawns | pawns.forward(us) | attacks::pawns(us, pawns);
        let passed = passed & attacks::pawns(us, soon);
        Self { cpu, us, king, by_role, ours: board.by_color(us), theirs: board.by_color(!us), passed }
    }

    /// The winning rolls. It may stop once they make up `enough` of the 216 throws.
    #[inline(always)]
    pub(super) fn winning_rolls(&self, castling_rooks: Bitboard, enough: u32) -> u64 {
        let mut found = self.within_two(&HOLDING[ANY]);
        for rook in castling_rooks {
            found |= self.after_castling(rook).in_one(&HOLDING[Role::King.index()][Role::Rook.index()]);
        }
        let posts = self.posts(self.occupied());
        let behind_one = self.posts(self.occupied() - (posts[Role::Queen.index()] & self.ours));
        let mut shields = Bitboard::EMPTY;
        for slider in self.lined_up() {
            shields |= attacks::between(self.king, slider) & self.theirs;
        }
        // The queen's rolls come first, as they most often make the others needless.
        for role in [Role::Queen, Role::Bishop, Role::Knight, Role::Rook, Role::Pawn, Role::King] {
            let endings = &HOLDING[role.index()];
            if ways(found) >= enough {
                break;
            }
            if endings[ANY][ANY] & !found == 0 {
                continue;
            }
            let promising = match role {
                Role::Pawn if self.passed.any() => Bitboard::FULL,
                Role::Pawn => posts[0] | Rank::Seventh.relative_to(self.us) | Bitboard::BACK_RANKS,
                _ => behind_one[role.index()],
            };
            for from in self.by_role[role.index()] {
                found = self.starting_with(role, from, promising | shields, posts[role.index()], found);
            }
        }
        found
    }

    /// Adds the series of three moves that this piece starts. Unless it goes to a `promising` square, or one move from
    /// a post, it can help only by leaving, and then no more than by vanishing.
    #[inline(always)]
    fn starting_with(&self, role: Role, from: Square, promising: Bitboard, posts: Bitboard, mut found: u64) -> u64 {
        let targets = self.targets(role, from);
        if targets.is_empty() {
            return found;
        }
        let endings = &HOLDING[role.index()];
        let thrice = endings[role.index()][role.index()];
        let by_leaving = self.without(role, from).within_two(endings);
        for to in targets - self.king {
            let could_add = by_leaving & !found != 0
                || promising.contains(to)
                || thrice & !found != 0 && (self.targets(role, to) & posts).any();
            if could_add {
                for &becomes in self.outcomes(&role, to) {
                    found |= self.after(role, from, to, becomes).within_two(endings);
                }
            }
        }
        found
    }

    #[inline(always)]
    fn in_one(&self, by_last: &[u64; 7]) -> u64 {
        let posts = self.posts(self.occupied());
        let mut found = 0;
        for role in 0..6 {
            found |= if (self.by_role[role] & posts[role]).any() { by_last[role] } else { 0 };
        }
        found
    }

    #[inline(always)]
    fn within_two(&self, endings: &Endings) -> u64 {
        self.cpu.enter(
            #[inline(always)]
            || self.in_one(&endings[ANY]) | self.by_one_piece(endings) | self.by_discovery(endings),
        )
    }

    /// The series in which one piece moves twice, and all that start with a promotion or a capture en passant.
    #[inline(always)]
    fn by_one_piece(&self, endings: &Endings) -> u64 {
        let posts = self.posts(self.occupied());
        let pawns = self.by_role[Role::Pawn.index()];
        let twice = |role: Role, targets: Bitboard| {
            if (targets & posts[role.index()]).any() { endings[role.index()][role.index()] } else { 0 }
        };
        let mut found = twice(Role::Pawn, self.pawn_targets(pawns));
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
            for from in self.by_role[role.index()] {
                found |= twice(role, self.targets(role, from));
            }
        }
        for from in pawns & (attacks::pawns(!self.us, self.passed) | Rank::Seventh.relative_to(self.us)) {
            for to in self.pawn_targets(from.into()) - self.king {
                for &becomes in self.outcomes(&Role::Pawn, to) {
                    found |= self.after(Role::Pawn, from, to, becomes).in_one(&endings[Role::Pawn.index()]);
                }
            }
        }
        found
    }

    /// The series in which a piece steps out of a slider's way.
    #[inline(always)]
    fn by_discovery(&self, endings: &Endings) -> u64 {
        let mut found = 0;
        for slider in self.lined_up() {
            let line = attacks::between(self.king, slider);
            if let Some(shield) = (line & self.occupied()).single().filter(|&shield| self.ours.contains(shield)) {
                let role = self.role_at(shield);
                if (self.targets(role, shield) - line).any() {
                    found |= endings[role.index()][self.role_at(slider).index()];
                }
            }
        }
        found
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        self.ours | self.theirs
    }

    #[inline(always)]
    fn role_at(&self, square: Square) -> Role {
        Role::ALL[self.by_role.iter().position(|set| set.contains(square)).unwrap_or(0)]
    }

    /// By role, the squares from which it would attack the king.
    #[inline(always)]
    fn posts(&self, occupied: Bitboard) -> [Bitboard; 6] {
        let king = self.king;
        let diagonal = self.cpu.bishop_attacks(king, occupied);
        let straight = self.cpu.rook_attacks(king, occupied);
        let pawn = attacks::pawn(!self.us, king);
        [pawn, attacks::knight(king), diagonal, straight, diagonal | straight, attacks::king(king)]
    }

    /// The sliders that would attack the king on an empty board.
    #[inline(always)]
    fn lined_up(&self) -> Bitboard {
        let [_, _, bishops, rooks, queens, _] = self.by_role;
        attacks::bishop_rays(self.king) & (bishops | queens) | attacks::rook_rays(self.king) & (rooks | queens)
    }

    #[inline(always)]
    fn targets(&self, role: Role, from: Square) -> Bitboard {
        let reach = match role {
            Role::Pawn => self.pawn_targets(from.into()),
            _ => crate::generate::reach(self.cpu, role, from, self.occupied()),
        };
        reach - self.ours
    }

    #[inline(always)]
    fn pawn_targets(&self, pawns: Bitboard) -> Bitboard {
        let single = pawns.forward(self.us) - self.occupied();
        let double = (single & Rank::Third.relative_to(self.us)).forward(self.us) - self.occupied();
        single | double | attacks::pawns(self.us, pawns) & (self.theirs | self.passed)
    }

    /// What a piece may be once it has moved there.
    #[inline(always)]
    fn outcomes<'a>(&self, role: &'a Role, to: Square) -> &'a [Role] {
        let promotes = *role == Role::Pawn && Bitboard::BACK_RANKS.contains(to);
        if promotes { &Role::PROMOTIONS } else { core::slice::from_ref(role) }
    }

    #[inline(always)]
    fn without(mut self, role: Role, square: Square) -> Self {
        self.by_role[role.index()] -= square;
        self.ours -= square;
        self
    }

    #[inline(always)]
    fn with(mut self, role: Role, square: Square) -> Self {
        self.by_role[role.index()] |= square;
        self.ours |= square;
        self
    }

    #[inline(always)]
    fn after(&self, role: Role, from: Square, to: Square, becomes: Role) -> Self {
        let mut next = self.without(role, from).with(becomes, to);
        let target = Bitboard::from(to);
        next.theirs -= target;
        if role == Role::Pawn {
            next.theirs -= (self.passed & target).forward(!self.us);
        }
        next.passed -= target | target.forward(self.us);
        next
    }

    #[inline(always)]
    fn after_castling(&self, rook: Square) -> Self {
        let king = self.by_role[Role::King.index()].first().unwrap_or(rook);
        let Some(side) = Move::new_castle(king, rook).castling_side() else { return *self };
        let (king_to, rook_to) = side.targets(king.rank());
        self.without(Role::King, king).without(Role::Rook, rook).with(Role::King, king_to).with(Role::Rook, rook_to)
    }
}
