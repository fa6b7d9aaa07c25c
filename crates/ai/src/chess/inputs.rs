//! What the network sees of a position: some sixty switches out of [`COUNT`], all worked out afresh.
//!
//! Each side has its own copy of every run of inputs.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Board, Chess, Color, Position, Rank, Role, Square, attacks};

/// Declares where each run of inputs starts, from their lengths.
macro_rules! runs {
    ($start:expr; $(#[$doc:meta])* $name:ident: $length:expr, $($rest:tt)*) => {
        $(#[$doc])*
        const $name: usize = $start;
        runs!($name + $length; $($rest)*);
    };
    ($start:expr;) => {
        const PER_SIDE: usize = $start;
    };
}

runs! { 0;
    /// A piece by role and square, with the board mirrored so that the mover's king is on the kingside.
    SQUARE: 6 * 64,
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
    /// A passed pawn by rank, by whether its next square is free, attacked or taken, and whether it has a neighbour.
    PASSED: 8 * 3 * 2,
    /// A passed pawn by the distance of its own king and of the enemy's, and by whether it is far up.
    PASSED_KINGS: 8 * 8 * 2,
    /// A passed pawn that the enemy's king cannot catch, with no other pieces about.
    UNSTOPPABLE: 1,
    /// The number of pawns that stand beside another, by the number that another defends.
    CONNECTED: 5 * 6,
    /// The number of doubled pawns, by the number of isolated ones, by those of them on an open file.
    WEAK_PAWNS: 3 * 4 * 3,
    /// Against a queen: the king's file or the next, by the distances of its own nearest pawn and the enemy's.
    SHELTER: 2 * 5 * 5,
    /// The attacks next to the enemy king, by how many pieces make them, with and without a queen.
    KING_ATTACK: 2 * 3 * 12,
    /// Squares next to the enemy king that are attacked and have no other defender, with and without a queen.
    WEAK_SQUARES: 2 * 4,
    /// A safe check that a knight, bishop, rook or queen could give.
    CHECK: 4,
    /// An attack by attacker and victim, on a victim that is defended or not.
    THREAT: 6 * 5 * 2,
    /// A piece that a safe pawn push would attack.
    PUSH_THREAT: 1,
}

/// How many inputs there are.
pub const COUNT: usize = 2 * PER_SIDE;

/// The board as the side to move sees it: with its own pieces white, and at the bottom.
#[must_use]
#[inline(always)]
pub fn view(position: &Chess) -> Board {
    let board = position.board();
    if position.turn() == Color::White {
        return *board;
    }
    board.mirror()
}

/// Which of the network's heads values this board: endings differ too much from openings to share one.
#[must_use]
#[inline(always)]
pub fn head(view: &Board) -> usize {
    let men = view.occupied().len();
    usize::from(men > 8) + usize::from(men > 15) + usize::from(men > 23)
}

/// A side's pieces, in pawns, without its pawns.
#[inline(always)]
pub(super) fn officers(board: &Board, color: Color) -> i32 {
    let count = |role: Role| board.pieces(color, role).len() as i32;
    3 * (count(Role::Knight) + count(Role::Bishop)) + 5 * count(Role::Rook) + 9 * count(Role::Queen)
}

/// The inputs that are on.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// Only a board with more men than a game can have overflows this. Its list wraps around.
    slots: [u16; 256],
    len: u8,
}

impl Inputs {
    /// Those of a [`view`].
    #[must_use]
    #[inline(always)]
    pub fn of(cpu: impl Cpu, view: &Board) -> Self {
        let mut inputs = Self { slots: [0; 256], len: 0 };
        let (mut us, mut them) = (Side::new(view, Color::White), Side::new(view, Color::Black));
        us.list_pieces(cpu, &them, &mut inputs);
        them.list_pieces(cpu, &us, &mut inputs);
        us.list_pawns(&them, &mut inputs);
        them.list_pawns(&us, &mut inputs);
        us.list_attacks(cpu, &them, &mut inputs);
        them.list_attacks(cpu, &us, &mut inputs);
        inputs
    }

    /// Each is below [`COUNT`].
    #[must_use]
    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.slots[..usize::from(self.len)]
    }
}

