//! A roll of up to three dice.

use core::{fmt, str::FromStr};

use crate::{Face, Faces};

/// Up to three dice in no order: a roll, or what is left of one. It displays and parses as `1,2,3`.
///
/// ```
/// use rookroll_dice::{Dice, Face};
///
/// let dice: Dice = "5,1,1".parse()?;
/// assert_eq!(dice.to_string(), "1,1,5");
/// assert_eq!(dice.count(Face::Pawn), 2);
/// assert_eq!(dice.chance(), 3.0 / 216.0);
/// assert_eq!(Dice::rolls(3).len(), 56);
/// # Ok::<(), rookroll_dice::ParseDiceError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dice(
    /// Two bits for each face hold its count, and the bits above them the sum.
    u16,
);

const LEN_SHIFT: u32 = 12;

/// One die of this face.
const fn unit(face: Face) -> u16 {
    1 << (2 * face.index()) | 1 << LEN_SHIFT
}

/// The rolls of one die, then of two, then of three.
static ROLLS: [Dice; 6 + 21 + 56] = {
    let mut rolls = [Dice::NONE; 6 + 21 + 56];
    let mut filled = 0;
    let mut shorter = Dice::NONE;
    let mut next_shorter = 0;
    while filled < rolls.len() {
        // Only a face as high as any so far is added, so each roll comes once.
        let mut face = 0;
        while face < 6 {
            if (shorter.0 & 0xfff) >> (2 * face + 2) == 0 {
                rolls[filled] = Dice(shorter.0 + unit(Face::ALL[face]));
                filled += 1;
            }
            face += 1;
        }
        shorter = rolls[next_shorter];
        next_shorter += 1;
    }
    rolls
};

impl Dice {
    /// No dice.
    pub const NONE: Self = Self(0);

    /// Every roll of one, two or three dice, in rising order of their faces: 6, 21 or 56.
    #[must_use]
    #[inline]
    pub fn rolls(dice: usize) -> &'static [Self] {
        match dice {
            1 => &ROLLS[..6],
            2 => &ROLLS[6..27],
            3 => &ROLLS[27..],
            _ => &[],
        }
    }

    /// The dice that show these faces, or `None` for more than three.
    #[must_use]
    pub fn from_faces(faces: &[Face]) -> Option<Self> {
        faces.iter().try_fold(Self::NONE, |dice, &face| dice.with(face))
    }

    /// How many dice there are.
    #[must_use]
    #[inline(always)]
    pub const fn len(self) -> usize {
        (self.0 >> LEN_SHIFT) as usize
    }

    /// Whether there is no die.
    #[must_use]
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many show this face.
    #[must_use]
    #[inline(always)]
    pub const fn count(self, face: Face) -> usize {
        (self.0 >> (2 * face.index()) & 3) as usize
    }

    /// Whether one shows this face.
    #[must_use]
    #[inline(always)]
    pub const fn contains(self, face: Face) -> bool {
        self.count(face) > 0
    }

    /// The faces that are shown.
    #[must_use]
    #[inline]
    pub fn faces(self) -> Faces {
        Face::ALL.into_iter().fold(Faces::NONE, |faces, face| faces | Faces::when(self.contains(face), face))
    }

    /// The face of each die, in rising order.
    pub fn iter(self) -> impl Iterator<Item = Face> + Clone {
        Face::ALL.into_iter().flat_map(move |face| core::iter::repeat_n(face, self.count(face)))
    }

    /// With one more die, or `None` if there are three.
    #[must_use]
    #[inline(always)]
    pub const fn with(self, face: Face) -> Option<Self> {
        if self.len() < 3 { Some(Self(self.0 + unit(face))) } else { None }
    }

    /// Without one die of this face, if there is one.
    #[must_use]
    #[inline(always)]
    pub const fn without(self, face: Face) -> Self {
        if self.contains(face) { Self(self.0 - unit(face)) } else { self }
    }

    /// Whether there are several dice, and all show one face.
    #[must_use]
    #[inline]
    pub fn is_doubles(self) -> bool {
        self.len() > 1 && self.faces().len() == 1
    }

    /// In how many of the 6, 36 or 216 ways the dice fall so.
    #[must_use]
    #[inline]
    pub fn ways(self) -> u32 {
        match self.faces().len() {
            3 => 6,
            2 => self.len() as u32,
            _ => 1,
        }
    }

    /// The chance that so many dice fall so, in one throw.
    #[must_use]
    #[inline]
    pub fn chance(self) -> f32 {
        self.ways() as f32 / 6_u32.pow(self.len() as u32) as f32
    }

    /// The pieces, as in `a pawn and two knights`.
    #[must_use]
    pub fn in_words(self) -> impl fmt::Display {
        Words(self)
    }

    /// A number that differs for different dice, and is 0 for none.
    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }
}

impl From<Face> for Dice {
    #[inline(always)]
    fn from(face: Face) -> Self {
        Self(unit(face))
    }
}

impl TryFrom<&[Face]> for Dice {
    type Error = ParseDiceError;

    fn try_from(faces: &[Face]) -> Result<Self, ParseDiceError> {
        Self::from_faces(faces).ok_or(ParseDiceError)
    }
}

/// Reads numbers or the names of pieces, parted by commas or spaces. Numbers may also run together, as in `123`.
impl FromStr for Dice {
    type Err = ParseDiceError;

    fn from_str(text: &str) -> Result<Self, ParseDiceError> {
        let words = text.split([',', ' ', '\t']).flat_map(|word| word.split_inclusive(|c: char| c.is_ascii_digit()));
        let mut dice = Self::NONE;
        for word in words {
            dice = word.parse().ok().and_then(|face| dice.with(face)).ok_or(ParseDiceError)?;
        }
        if dice.is_empty() { Err(ParseDiceError) } else { Ok(dice) }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = [b','; 5];
        for (index, face) in self.iter().enumerate() {
            text[2 * index] = b'0' + face.number();
        }
        let length = (2 * self.len()).saturating_sub(1);
        f.pad(core::str::from_utf8(&text[..length]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dice({self})")
    }
}

struct Words(Dice);

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces = self.0.faces();
        for (index, face) in faces.iter().enumerate() {
            f.write_str(joint(index, faces.len()))?;
            match self.0.count(face) {
                1 => write!(f, "a {}", face.role())?,
                2 => write!(f, "two {}s", face.role())?,
                _ => write!(f, "three {}s", face.role())?,
            }
        }
        Ok(())
    }
}

/// What stands before the item with this index in a list of words.
pub(crate) fn joint(index: usize, items: usize) -> &'static str {
    match index {
        0 => "",
        _ if index + 1 == items => " and ",
        _ => ", ",
    }
}

/// The text or list is not a roll of up to three dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseDiceError;

impl fmt::Display for ParseDiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a roll is a number from 1 to 6 for each die, such as 4 or 1,2,3")
    }
}

impl core::error::Error for ParseDiceError {}
