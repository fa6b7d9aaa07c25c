//! Reading the small types back from the words that they display as.

use core::{fmt, str::FromStr};

use crate::{CastlingSide, Color, File, Piece, Rank, Role};

/// The text does not name a [`Color`], [`Role`], [`Piece`], [`File`], [`Rank`] or [`CastlingSide`]. Each of them parses
/// from what it displays as, in upper or lower case.
///
/// ```
/// use rookroll_core::{Color, Role};
///
/// assert_eq!("white knight".parse(), Ok(Role::Knight.of(Color::White)));
/// assert_eq!("red".parse::<Color>().unwrap_err().to_string(), "expected white or black");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParseNameError {
    expected: &'static str,
}

impl fmt::Display for ParseNameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected)
    }
}

impl core::error::Error for ParseNameError {}

macro_rules! by_name {
    ($($name:ident: $words:expr, $expected:literal;)+) => {$(
        impl FromStr for $name {
            type Err = ParseNameError;

            fn from_str(text: &str) -> Result<Self, ParseNameError> {
                let found = Self::ALL.into_iter().zip($words).find(|(_, word)| word.eq_ignore_ascii_case(text));
                found.map(|(value, _)| value).ok_or(ParseNameError { expected: $expected })
            }
        }
    )+};
}

by_name! {
    Color: ["white", "black"], "white or black";
    Role: Role::ALL.map(Role::name), "pawn, knight, bishop, rook, queen or king";
    CastlingSide: ["kingside", "queenside"], "kingside or queenside";
    File: ["a", "b", "c", "d", "e", "f", "g", "h"], "a letter from a to h";
    Rank: ["1", "2", "3", "4", "5", "6", "7", "8"], "a digit from 1 to 8";
}

impl FromStr for Piece {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        let (color, role) = text.split_once(' ').ok_or(ParseNameError { expected: "a colour and a role" })?;
        Ok(Self { color: color.parse()?, role: role.parse()? })
    }
}
