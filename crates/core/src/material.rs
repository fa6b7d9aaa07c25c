//! How many pieces of each role a side has.

use core::{fmt, str::FromStr};

use crate::{Board, Color, Role};

/// One side's pieces, counted by role. It displays and parses as their letters, strongest first: `KRPP`.
///
/// ```
/// use rookroll_core::{Board, Color, Material, Role};
///
/// let material = Board::START.material(Color::White);
/// assert_eq!(material.count(Role::Knight), 2);
/// assert_eq!(material.points(), 39);
/// assert_eq!("KPR".parse::<Material>()?.to_string(), "KRP");
/// # Ok::<(), rookroll_core::ParseMaterialError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Material([u8; 6]);

impl Material {
    /// How many pieces have that role.
    #[must_use]
    #[inline]
    pub const fn count(self, role: Role) -> usize {
        self.0[role.index()] as usize
    }

    /// The usual sum: 1 for a pawn, 3 for a knight or a bishop, 5 for a rook and 9 for a queen.
    #[must_use]
    #[inline]
    pub fn points(self) -> u32 {
        self.0.into_iter().zip([1, 3, 3, 5, 9, 0]).map(|(count, worth)| u32::from(count) * worth).sum()
    }
}

impl Board {
    /// That side's pieces, counted by role.
    #[must_use]
    #[inline(always)]
    pub fn material(&self, color: Color) -> Material {
        let mut counts = [0; 6];
        for role in Role::ALL {
            counts[role.index()] = self.pieces(color, role).len() as u8;
        }
        Material(counts)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for role in Role::ALL.into_iter().rev() {
            for _ in 0..self.count(role) {
                fmt::Write::write_char(f, role.of(Color::White).to_char())?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Material({self})")
    }
}

/// Reads the letters in any order and either case.
impl FromStr for Material {
    type Err = ParseMaterialError;

    fn from_str(text: &str) -> Result<Self, ParseMaterialError> {
        if text.len() > 64 {
            return Err(ParseMaterialError);
        }
        let mut counts = [0; 6];
        for letter in text.chars() {
            counts[Role::from_char(letter).ok_or(ParseMaterialError)?.index()] += 1;
        }
        Ok(Self(counts))
    }
}

/// The text is not a side's [`Material`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseMaterialError;

impl fmt::Display for ParseMaterialError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("material is up to 64 of the letters K, Q, R, B, N and P, such as KRP")
    }
}

impl core::error::Error for ParseMaterialError {}
