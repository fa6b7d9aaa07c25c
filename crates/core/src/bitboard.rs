//! Sets of squares.

use core::{fmt, iter::FusedIterator, ops};

use crate::{Color, File, Rank, Square};

/// A set of squares, one bit each, with a1 lowest. The operators are those of sets; `a - b` is the difference.
///
/// ```
/// use rookroll_core::{Bitboard, File, Rank, Square};
///
/// let cross = Bitboard::from(File::E) | Bitboard::from(Rank::Fourth);
/// assert_eq!((cross - Square::E4).len(), 14);
/// assert_eq!(cross.into_iter().next(), Some(Square::E1));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const FULL: Self = Self(!0);
    /// The light squares.
    pub const LIGHT: Self = Self(0x55aa_55aa_55aa_55aa);
    /// The first and the eighth rank.
    pub const BACK_RANKS: Self = Self(0xff00_0000_0000_00ff);

    /// Whether it holds no square.
    #[must_use]
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds a square.
    #[must_use]
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether it holds two squares or more.
    #[must_use]
    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// How many squares it holds.
    #[must_use]
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds that square.
    #[must_use]
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square as u8 & 1 != 0
    }

    /// The square with the lowest index.
    #[must_use]
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.any() { Some(self.first_or_a1()) } else { None }
    }

    /// The square with the highest index.
    #[must_use]
    #[inline(always)]
    pub const fn last(self) -> Option<Square> {
        if self.any() { Some(Square::wrapping(self.0.ilog2())) } else { None }
    }

    /// The square, if it holds exactly one.
    #[must_use]
    #[inline(always)]
    pub const fn single(self) -> Option<Square> {
        if self.several() { None } else { self.first() }
    }

    /// Every square moved one rank the way that side's pawns go.
    #[must_use]
    #[inline(always)]
    pub const fn forward(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    /// Every square moved one file towards the a-file.
    #[must_use]
    #[inline(always)]
    pub const fn west(self) -> Self {
        Self((self.0 & !A_FILE) >> 1)
    }

    /// Every square moved one file towards the h-file.
    #[must_use]
    #[inline(always)]
    pub const fn east(self) -> Self {
        Self((self.0 << 1) & !A_FILE)
    }

    /// For a set known to hold a square, such as a king's: no branch for the empty case.
    #[inline(always)]
    pub(crate) const fn first_or_a1(self) -> Square {
        Square::wrapping(self.0.trailing_zeros())
    }
}

pub(crate) const A_FILE: u64 = 0x0101_0101_0101_0101;

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Self {
        Self(1 << square as u8)
    }
}

impl From<Option<Square>> for Bitboard {
    #[inline(always)]
    fn from(square: Option<Square>) -> Self {
        square.map_or(Self::EMPTY, Self::from)
    }
}

impl From<File> for Bitboard {
    #[inline(always)]
    fn from(file: File) -> Self {
        Self(A_FILE << file as u8)
    }
}

impl From<Rank> for Bitboard {
    #[inline(always)]
    fn from(rank: Rank) -> Self {
        Self(0xff << (8 * rank as u8))
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $value:expr) => {
        impl<T: Into<Bitboard>> ops::$trait<T> for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let $a = self.0;
                let $b = other.into().0;
                Self($value)
            }
        }

        impl<T: Into<Bitboard>> ops::$assign_trait<T> for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: T) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl ops::Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square)
    }
}

impl Extend<Square> for Bitboard {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        *self |= Self::from_iter(squares);
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

macro_rules! as_number {
    ($($style:ident)+) => {$(
        impl fmt::$style for Bitboard {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::$style::fmt(&self.0, f)
            }
        }
    )+};
}

as_number!(Binary Octal LowerHex UpperHex);

/// The squares of a [`Bitboard`], from a1 to h8.
#[derive(Clone, Debug)]
#[must_use]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl DoubleEndedIterator for Squares {
    #[inline]
    fn next_back(&mut self) -> Option<Square> {
        self.0.last().inspect(|&square| self.0 -= square)
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}
