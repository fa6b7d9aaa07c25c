//! Files, ranks and squares.

use core::{fmt, str::FromStr};

use crate::Color;
use crate::coordinate::coordinate;

coordinate! {
    /// A column of the board, from White's left.
    File, 8: A B C D E F G H
}

coordinate! {
    /// A row of the board, from White's side.
    Rank, 8: First Second Third Fourth Fifth Sixth Seventh Eighth
}

coordinate! {
    /// A square. The indexes run from a1 = 0 along the ranks to h8 = 63.
    ///
    /// ```
    /// use rookroll_core::{File, Rank, Square};
    ///
    /// let square: Square = "e4".parse()?;
    /// assert_eq!(square, Square::new(File::E, Rank::Fourth));
    /// assert_eq!(square.offset(1, 2), Some(Square::F6));
    /// # Ok::<(), rookroll_core::ParseSquareError>(())
    /// ```
    Square, 64:
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl File {
    /// The file of a letter from `a` to `h`.
    #[must_use]
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        Self::from_index((letter as usize).wrapping_sub('a' as usize))
    }

    /// Its letter, in lower case.
    #[must_use]
    #[inline]
    pub const fn to_char(self) -> char {
        (b'a' + self as u8) as char
    }
}

impl Rank {
    /// The rank of a digit from `1` to `8`.
    #[must_use]
    #[inline]
    pub const fn from_char(digit: char) -> Option<Self> {
        Self::from_index((digit as usize).wrapping_sub('1' as usize))
    }

    /// Its digit.
    #[must_use]
    #[inline]
    pub const fn to_char(self) -> char {
        (b'1' + self as u8) as char
    }

    /// The rank as counted from that side: Black's first rank is the eighth.
    #[must_use]
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self::wrapping(self as u32 ^ (7 * color as u32))
    }
}

impl Square {
    /// The square where a file and a rank meet.
    #[must_use]
    #[inline(always)]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self::wrapping(rank as u32 * 8 + file as u32)
    }

    /// Its file.
    #[must_use]
    #[inline(always)]
    pub const fn file(self) -> File {
        File::wrapping(self as u32)
    }

    /// Its rank.
    #[must_use]
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        Rank::wrapping(self as u32 / 8)
    }

    /// The square as seen from that side: mirrored between the first and the eighth rank for Black.
    #[must_use]
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self::wrapping(self as u32 ^ (56 * color as u32))
    }

    /// The square so many files to the right and ranks up, if that is on the board.
    #[must_use]
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        let file = self.file() as i32 + files as i32;
        let rank = self.rank() as i32 + ranks as i32;
        if (file | rank) & !7 == 0 { Some(Self::wrapping((rank * 8 + file) as u32)) } else { None }
    }

    /// Whether it is a light square, as h1 is.
    #[must_use]
    #[inline]
    pub const fn is_light(self) -> bool {
        (self.file() as u8 + self.rank() as u8) % 2 == 1
    }

    /// How many king moves it takes to reach `other`.
    #[must_use]
    #[inline]
    pub const fn distance(self, other: Self) -> u8 {
        let files = (self.file() as u8).abs_diff(other.file() as u8);
        let ranks = (self.rank() as u8).abs_diff(other.rank() as u8);
        if files > ranks { files } else { ranks }
    }

    /// Swaps an en passant square with the square of the pawn that passed it.
    #[inline(always)]
    pub(crate) const fn en_passant_twin(self) -> Self {
        Self::wrapping(self as u32 ^ 8)
    }

    #[inline]
    pub(crate) fn from_ascii(file: u8, rank: u8) -> Option<Self> {
        Some(Self::new(File::from_char(file.into())?, Rank::from_char(rank.into())?))
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().fmt(f)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().fmt(f)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [self.file().to_char() as u8, self.rank().to_char() as u8];
        f.pad(core::str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [file, rank] => Self::from_ascii(file, rank).ok_or(ParseSquareError),
            _ => Err(ParseSquareError),
        }
    }
}

/// The text is not the name of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseSquareError;

impl fmt::Display for ParseSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a square is a letter from a to h and a digit from 1 to 8")
    }
}

impl core::error::Error for ParseSquareError {}
