//! A board small enough for a CPU's registers, which plays usual moves without branching on them.

use std::hint::select_unpredictable;

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Board, CastlingSide, Chess, Color, File, Position, Rank, Role, Setup, Square, attacks};

use super::geometry::{APPROACHES, REACH, between};
use super::lanes::Lanes;
use super::prefix::Prefix;

#[derive(Clone, Copy)]
pub(super) struct Slim<C> {
    cpu: C,
    /// Diagonal sliders, straight sliders, knights and pawns, of both sides.
    sets: Lanes<C>,
    sides: [Side; 2],
    /// Every square that a piece has left or entered, which settles the rights to castle.
    touched: u64,
    pub(super) clock: u32,
}

/// The mixed widths keep the compiler from packing both sides into a vector register, which is slower.
#[derive(Clone, Copy)]
#[repr(C)]
struct Side {
    pieces: u64,
    king: u32,
}

/// The four sets and then one side's king, as they were after that side's last move. To find its next piece here, the
/// side need not wait for the other's move.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Roster([u64; 8]);

impl<C: Cpu> Slim<C> {
    #[inline(always)]
    pub(super) fn new(cpu: C, position: &Chess) -> Self {
        let board = position.board();
        let (knights, pawns) = (board.by_role(Role::Knight), board.by_role(Role::Pawn));
        let side = |color| Side { pieces: board.by_color(color).0, king: position.king(color).index() as u32 };
        Self {
            cpu,
            sets: Lanes::new(cpu, [board.diagonal_sliders().0, board.straight_sliders().0, knights.0, pawns.0]),
            sides: [side(Color::White), side(Color::Black)],
            touched: !(position.castling_rooks() | Square::E1 | Square::E8).0,
            clock: position.halfmove_clock(),
        }
    }

    #[inline(always)]
    pub(super) fn roster(&self, us: Color) -> Roster {
        let [diagonal, straight, knights, pawns] = self.sets.1;
        Roster([diagonal, straight, knights, pawns, 1 << self.sides[us.index()].king, 0, 0, 0])
    }

