//! Moves as UCI writes them.

use core::{fmt, str::FromStr};

use crate::{Role, Square};

/// A move as two squares, apart from any position: the form to store, send or take from a mouse.
///
/// ```
/// use rookroll_core::{Chess, Position, Square, UciMove};
///
/// let clicked = UciMove::new(Square::E2, Square::E4);
/// assert_eq!(clicked, "e2e4".parse()?);
/// let position = Chess::new();
/// assert_eq!(position.uci(position.resolve(clicked)?), clicked);
/// # Ok::<(), rookroll_core::IllegalMove>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UciMove {
    /// `e2e4` or `e7e8q`. Castling is `e1g1`; in Chess960, the king takes its rook.
    Move {
        /// The origin.
        from: Square,
        /// The target.
        to: Square,
        /// What a pawn becomes.
        promotion: Option<Role>,
    },
    /// `0000`.
    Pass,
}

impl UciMove {
    /// A move that does not promote.
    #[must_use]
    pub const fn new(from: Square, to: Square) -> Self {
        Self::Move { from, to, promotion: None }
    }
}

impl FromStr for UciMove {
    type Err = ParseUciError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseUciError> {
        let square = |file: u8, rank: u8| Square::from_ascii(file, rank).ok_or(ParseUciError);
        let (a, b, c, d, promotion) = match *text.as_bytes() {
            [b'0', b'0', b'0', b'0'] => return Ok(Self::Pass),
            [a, b, c, d] => (a, b, c, d, None),
            [a, b, c, d, letter] => (a, b, c, d, Some(Role::from_char(letter.into()).ok_or(ParseUciError)?)),
            _ => return Err(ParseUciError),
        };
        Ok(Self::Move { from: square(a, b)?, to: square(c, d)?, promotion })
    }
}

impl fmt::Display for UciMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Move { from, to, promotion } = *self else { return f.pad("0000") };
        let letter = promotion.map_or(' ', |role| role.to_char().to_ascii_lowercase());
        let text = [from.file().to_char(), from.rank().to_char(), to.file().to_char(), to.rank().to_char(), letter];
        f.pad(core::str::from_utf8(&text.map(|ascii| ascii as u8)).map_err(|_| fmt::Error)?.trim_end())
    }
}

/// The text is not a move in UCI form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseUciError;

impl fmt::Display for ParseUciError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a move in UCI form is two squares and perhaps a promotion, such as e2e4 or e7e8q")
    }
}

impl core::error::Error for ParseUciError {}
