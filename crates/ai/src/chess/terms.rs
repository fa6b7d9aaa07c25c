//! What the evaluation counts. Each term has a weight for the middlegame and one for the ending.

use std::ops::Range;

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Board, Color, Rank, Role, Square, attacks};

/// Declares runs of terms, one after another.
macro_rules! terms {
    ($start:expr; $(#[$doc:meta])* $name:ident: $length:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Range<usize> = $start..$start + $length;
        terms!($name.end; $($rest)*);
    };
    ($start:expr;) => {
        /// How many terms there are.
        pub const COUNT: usize = $start;
    };
}

terms! { 0;
    /// A piece, by role.
    MATERIAL: 6,
    /// A piece by role and square, with the board mirrored so that its king is on the kingside.
    SQUARE: 6 * 64,
    /// A knight, bishop, rook or queen by the squares that it reaches and no enemy pawn attacks.
    MOBILITY: 4 * 16,
    /// A passed pawn by rank, and by whether its next square is free, attacked or taken.
    PASSED: 8 * 3,
    /// A passed pawn by rank, times the distance of its own king and of the enemy's.
    PASSED_KINGS: 8 * 2,
    /// A passed pawn that the enemy's king cannot catch, with no other pieces about.
    UNSTOPPABLE: 1,
    /// A pawn by rank, beside another and defended by one.
    CONNECTED: 8 * 2,
    /// A pawn that is doubled, isolated, or isolated on an open file.
    WEAK_PAWN: 3,
    /// The nearest pawn ahead of the king by whose it is, its file (the king's or the next) and its distance.
    SHELTER: 2 * 2 * 8,
    /// Attacks next to the enemy king by role, and by how many pieces attack there.
    KING_ATTACK: 4 * 4,
    /// Squares next to the enemy king that are attacked and have no other defender, with and without a queen.
    WEAK_SQUARES: 2 * 6,
    /// A check that a role could give, safely or not.
    CHECK: 4 * 2,
    /// An attack by attacker and victim, on a victim that is defended or not, for the side to move or the other.
    THREAT: 6 * 5 * 2 * 2,
    /// A piece that a safe pawn push would attack.
    PUSH_THREAT: 1,
    /// A rook on a half-open file and on an open one.
    ROOK_FILE: 2,
    /// A knight or bishop that a pawn defends and no enemy pawn can ever attack.
    OUTPOST: 2,
    /// Two bishops.
    BISHOP_PAIR: 1,
    /// An own pawn on a bishop's colour.
    BISHOP_PAWNS: 1,
    /// A knight, bishop, rook or queen for each own pawn.
    WITH_PAWNS: 4,
    /// A knight, bishop, rook or queen times its distance from its own king and from the enemy's.
    KING_DISTANCE: 4 * 2,
    /// Being the side to move.
    TEMPO: 1,
}

/// Takes the terms of a position.
pub trait Tally {
    /// The term holds `count` times more for White than for Black.
    fn add(&mut self, term: usize, count: i32);
}

/// Counts every term.
#[inline(always)]
pub fn count(cpu: impl Cpu, board: &Board, turn: Color, tally: &mut impl Tally) {
    let (mut white, mut black) = (Side::new(board, Color::White), Side::new(board, Color::Black));
    white.count_pieces(cpu, &black, tally);
    black.count_pieces(cpu, &white, tally);
    white.count_pawns(&black, tally);
    black.count_pawns(&white, tally);
    white.count_attacks(cpu, &black, turn, tally);
    black.count_attacks(cpu, &white, turn, tally);
    tally.add(TEMPO.start, turn.pick(1, -1));
}

/// One side's pieces and what they attack.
struct Side<'a> {
    board: &'a Board,
    color: Color,
    king: Square,
    pawns: Bitboard,
    /// By role. Only the pawns' and the king's are known before the pieces are counted.
    attacks: [Bitboard; 6],
    attacked: Bitboard,
    attacked_twice: Bitboard,
    /// By role, the attacks next to the enemy king, and how many pieces make them.
    king_hits: [i32; 6],
    king_attackers: usize,
}

