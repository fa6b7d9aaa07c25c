//! The faces of the die, and sets of them.

use core::{fmt, ops, str::FromStr};

use rookroll_core::{Move, Role};

/// A face of the die, named for the piece that it moves. It displays as its number, and parses from that or its name.
///
/// ```
/// use rookroll_core::Role;
/// use rookroll_dice::Face;
///
/// assert_eq!(Face::from_number(5).map(Face::role), Some(Role::Queen));
/// assert_eq!("knight".parse(), Ok(Face::Knight));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(into = "u8", try_from = "u8"))]
pub enum Face {
    /// 1.
    Pawn,
    /// 2.
    Knight,
    /// 3.
    Bishop,
    /// 4.
    Rook,
    /// 5.
    Queen,
    /// 6.
    King,
}

impl Face {
    /// The faces from 1 to 6.
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// The face with this number, from 1 to 6.
    #[must_use]
    #[inline]
    pub const fn from_number(number: u8) -> Option<Self> {
        if matches!(number, 1..=6) { Some(Self::ALL[number as usize - 1]) } else { None }
    }

    /// Its number, from 1 to 6.
    #[must_use]
    #[inline(always)]
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// Its place in [`ALL`](Self::ALL).
    #[must_use]
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The piece that it moves.
    #[must_use]
    #[inline(always)]
    pub const fn role(self) -> Role {
        Role::ALL[self.index()]
    }
}

impl From<Role> for Face {
    #[inline(always)]
    fn from(role: Role) -> Self {
        Self::ALL[role.index()]
    }
}

impl From<Face> for u8 {
    fn from(face: Face) -> Self {
        face.number()
    }
}

impl TryFrom<u8> for Face {
    type Error = ParseFaceError;

    fn try_from(number: u8) -> Result<Self, ParseFaceError> {
        Self::from_number(number).ok_or(ParseFaceError)
    }
}

impl FromStr for Face {
    type Err = ParseFaceError;

    fn from_str(text: &str) -> Result<Self, ParseFaceError> {
        match *text.as_bytes() {
            [digit] => digit.wrapping_sub(b'0').try_into(),
            _ => Self::ALL.into_iter().find(|face| face.role().name().eq_ignore_ascii_case(text)).ok_or(ParseFaceError),
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// The text or number is not a face of the die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseFaceError;

impl fmt::Display for ParseFaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a roll is a number from 1 to 6")
    }
}

impl core::error::Error for ParseFaceError {}

/// A set of faces.
///
/// ```
/// use rookroll_dice::{DiceChess, Face, Rule};
///
/// let live = DiceChess::new(Rule::Pass).live_faces();
/// assert!(live.iter().eq([Face::Pawn, Face::Knight]));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Faces(u8);

impl Faces {
    /// No face.
    pub const NONE: Self = Self(0);
    /// Every face.
    pub const ALL: Self = Self(0b11_1111);

    /// The set of that face if the condition holds, and otherwise none.
    #[inline(always)]
    pub(crate) const fn when(condition: bool, face: Face) -> Self {
        Self((condition as u8) << face as u8)
    }

    /// The faces of the pieces that a move moves.
    #[inline(always)]
    pub(crate) fn of_move(mv: Move) -> Self {
        Self::from(Face::from(mv.role())) | Self::when(mv.is_castle(), Face::Rook)
    }

    /// Whether it holds that face.
    #[must_use]
    #[inline(always)]
    pub const fn contains(self, face: Face) -> bool {
        self.0 >> face as u8 & 1 == 1
    }

    /// Whether it holds no face.
    #[must_use]
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many faces it holds.
    #[must_use]
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its faces, in rising order.
    #[inline(always)]
    pub fn iter(self) -> FacesIter {
        FacesIter(self.0)
    }
}

impl From<Face> for Faces {
    #[inline(always)]
    fn from(face: Face) -> Self {
        Self::when(true, face)
    }
}

impl FromIterator<Face> for Faces {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        faces.into_iter().fold(Self::NONE, |set, face| set | face)
    }
}

impl IntoIterator for Faces {
    type Item = Face;
    type IntoIter = FacesIter;

    #[inline(always)]
    fn into_iter(self) -> FacesIter {
        self.iter()
    }
}

impl<T: Into<Faces>> ops::BitOr<T> for Faces {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Faces>> ops::BitAnd<T> for Faces {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: T) -> Self {
        Self(self.0 & other.into().0)
    }
}

impl ops::Not for Faces {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}

impl fmt::Debug for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The faces of a [`Faces`], in rising order.
#[derive(Clone, Debug)]
#[must_use]
pub struct FacesIter(u8);

impl Iterator for FacesIter {
    type Item = Face;

    #[inline(always)]
    fn next(&mut self) -> Option<Face> {
        let face = Face::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(*face)
    }
}

impl core::iter::FusedIterator for FacesIter {}