/// One side's pieces and what they attack.
struct Side<'a> {
    board: &'a Board,
    color: Color,
    king: Square,
    pawns: Bitboard,
    /// XORed with a square, it puts the mover's king on the kingside.
    mirror: usize,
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
        let king_of = |color: Color| board.king(color).unwrap_or(Square::A1);
        let (king, pawns) = (king_of(color), board.pieces(color, Role::Pawn));
        let mirror = if king_of(Color::White).file().index() < 4 { 7 } else { 0 };
        let (by_pawns, by_king, none) = (attacks::pawns(color, pawns), attacks::king(king), Bitboard::EMPTY);
        let attacks = [by_pawns, none, none, none, none, by_king];
        let (attacked, attacked_twice) = (by_pawns | by_king, by_pawns & by_king);
        Self { board, color, king, pawns, mirror, attacks, attacked, attacked_twice, king_hits: 0, king_attackers: 0 }
    }

    /// Without a branch, which would be mispredicted too often.
    #[inline(always)]
    fn set_if(&self, inputs: &mut Inputs, holds: bool, input: usize) {
        inputs.slots[usize::from(inputs.len)] = (self.color.index() * PER_SIDE + input) as u16;
        inputs.len = inputs.len.wrapping_add(u8::from(holds));
    }

    #[inline(always)]
    fn set(&self, inputs: &mut Inputs, input: usize) {
        self.set_if(inputs, true, input);
    }

    #[inline(always)]
    fn place(&self, inputs: &mut Inputs, role: Role, square: Square) {
        self.set(inputs, SQUARE + role.index() * 64 + (square.index() ^ self.mirror));
    }

    #[inline(always)]
    fn own(&self, role: Role) -> Bitboard {
        self.board.pieces(self.color, role)
    }

    #[inline(always)]
    fn rank(&self, square: Square) -> usize {
        square.rank().relative_to(self.color).index()
    }

    /// The squares ahead of these on their files.
    #[inline(always)]
    fn ahead(&self, squares: Bitboard) -> Bitboard {
        let mut set = squares.forward(self.color).0;
        for shift in [8, 16, 32] {
            set |= self.color.pick(set << shift, set >> shift);
        }
        Bitboard(set)
    }

    #[inline(always)]
    fn list_pieces(&mut self, cpu: impl Cpu, them: &Self, inputs: &mut Inputs) {
        self.place(inputs, Role::King, self.king);
        self.list_role(cpu, them, Role::Knight, inputs);
        self.list_role(cpu, them, Role::Bishop, inputs);
        self.list_role(cpu, them, Role::Rook, inputs);
        self.list_role(cpu, them, Role::Queen, inputs);
        let outposts = self.attacks[0] - them.attacks[0] - them.ahead(them.attacks[0]);
        self.set_if(inputs, (self.own(Role::Knight) & outposts).any(), OUTPOST);
        self.set_if(inputs, (self.own(Role::Bishop) & outposts).any(), OUTPOST + 1);

        let (ours, all) = (self.own(Role::Bishop), self.board.by_role(Role::Bishop));
        let are_opposite = ours.any() & (all.len() == 2) & ((all & Bitboard::LIGHT).len() == 1);
        self.set_if(inputs, ours.several() | are_opposite, BISHOPS + usize::from(!ours.several()));
        let lead = officers(self.board, self.color) - officers(self.board, them.color);
        let step = 3 + lead.signum() * [0, 1, 1, 2, 3][lead.abs().min(4) as usize];
        self.set(inputs, MATERIAL + self.pawns.len().min(8) * 7 + step as usize);
    }

    #[inline(always)]
    fn list_role(&mut self, cpu: impl Cpu, them: &Self, role: Role, inputs: &mut Inputs) {
        let (board, occupied, ours) = (self.board, self.board.occupied(), self.board.by_color(self.color));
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
            self.place(inputs, role, square);
            self.set(inputs, MOBILITY + (role.index() - 1) * 16 + (reach & useful).len().min(15));
            if role == Role::Rook {
                let is_open = |pawns: Bitboard| (pawns & square.file()).is_empty();
                self.set_if(inputs, is_open(self.pawns), ROOK_FILE + usize::from(is_open(them.pawns)));
            } else if role == Role::Bishop {
                let shade = if square.is_light() { Bitboard::LIGHT } else { !Bitboard::LIGHT };
                self.set(inputs, BISHOP_PAWNS + (self.pawns & shade).len().min(7));
            }
        }
    }

    #[inline(always)]
    fn list_pawns(&self, them: &Self, inputs: &mut Inputs) {
        let pawns = self.pawns;
        for pawn in pawns {
            self.place(inputs, Role::Pawn, pawn);
        }
        let connected = (pawns & pawns.west()).len().min(4) * 6 + (pawns & self.attacks[0]).len().min(5);
        self.set_if(inputs, connected > 0, CONNECTED + connected);
        let (behind, opposed) = (them.ahead(pawns), them.ahead(them.pawns));
        let files = self.ahead(pawns) | pawns | behind;
        let isolated = pawns - files.west() - files.east();
        let weak = ((pawns & behind).len().min(2) * 4 + isolated.len().min(3)) * 3 + (isolated - opposed).len().min(2);
        self.set_if(inputs, weak > 0, WEAK_PAWNS + weak);
        for pawn in pawns - behind - opposed - opposed.west() - opposed.east() {
            self.list_passed_pawn(them, pawn, inputs);
        }
        if them.own(Role::Queen).is_empty() {
            return;
        }
        let own_file = self.ahead(self.king.into()) | self.king;
        for (beside, file) in [(0, own_file), (1, own_file.west()), (1, own_file.east())] {
            let (own, enemy) = (self.gap(pawns & file), self.gap(them.pawns & file));
            self.set_if(inputs, file.any(), SHELTER + (beside * 5 + own) * 5 + enemy);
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
    fn list_passed_pawn(&self, them: &Self, pawn: Square, inputs: &mut Inputs) {
        let (rank, stop) = (self.rank(pawn), pawn.offset(0, self.color.pick(1, -1)).unwrap_or(pawn));
        let way = if self.board.occupied().contains(stop) { 2 } else { usize::from(them.attacked.contains(stop)) };
        let has_neighbour = (self.attacks[0] & (Bitboard::from(pawn) | stop)).any();
        self.set(inputs, PASSED + (rank * 3 + way) * 2 + usize::from(has_neighbour));
        let kings = usize::from(stop.distance(self.king) * 8 + stop.distance(them.king));
        self.set_if(inputs, rank >= 3, PASSED_KINGS + kings * 2 + usize::from(rank >= 5));
        if self.board.by_color(them.color) == them.pawns | them.king {
            let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(self.color));
            let head_start = self.color.pick(0, 1);
            self.set_if(inputs, goal.distance(them.king) > goal.distance(pawn).min(5) + head_start, UNSTOPPABLE);
        }
    }

    #[inline(always)]
    fn list_attacks(&self, cpu: impl Cpu, them: &Self, inputs: &mut Inputs) {
        let (board, occupied) = (self.board, self.board.occupied());
        // Only a pawn troubles a pawn that another defends.
        let mut prey = board.by_color(them.color) - them.king - (them.pawns & (them.attacks[0] - self.attacks[0]));
        let pushes = self.pawns.forward(self.color) - occupied - them.attacks[0] - (them.attacked - self.attacked);
        self.set_if(inputs, (attacks::pawns(self.color, pushes) & (prey - them.pawns)).any(), PUSH_THREAT);
        prey &= self.attacked;
        for victim in prey {
            let mut least = 5;
            for attacker in (0..5).rev() {
                least = if self.attacks[attacker].contains(victim) { attacker } else { least };
            }
            let pair = least * 5 + board.role_at(victim).map_or(0, Role::index);
            self.set(inputs, THREAT + pair * 2 + usize::from(them.attacked.contains(victim)));
        }

        let queen = usize::from(self.own(Role::Queen).any());
        let attack = (queen * 3 + self.king_attackers.clamp(1, 3) - 1) * 12 + self.king_hits.clamp(1, 12) - 1;
        self.set_if(inputs, self.king_attackers > 0, KING_ATTACK + attack);
        let weak = self.attacked & (them.attacks[5] - them.attacked_twice);
        self.set_if(inputs, weak.any(), WEAK_SQUARES + queen * 4 + weak.len().clamp(1, 4) - 1);
        let safe = (!them.attacked | weak & self.attacked_twice) - board.by_color(self.color);
        let (diagonal, straight) = (cpu.bishop_attacks(them.king, occupied), cpu.rook_attacks(them.king, occupied));
        let posts = [attacks::knight(them.king), diagonal, straight, diagonal | straight];
        for (officer, posts) in posts.into_iter().enumerate() {
            self.set_if(inputs, (self.attacks[officer + 1] & posts & safe).any(), CHECK + officer);
        }
    }
}