    /// The same position in full. `earlier` is what was occupied before the last move.
    pub(super) fn to_chess(self, turn: Color, earlier: u64) -> Option<Chess> {
        let ([diagonal, straight, knights, pawns], kings) =
            (self.sets.1, 1 << self.sides[0].king | 1 << self.sides[1].king);
        let by_role = [pawns, knights, diagonal & !straight, straight & !diagonal, diagonal & straight, kings];
        let mut setup = Setup::EMPTY;
        setup.board = Board::from_sets(by_role.map(Bitboard), self.sides.map(|side| Bitboard(side.pieces)))?;
        (setup.turn, setup.halfmove_clock) = (turn, self.clock);
        for color in Color::ALL {
            if !Bitboard(self.touched).contains(Square::E1.relative_to(color)) {
                let rooks = Bitboard(Setup::START.castling_rooks.0 & !self.touched);
                setup.castling_rooks |= rooks & Rank::First.relative_to(color);
            }
        }
        let (left, entered) = (Bitboard(earlier & !self.occupied()), Bitboard(pawns & !earlier));
        setup.en_passant = (left.forward(!turn) & entered.forward(turn)).first();
        Chess::from_setup(&setup).ok()
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> u64 {
        self.sides[0].pieces | self.sides[1].pieces
    }

    /// Whether there is no pawn, rook or queen, so that the material may be too little.
    #[inline(always)]
    pub(super) fn is_thin(&self) -> bool {
        !self.sets.and(Lanes::new(self.cpu, [0, !0, 0, !0])).any()
    }

    /// Whether a piece of `by`, other than its king, attacks a square.
    #[inline(always)]
    fn is_attacked(&self, target: u32, by: Color, occupied: u64) -> bool {
        let (cpu, approaches) = (self.cpu, &APPROACHES[by.index()][target as usize & 63]);
        let (occupied, theirs) =
            (Lanes::splat(cpu, occupied), self.sets.and(Lanes::splat(cpu, self.sides[by.index()].pieces)));
        let (up, down, sliders) =
            (Lanes::new(cpu, approaches.rays[0]), Lanes::new(cpu, approaches.rays[1]), theirs.double_first_two());
        // Upwards the nearest piece is the lowest bit. Downwards it is the highest, which decides a comparison.
        let above = up.and(occupied);
        let from_above = Lanes::splat(cpu, 0).minus(above).and(above).and(sliders);
        let from_below = down.and(sliders).greater(down.and(occupied.xor(sliders)));
        from_above.or(from_below).or(theirs.and(Lanes::new(cpu, approaches.leaps))).any()
    }

    #[inline(always)]
    fn is_unsafe(&self, target: u32, by: Color, occupied: u64) -> bool {
        let ring = APPROACHES[by.index()][target as usize & 63].ring;
        ring >> (self.sides[by.index()].king & 63) & 1 != 0 || self.is_attacked(target, by, occupied)
    }

    /// Whether the king can step somewhere, which rules out mate and stalemate.
    #[inline(always)]
    pub(super) fn king_can_move(&self, us: Color) -> bool {
        let king = self.sides[us.index()].king;
        let ring = APPROACHES[0][king as usize & 63].ring;
        for to in Bitboard(ring & !self.sides[us.index()].pieces) {
            if !self.is_unsafe(to.index() as u32, !us, self.occupied() ^ 1 << king) {
                return true;
            }
        }
        false
    }

    /// Plays a move if just one piece has a way to `to` and the `x` is right. It may leave the king in check.
    #[inline(always)]
    pub(super) fn shift(&mut self, us: Color, roster: &mut Roster, prefix: &Prefix, to: u32) -> bool {
        let (ours, theirs, target) =
            (self.sides[us.index()].pieces, self.sides[(!us).index()].pieces, 1_u64 << (to & 63));
        let set = |index: u8| roster.0[usize::from(index & 7)];
        let of_role = set(prefix.set) & (set(prefix.neighbour) ^ i64::from(prefix.not_queen) as u64);
        let pieces =
            of_role & prefix.origins & REACH[us.index()][to as usize & 63][usize::from(prefix.reach & 7)] & ours;
        // Two rooks often share a line with the target, and only the blockers tell which is meant.
        let (first, rest) = (pieces & pieces.wrapping_neg(), pieces & pieces.wrapping_sub(1));
        let blockers = (ours | theirs).rotate_right(to);
        let is_free = |pieces: u64| between(to, pieces.trailing_zeros()) & blockers == 0;
        let origin = select_unpredictable(is_free(pieces), first, 0) | select_unpredictable(is_free(rest), rest, 0);
        let doubts = (origin & origin.wrapping_sub(1)) | (rest & rest.wrapping_sub(1));
        if origin == 0 || doubts | (target & (ours | (theirs ^ i64::from(prefix.captures) as u64))) != 0 {
            return false;
        }
        let (cpu, both) = (self.cpu, origin | target);
        let arriving = Lanes::new(cpu, prefix.sets).and(Lanes::splat(cpu, target));
        self.sets = self.sets.and(Lanes::splat(cpu, !both)).or(arriving);
        (self.sides[us.index()].pieces, self.sides[(!us).index()].pieces) = (ours ^ both, theirs & !target);
        self.sides[us.index()].king = select_unpredictable(prefix.is_king, to, self.sides[us.index()].king);
        self.touched |= both;
        self.clock = (self.clock + 1) & prefix.reversible;
        roster.0[..4].copy_from_slice(&self.sets.1);
        roster.0[4] = 1 << self.sides[us.index()].king;
        true
    }

    /// Whether the move just made by `us` was legal, and gives check exactly if it says so.
    #[inline(always)]
    pub(super) fn is_as_told(&self, us: Color, checks: bool) -> bool {
        !self.is_unsafe(self.sides[us.index()].king, !us, self.occupied())
            && self.is_attacked(self.sides[(!us).index()].king, us, self.occupied()) == checks
    }

    /// Castles if that is legal but perhaps for an attack on the king's target.
    #[inline(always)]
    pub(super) fn castle(&mut self, us: Color, side: CastlingSide) -> bool {
        let home = Rank::First.relative_to(us);
        let corner = if side == CastlingSide::Kingside { File::H } else { File::A };
        let (king, rook, (king_to, rook_to)) =
            (Square::new(File::E, home), Square::new(corner, home), side.targets(home));
        let (occupied, way) = (self.occupied(), attacks::between(king, rook).0);
        let bit = |square: Square| 1_u64 << square.index();
        let (king, rook, king_to, rook_to) = (bit(king), bit(rook), bit(king_to), bit(rook_to));
        if self.touched & (king | rook) | way & occupied != 0
            || self.is_unsafe(king.trailing_zeros(), !us, occupied)
            || self.is_unsafe(rook_to.trailing_zeros(), !us, occupied)
        {
            return false;
        }
        self.sets = self.sets.xor(Lanes::new(self.cpu, [0, !0, 0, 0]).and(Lanes::splat(self.cpu, rook | rook_to)));
        self.sides[us.index()].pieces ^= king | rook | king_to | rook_to;
        self.sides[us.index()].king = king_to.trailing_zeros();
        self.touched |= king | rook;
        self.clock += 1;
        true
    }
}
