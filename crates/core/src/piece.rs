//! Colours, roles and pieces.

use core::{fmt, ops::Not};

/// One of the two sides. `!color` is the other.
///
/// ```
/// use rookroll_core::Color;
///
/// assert_eq!((!Color::White).pick("1-0", "0-1"), "0-1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[repr(u8)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

impl Color {
    /// Both sides, in order of [`index`](Self::index).
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White and 1 for Black.
    #[must_use]
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The first value for White, the second for Black.
    #[must_use]
    #[inline(always)]
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("White", "Black"))
    }
}

/// A kind of piece. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[repr(u8)]
pub enum Role {
    /// A pawn.
    Pawn,
    /// A knight.
    Knight,
    /// A bishop.
    Bishop,
    /// A rook.
    Rook,
    /// A queen.
    Queen,
    /// A king.
    King,
}

impl Role {
    /// All roles, in order of [`index`](Self::index).
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// What a pawn may become, strongest first.
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// From 0 for a pawn to 5 for a king.
    #[must_use]
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The role of an English piece letter, in either case.
    #[must_use]
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            'P' => Self::Pawn,
            'N' => Self::Knight,
            'B' => Self::Bishop,
            'R' => Self::Rook,
            'Q' => Self::Queen,
            'K' => Self::King,
            _ => return None,
        })
    }

    /// Its English letter, in upper case.
    #[must_use]
    #[inline]
    pub const fn to_char(self) -> char {
        b"PNBRQK"[self as usize] as char
    }

    /// Its English name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }

    /// The piece of this role and that colour.
    #[must_use]
    #[inline(always)]
    pub const fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }

    // A match would compile to a jump, which is mispredicted far more often than this load misses.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u16) -> Self {
        use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
        const ROLES: &[Role; 8] = &[Pawn, Knight, Bishop, Rook, Queen, King, King, King];
        ROLES[bits as usize & 7]
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A role with a colour. It displays in words, as "white knight".
///
/// ```
/// use rookroll_core::{Color, Piece, Role};
///
/// assert_eq!(Piece::from_char('n'), Some(Role::Knight.of(Color::Black)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub role: Role,
}

impl Piece {
    /// The piece of a FEN letter: upper case for White, lower case for Black.
    #[must_use]
    #[inline]
    pub const fn from_char(letter: char) -> Option<Self> {
        match Role::from_char(letter) {
            Some(role) => Some(role.of(if letter.is_ascii_uppercase() { Color::White } else { Color::Black })),
            None => None,
        }
    }

    /// Its FEN letter.
    #[must_use]
    #[inline]
    pub const fn to_char(self) -> char {
        match self.color {
            Color::White => self.role.to_char(),
            Color::Black => self.role.to_char().to_ascii_lowercase(),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color.pick("white", "black"), self.role)
    }
}
