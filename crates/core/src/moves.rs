//! A move in 16 bits.

use core::fmt;

use crate::{CastlingSide, Role, Square};

/// A move, as a position generated or resolved it.
///
/// It knows the piece that moves, so it only means something in such a position. Castling is stored as the king taking
/// its own rook. To store or send a move, use [`Position::uci`](crate::Position::uci).
///
/// ```
/// use rookroll_core::{Chess, Position, Role, Square};
///
/// let mv = Chess::new().parse_uci("g1f3")?;
/// assert_eq!((mv.role(), mv.from(), mv.to()), (Role::Knight, Square::G1, Square::F3));
/// # Ok::<(), rookroll_core::IllegalMove>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u16);

// The low six bits are the target and the next six the origin. The top four are the kind: the role that moves, or
// one of these.
const CASTLE: u16 = 6;
const EN_PASSANT: u16 = 7;
/// Plus the role that the pawn becomes.
const PROMOTION: u16 = 8;

impl Move {
    /// A turn without a move: a pass in Dice Chess, or a null move in analysis. Both its squares are a1.
    pub const PASS: Self = Self(0);

    #[inline(always)]
    const fn pack(kind: u16, from: Square, to: Square) -> Self {
        Self(kind << 12 | (from as u16) << 6 | to as u16)
    }

    /// A plain move or capture.
    #[must_use]
    #[inline(always)]
    pub const fn new(role: Role, from: Square, to: Square) -> Self {
        Self::pack(role as u16, from, to)
    }

    /// A pawn's push or capture onto the last rank.
    #[must_use]
    #[inline(always)]
    pub const fn new_promotion(from: Square, to: Square, becomes: Role) -> Self {
        Self::pack(PROMOTION + becomes as u16, from, to)
    }

    /// A capture en passant. `to` is where the capturing pawn lands.
    #[must_use]
    #[inline(always)]
    pub const fn new_en_passant(from: Square, to: Square) -> Self {
        Self::pack(EN_PASSANT, from, to)
    }

    /// Castling with the king and the rook that stand on these squares.
    #[must_use]
    #[inline(always)]
    pub const fn new_castle(king: Square, rook: Square) -> Self {
        Self::pack(CASTLE, king, rook)
    }

    /// The square that the piece leaves; in castling, the king's.
    #[must_use]
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::wrapping(self.0 as u32 >> 6)
    }

    /// The square that the piece moves to; in castling, the square of the rook.
    #[must_use]
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::wrapping(self.0 as u32)
    }

    /// Where the piece stands afterwards. It differs from [`to`](Self::to) only in castling.
    #[must_use]
    #[inline(always)]
    pub const fn destination(self) -> Square {
        match self.castling_side() {
            Some(side) => side.targets(self.from().rank()).0,
            None => self.to(),
        }
    }

    /// The role that moves: a king in castling, and a pawn in a promotion or a pass.
    #[must_use]
    #[inline(always)]
    pub const fn role(self) -> Role {
        Role::from_bits(if self.0 >> 12 > CASTLE { 0 } else { self.0 >> 12 })
    }

    /// What the pawn becomes, if this is a promotion.
    #[must_use]
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        if self.0 >> 12 >= PROMOTION { Some(Role::from_bits(self.0 >> 12)) } else { None }
    }

    /// The wing, if this is castling.
    #[must_use]
    #[inline(always)]
    pub const fn castling_side(self) -> Option<CastlingSide> {
        if self.is_castle() { Some(CastlingSide::of(self.from(), self.to())) } else { None }
    }

    /// Whether this is castling.
    #[must_use]
    #[inline(always)]
    pub const fn is_castle(self) -> bool {
        self.0 >> 12 == CASTLE
    }

    /// Whether this is a capture en passant.
    #[must_use]
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.0 >> 12 == EN_PASSANT
    }

    /// Whether this is [`Move::PASS`].
    #[must_use]
    #[inline(always)]
    pub const fn is_pass(self) -> bool {
        self.0 == 0
    }

    /// Whether one piece moves, stays what it is, and takes nothing but what stands on its target.
    #[inline(always)]
    pub(crate) const fn is_plain(self) -> bool {
        self.0.wrapping_sub(1) < (CASTLE << 12) - 1
    }

    /// The move as a number, for a hash table. The encoding may change between releases.
    #[must_use]
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The reverse of [`to_bits`](Self::to_bits). Any number gives a move, which a position can then check.
    #[must_use]
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.castling_side(), self.promotion()) {
            _ if self.is_pass() => f.write_str("Move(pass)"),
            (Some(side), _) => write!(f, "Move(castle {side} {} {})", self.from(), self.to()),
            (_, Some(role)) => write!(f, "Move(pawn {} {} becomes {role})", self.from(), self.to()),
            _ if self.is_en_passant() => write!(f, "Move(pawn {} {} en passant)", self.from(), self.to()),
            _ => write!(f, "Move({} {} {})", self.role(), self.from(), self.to()),
        }
    }
}