impl<'a> Side<'a> {
    #[inline(always)]
    fn new(board: &'a Board, color: Color) -> Self {
        let (king, pawns) = (board.king(color).unwrap_or(Square::A1), board.pieces(color, Role::Pawn));
        let (by_pawns, by_king, none) = (attacks::pawns(color, pawns), attacks::king(king), Bitboard::EMPTY);
        let attacks = [by_pawns, none, none, none, none, by_king];
        let (attacked, attacked_twice) = (by_pawns | by_king, by_pawns & by_king);
        Self { board, color, king, pawns, attacks, attacked, attacked_twice, king_hits: [0; 6], king_attackers: 0 }
    }

    #[inline(always)]
    fn add(&self, tally: &mut impl Tally, run: Range<usize>, index: usize, count: i32) {
        tally.add(run.start + index, self.color.pick(count, -count));
    }

    #[inline(always)]
    fn add_squares(&self, tally: &mut impl Tally, run: Range<usize>, index: usize, squares: Bitboard) {
        self.add(tally, run, index, squares.len() as i32);
    }

    #[inline(always)]
    fn place(&self, tally: &mut impl Tally, role: Role, square: Square) {
        let mirror = if self.king.file().index() < 4 { 7 } else { 0 };
        self.add(tally, SQUARE, role.index() * 64 + (square.relative_to(self.color).index() ^ mirror), 1);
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
    fn count_pieces(&mut self, cpu: impl Cpu, them: &Self, tally: &mut impl Tally) {
        self.place(tally, Role::King, self.king);
        self.count_role(cpu, them, Role::Knight, tally);
        self.count_role(cpu, them, Role::Bishop, tally);
        self.count_role(cpu, them, Role::Rook, tally);
        self.count_role(cpu, them, Role::Queen, tally);
        let pieces = |role: Role| self.board.pieces(self.color, role);
        let outposts = self.attacks[0] - them.attacks[0] - them.ahead(them.attacks[0]);
        self.add_squares(tally, OUTPOST, 0, pieces(Role::Knight) & outposts);
        self.add_squares(tally, OUTPOST, 1, pieces(Role::Bishop) & outposts);
        self.add(tally, BISHOP_PAIR, 0, i32::from(pieces(Role::Bishop).several()));
    }

    #[inline(always)]
    fn count_role(&mut self, cpu: impl Cpu, them: &Self, role: Role, tally: &mut impl Tally) {
        let (board, officer) = (self.board, role.index() - 1);
        let (pieces, occupied, ours) = (board.pieces(self.color, role), board.occupied(), board.by_color(self.color));
        let useful = !(them.attacks[0] | self.king | self.pawns & occupied.forward(!self.color));
        let king_zone = them.attacks[5] | them.attacks[5].forward(them.color);
        self.add_squares(tally, MATERIAL, role.index(), pieces);
        self.add(tally, WITH_PAWNS, officer, (pieces.len() * self.pawns.len()) as i32);
        for square in pieces {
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
            self.king_hits[role.index()] += (reach & king_zone).len() as i32;
            self.king_attackers += usize::from((reach & king_zone).any());
            self.place(tally, role, square);
            self.add(tally, MOBILITY, officer * 16 + (reach & useful).len().min(15), 1);
            self.add(tally, KING_DISTANCE, officer * 2, square.distance(self.king).into());
            self.add(tally, KING_DISTANCE, officer * 2 + 1, square.distance(them.king).into());
            if role == Role::Rook && (self.pawns & square.file()).is_empty() {
                self.add(tally, ROOK_FILE, usize::from((them.pawns & square.file()).is_empty()), 1);
            } else if role == Role::Bishop {
                let shade = if square.is_light() { Bitboard::LIGHT } else { !Bitboard::LIGHT };
                self.add_squares(tally, BISHOP_PAWNS, 0, self.pawns & shade);
            }
        }
    }

    #[inline(always)]
    fn count_pawns(&self, them: &Self, tally: &mut impl Tally) {
        let pawns = self.pawns;
        self.add_squares(tally, MATERIAL, 0, pawns);
        for pawn in pawns {
            self.place(tally, Role::Pawn, pawn);
        }
        for pawn in pawns & pawns.west() {
            self.add(tally, CONNECTED, self.rank(pawn) * 2, 1);
        }
        for pawn in pawns & self.attacks[0] {
            self.add(tally, CONNECTED, self.rank(pawn) * 2 + 1, 1);
        }
        let (behind, opposed) = (them.ahead(pawns), them.ahead(them.pawns));
        let files = self.ahead(pawns) | pawns | behind;
        let isolated = pawns - files.west() - files.east();
        self.add_squares(tally, WEAK_PAWN, 0, pawns & behind);
        self.add_squares(tally, WEAK_PAWN, 1, isolated);
        self.add_squares(tally, WEAK_PAWN, 2, isolated - opposed);
        for pawn in pawns - behind - opposed - opposed.west() - opposed.east() {
            self.count_passed_pawn(them, pawn, tally);
        }
        let own_file = self.ahead(self.king.into()) | self.king;
        for (beside, file) in [(0, own_file), (1, own_file.west()), (1, own_file.east())] {
            for (whose, pawns) in [(0, pawns), (1, them.pawns)] {
                let nearest = self.color.pick((pawns & file).first(), (pawns & file).last());
                let distance = nearest.map_or(7, |pawn| self.rank(pawn) - self.rank(self.king));
                self.add(tally, SHELTER, (whose * 2 + beside) * 8 + (distance & 7), i32::from(file.any()));
            }
        }
    }

    #[inline(always)]
    fn count_passed_pawn(&self, them: &Self, pawn: Square, tally: &mut impl Tally) {
        let (rank, stop) = (self.rank(pawn), pawn.offset(0, self.color.pick(1, -1)).unwrap_or(pawn));
        let way = if self.board.occupied().contains(stop) { 2 } else { usize::from(them.attacked.contains(stop)) };
        self.add(tally, PASSED, rank * 3 + way, 1);
        self.add(tally, PASSED_KINGS, rank * 2, stop.distance(self.king).into());
        self.add(tally, PASSED_KINGS, rank * 2 + 1, stop.distance(them.king).into());
        if self.board.by_color(them.color) == them.pawns | them.king {
            let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(self.color));
            self.add(tally, UNSTOPPABLE, 0, i32::from(goal.distance(them.king) > goal.distance(pawn).min(5) + 1));
        }
    }

