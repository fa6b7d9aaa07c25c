//! What a move generator feeds, and the parts of it that both games share.
//!
//! A generator hands over whole sets of moves, so a [`Sink`] that only counts them never looks at a single one.
//!
//! ```
//! use rookroll_core::movegen::Count;
//! use rookroll_core::{Bitboard, Chess, cpu::Portable};
//!
//! let mut count = Count::default();
//! Chess::new().generate(Portable, Bitboard::FULL, &mut count);
//! assert_eq!(count.0, 20);
//! ```

use crate::{Bitboard, Color, Move, MoveList, Rank, Role, Square, State, attacks, castling};

/// Receives moves in sets, any of which may be empty. Only [`one`](Self::one) is required, now and in later releases.
pub trait Sink {
    /// One move.
    fn one(&mut self, mv: Move);

    /// The moves of one piece.
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::new(role, from, to));
        }
    }

    /// Pawn moves that do not promote. Each target's index is `step` above its origin's.
    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.one(Move::new(Role::Pawn, origin(to, step), to));
        }
    }

    /// Promotions to one role, with `step` as in [`pawns`](Self::pawns).
    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard, becomes: Role) {
        for to in targets {
            self.one(Move::new_promotion(origin(to, step), to, becomes));
        }
    }

    /// Whether the generator may stop early. It asks now and then, not after every move.
    #[inline(always)]
    fn is_done(&self) -> bool {
        false
    }
}

#[inline(always)]
pub(crate) fn origin(to: Square, step: i8) -> Square {
    Square::wrapping((to as i32 - i32::from(step)) as u32)
}

impl Sink for MoveList {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }

    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        self.push_each(targets, |to| Move::new(role, from, to));
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        self.push_each(targets, |to| Move::new(Role::Pawn, origin(to, step), to));
    }
}

/// Counts the moves. With `FIRST`, it lets the generator stop once there is one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally<const FIRST: bool>(pub usize);

/// Counts all the moves.
pub type Count = Tally<false>;

/// Finds out whether there is a move: its count is not zero if so.
pub type Any = Tally<true>;

impl<const FIRST: bool> Sink for Tally<FIRST> {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += if FIRST { usize::from(targets.any()) } else { targets.len() };
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.piece(Role::Pawn, Square::A1, targets);
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard, _: Role) {
        self.pawns(step, targets);
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        FIRST && self.0 != 0
    }
}

/// Where a side's pawns can go, for the whole board at once, en passant aside.
#[derive(Clone, Copy, Debug)]
pub struct PawnMoves {
    color: Color,
    single: Bitboard,
    double: Bitboard,
    pub(crate) west: Bitboard,
    pub(crate) east: Bitboard,
}

impl PawnMoves {
    /// The pushes onto `empty` squares and the captures of `prey`.
    #[must_use]
    #[inline(always)]
    pub fn new(color: Color, pawns: Bitboard, empty: Bitboard, prey: Bitboard) -> Self {
        let ahead = pawns.forward(color);
        let single = ahead & empty;
        let double = (single & Rank::Third.relative_to(color)).forward(color) & empty;
        Self { color, single, double, west: ahead.west() & prey, east: ahead.east() & prey }
    }

    /// Feeds the moves that do not promote.
    #[inline(always)]
    pub fn feed_plain(&self, sink: &mut impl Sink) {
        let mut plain = *self;
        plain.keep(!Bitboard::BACK_RANKS);
        plain.feed_as_plain(sink);
    }

    /// Drops the moves to other squares.
    #[inline(always)]
    pub(crate) fn keep(&mut self, targets: Bitboard) {
        self.single &= targets;
        self.double &= targets;
        self.west &= targets;
        self.east &= targets;
    }

    /// For moves of which none promotes.
    #[inline(always)]
    pub(crate) fn feed_as_plain(&self, sink: &mut impl Sink) {
        let up = self.color.pick(8, -8);
        sink.pawns(up - 1, self.west);
        sink.pawns(up + 1, self.east);
        sink.pawns(up, self.single);
        sink.pawns(2 * up, self.double);
    }

    /// Feeds the promotions to these roles.
    #[inline(always)]
    pub fn feed_promotions(&self, roles: &[Role], sink: &mut impl Sink) {
        let up = self.color.pick(8, -8);
        let last = Bitboard::BACK_RANKS;
        if ((self.west | self.east | self.single) & last).any() {
            for &role in roles {
                sink.promotions(up - 1, self.west & last, role);
                sink.promotions(up + 1, self.east & last, role);
                sink.promotions(up, self.single & last, role);
            }
        }
    }
}

impl State {
    /// The pawns that stand ready to capture en passant, whether or not that exposes their king.
    #[must_use]
    #[inline(always)]
    pub fn en_passant_capturers(&self) -> Bitboard {
        let Some(target) = self.en_passant() else { return Bitboard::EMPTY };
        attacks::pawn(!self.turn(), target) & self.board().pieces(self.turn(), Role::Pawn)
    }

    /// The rooks of the side to move that have the right to castle and a clear way, whatever is attacked.
    #[must_use]
    #[inline(always)]
    pub fn unobstructed_castling_rooks(&self) -> Bitboard {
        let board = self.board();
        let king = board.pieces(self.turn(), Role::King).first_or_a1();
        let mut rooks = Bitboard::EMPTY;
        for rook in self.castling_rooks() & board.by_color(self.turn()) {
            if (castling::clearance(king, rook) & board.occupied()).is_empty() {
                rooks |= rook;
            }
        }
        rooks
    }
}
