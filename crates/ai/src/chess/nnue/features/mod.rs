//! The inputs that are worked out afresh for each position: what the men attack, and what follows from it.
//!
//! A network could learn them from the squares, but only from far more games. A side has about fifteen.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Board, Color, Rank, Role, Square, attacks};

use super::planes::{Planes, ahead};

/// Declares where each run of features starts, from their lengths.
macro_rules! runs {
    ($start:expr; $(#[$doc:meta])* $name:ident: $length:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: usize = $start;
        runs!($name + $length; $($rest)*);
    };
    ($start:expr;) => {
        /// How many features there are.
        pub const COUNT: usize = $start;
    };
}

runs! { 0;
    /// The number of pawns, by the lead in other pieces.
    MATERIAL: 9 * 7,
    /// Two bishops, or a lone one against a lone one of the other colour.
    BISHOPS: 2,
    /// A knight, bishop, rook or queen by the squares that it reaches and no enemy pawn attacks.
    MOBILITY: 4 * 16,
    /// A bishop by the number of its own pawns on its colour.
    BISHOP_PAWNS: 8,
    /// A rook on a half-open file and on an open one.
    ROOK_FILE: 2,
    /// A knight or bishop that a pawn defends and no enemy pawn can ever attack.
    OUTPOST: 2,
    /// A passed pawn by rank, and by what is in its way: nothing, an attack far off or near, or a man of either side.
    PASSED: 8 * 5,
    /// A passed pawn by the distance of its own king and of the enemy's, and by whether it is far up.
    PASSED_KINGS: 8 * 8 * 2,
    /// A passed pawn that the enemy's king cannot catch, with no other pieces about.
    UNSTOPPABLE: 1,
    /// Against a queen: the king's file or the next, by the distances of its own nearest pawn and the enemy's.
    SHELTER: 2 * 5 * 5,
    /// The attacks next to the enemy king, by how many pieces make them, with and without a queen.
    KING_ATTACK: 2 * 3 * 12,
    /// Squares next to the enemy king that are attacked and have no other defender, with and without a queen.
    WEAK_SQUARES: 2 * 4,
    /// The squares that the enemy king could step to, by the squares around it that are attacked more than defended.
    FLIGHTS: 4 * 6,
    /// The squares of the enemy's half that are attacked and that no enemy pawn attacks, in twos.
    SPACE: 10,
    /// A safe check that a knight, bishop, rook or queen could give.
    CHECK: 4,
    /// An attack by attacker and victim, on a victim that is defended or not.
    THREAT: 6 * 5 * 2,
    /// A piece that a safe pawn push would attack.
    PUSH_THREAT: 1,
}

/// A side's pieces, in pawns, without its pawns.
#[inline(always)]
pub(in crate::chess) fn officers(board: &Board, color: Color) -> i32 {
    let count = |role: Role| board.pieces(color, role).len() as i32;
    3 * (count(Role::Knight) + count(Role::Bishop)) + 5 * count(Role::Rook) + 9 * count(Role::Queen)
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
        white.list_pieces(cpu, &black, of_white);
        black.list_pieces(cpu, &white, of_black);
        white.list_pawns(&black, planes, turn, of_white);
        black.list_pawns(&white, planes, turn, of_black);
        white.list_attacks(cpu, &black, of_white);
        black.list_attacks(cpu, &white, of_black);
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
        Self { board, color, king, pawns, attacks, attacked, attacked_twice, king_hits: 0, king_attackers: 0 }
    }

    #[inline(always)]
    fn own(&self, role: Role) -> Bitboard {
        self.board.pieces(self.color, role)
    }

    #[inline(always)]
    fn rank(&self, square: Square) -> usize {
        square.rank().relative_to(self.color).index()
    }

    #[inline(always)]
    fn list_pieces(&mut self, cpu: impl Cpu, them: &Self, list: &mut Features) {
        self.list_role(cpu, them, Role::Knight, list);
        self.list_role(cpu, them, Role::Bishop, list);
        self.list_role(cpu, them, Role::Rook, list);
        self.list_role(cpu, them, Role::Queen, list);
        let outposts = self.attacks[0] - them.attacks[0] - ahead(them.color, them.attacks[0]);
        list.push_if((self.own(Role::Knight) & outposts).any(), OUTPOST);
        list.push_if((self.own(Role::Bishop) & outposts).any(), OUTPOST + 1);

        let ours = self.own(Role::Bishop);
        let all = self.board.by_role(Role::Bishop);
        let are_opposite = ours.any() & (all.len() == 2) & ((all & Bitboard::LIGHT).len() == 1);
        list.push_if(ours.several() | are_opposite, BISHOPS + usize::from(!ours.several()));
        let lead = officers(self.board, self.color) - officers(self.board, them.color);
        let step = 3 + lead.signum() * [0, 1, 1, 2, 3][lead.abs().min(4) as usize];
        list.push(MATERIAL + self.pawns.len().min(8) * 7 + step as usize);
    }

    #[inline(always)]
    fn list_role(&mut self, cpu: impl Cpu, them: &Self, role: Role, list: &mut Features) {
        let board = self.board;
        let occupied = self.board.occupied();
        let ours = self.board.by_color(self.color);
        let useful = !(them.attacks[0] | self.king | self.pawns & occupied.forward(!self.color));
        let king_zone = them.attacks[5] | them.attacks[5].forward(them.color);
        for square in self.own(role) {
            // Sliders see through their own kind, as a battery does.
            let reach = match role {
                Role::Knight => attacks::knight(square),
                Role::Bishop => cpu.bishop_attacks(square, occupied - board.by_role(Role::Queen)),
                Role::Rook => cpu.rook_attacks(square, occupied - (board.straight_sliders() & ours)),
                _ => cpu.bishop_attacks(square, occupied) | cpu.rook_attacks(square, occupied),
            };
            self.attacks[role.index()] |= reach;
            self.attacked_twice |= self.attacked & reach;
            self.attacked |= reach;
            self.king_hits += (reach & king_zone).len();
            self.king_attackers += usize::from((reach & king_zone).any());
            list.push(MOBILITY + (role.index() - 1) * 16 + (reach & useful).len().min(15));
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
    fn list_pawns(&self, them: &Self, planes: &Planes, turn: Color, list: &mut Features) {
        let pawns = self.pawns;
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
        if self.board.by_color(them.color) == them.pawns | them.king {
            let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(self.color));
            let head_start = u8::from(turn != self.color);
            list.push_if(goal.distance(them.king) > goal.distance(pawn).min(5) + head_start, UNSTOPPABLE);
        }
    }

    #[inline(always)]
    fn list_attacks(&self, cpu: impl Cpu, them: &Self, list: &mut Features) {
        let board = self.board;
        let occupied = self.board.occupied();
        // Only a pawn troubles a pawn that another defends.
        let mut prey = board.by_color(them.color) - them.king - (them.pawns & (them.attacks[0] - self.attacks[0]));
        let pushes = self.pawns.forward(self.color) - occupied - them.attacks[0] - (them.attacked - self.attacked);
        list.push_if((attacks::pawns(self.color, pushes) & (prey - them.pawns)).any(), PUSH_THREAT);
        prey &= self.attacked;
        for victim in prey {
            let mut least = 5;
            for attacker in (0..5).rev() {
                least = if self.attacks[attacker].contains(victim) { attacker } else { least };
            }
            let pair = least * 5 + board.role_at(victim).map_or(0, Role::index);
            list.push(THREAT + pair * 2 + usize::from(them.attacked.contains(victim)));
        }

        let queen = usize::from(self.own(Role::Queen).any());
        let attack = (queen * 3 + self.king_attackers.clamp(1, 3) - 1) * 12 + self.king_hits.clamp(1, 12) - 1;
        list.push_if(self.king_attackers > 0, KING_ATTACK + attack);
        let weak = self.attacked & (them.attacks[5] - them.attacked_twice);
        list.push_if(weak.any(), WEAK_SQUARES + queen * 4 + weak.len().clamp(1, 4) - 1);
        let flights = them.attacks[5] - self.attacked - board.by_color(them.color);
        let around = them.attacks[5] | them.attacks[5].forward(them.color);
        let outnumbered = (around | around.west() | around.east()) & self.attacked;
        let outnumbered = outnumbered & (!them.attacked | (self.attacked_twice - them.attacked_twice));
        list.push(FLIGHTS + flights.len().min(3) * 6 + outnumbered.len().min(5));
        let their_half = Bitboard(self.color.pick(!0 << 32, !0 >> 32));
        list.push(SPACE + ((their_half & (self.attacked - them.attacks[0])).len() / 2).min(9));
        let safe = (!them.attacked | weak & self.attacked_twice) - board.by_color(self.color);
        let diagonal = cpu.bishop_attacks(them.king, occupied);
        let straight = cpu.rook_attacks(them.king, occupied);
        let posts = [attacks::knight(them.king), diagonal, straight, diagonal | straight];
        for (officer, posts) in posts.into_iter().enumerate() {
            list.push_if((self.attacks[officer + 1] & posts & safe).any(), CHECK + officer);
        }
    }
}