    #[inline(always)]
    fn count_attacks(&self, cpu: impl Cpu, them: &Self, turn: Color, tally: &mut impl Tally) {
        let (board, occupied) = (self.board, self.board.occupied());
        let prey = board.by_color(them.color) - them.king;
        for attacker in 0..6 {
            for victim in self.attacks[attacker] & prey {
                let pair = attacker * 5 + board.role_at(victim).map_or(0, Role::index);
                let case = usize::from(them.attacked.contains(victim)) * 2 + usize::from(turn == self.color);
                self.add(tally, THREAT, pair * 4 + case, 1);
            }
        }
        let pushes = self.pawns.forward(self.color) - occupied - them.attacks[0] - (them.attacked - self.attacked);
        self.add_squares(tally, PUSH_THREAT, 0, attacks::pawns(self.color, pushes) & (prey - them.pawns));

        let weak = self.attacked & (them.attacks[5] - them.attacked_twice);
        let has_queen = board.pieces(self.color, Role::Queen).any();
        self.add(tally, WEAK_SQUARES, usize::from(has_queen) * 6 + weak.len().min(5), 1);
        let safe = !them.attacked | weak & self.attacked_twice;
        let (diagonal, straight) = (cpu.bishop_attacks(them.king, occupied), cpu.rook_attacks(them.king, occupied));
        for (officer, posts) in
            [attacks::knight(them.king), diagonal, straight, diagonal | straight].into_iter().enumerate()
        {
            let checks = (self.attacks[officer + 1] & posts) - board.by_color(self.color);
            self.add_squares(tally, CHECK, officer * 2, checks & safe);
            self.add_squares(tally, CHECK, officer * 2 + 1, checks - safe);
            self.add(
                tally,
                KING_ATTACK,
                officer * 4 + self.king_attackers.clamp(1, 4) - 1,
                self.king_hits[officer + 1],
            );
        }
    }
}
