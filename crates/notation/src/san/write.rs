//! Writing a move.

use std::fmt;

use rookroll_core::{Bitboard, CastlingSide, Move, Position, Reason, Role};

use super::resolve::reaching;
use super::spelling::Mark;

/// A move in standard algebraic notation, with its `+` or `#`. It needs no allocation.
///
/// ```
/// use rookroll_core::{Chess, Position};
/// use rookroll_notation::San;
///
/// let position: Chess = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1".parse()?;
/// assert_eq!(San::new(&position, position.parse_uci("a1a8")?), "Ra8#");
/// assert_eq!(San::new(&position, position.parse_uci("e1c1")?).to_string(), "O-O-O");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct San {
    ascii: [u8; 8],
    len: u8,
}

impl San {
    /// Spells a move that is legal in `position`. A pass is `--`.
    #[must_use]
    #[inline]
    pub fn new<P: Position>(position: &P, mv: Move) -> Self {
        Self::between(position, mv, &position.after_unchecked(mv))
    }

    /// As [`new`](Self::new), for a caller that has the position after the move.
    #[must_use]
    #[inline]
    pub fn between<P: Position>(before: &P, mv: Move, after: &P) -> Self {
        let mut san = Self::without_mark(before, mv);
        let mark = Mark::after(mv, after);
        san.push_if(mark != Mark::None, if mark == Mark::Mate { '#' } else { '+' });
        san
    }

    #[inline(always)]
    fn without_mark<P: Position>(position: &P, mv: Move) -> Self {
        match mv.castling_side() {
            Some(CastlingSide::Kingside) => return Self { ascii: *b"O-O\0\0\0\0\0", len: 3 },
            Some(CastlingSide::Queenside) => return Self { ascii: *b"O-O-O\0\0\0", len: 5 },
            None if mv.is_pass() => return Self { ascii: *b"--\0\0\0\0\0\0", len: 2 },
            None => {}
        }
        let (role, from, to) = (mv.role(), mv.from(), mv.to());
        let captures = position.board().occupied().contains(to) || mv.is_en_passant();
        let mut san = Self { ascii: [0; 8], len: 0 };
        if role == Role::Pawn {
            san.push_if(captures, from.file().to_char());
        } else {
            san.push_if(true, role.to_char().to_ascii_uppercase());
            let rivals = reaching(position, role, to) - from;
            if rivals.any() {
                let rivals: Bitboard =
                    rivals.into_iter().filter(|&rival| position.is_rival(Move::new(role, rival, to))).collect();
                let shares_file = (rivals & from.file()).any();
                san.push_if(rivals.any() && (!shares_file || (rivals & from.rank()).any()), from.file().to_char());
                san.push_if(shares_file, from.rank().to_char());
            }
        }
        san.push_if(captures, 'x');
        san.push_if(true, to.file().to_char());
        san.push_if(true, to.rank().to_char());
        if let Some(becomes) = mv.promotion() {
            san.push_if(true, '=');
            san.push_if(true, becomes.to_char().to_ascii_uppercase());
        }
        san
    }

    /// Has no branch, as whether a move captures or checks cannot be predicted.
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, c: char) {
        let added = (u64::from(c) * u64::from(wanted)) << (8 * (self.len & 7));
        self.ascii = (u64::from_le_bytes(self.ascii) | added).to_le_bytes();
        self.len += u8::from(wanted);
    }

    /// The text.
    #[must_use]
    #[inline]
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.ascii[..usize::from(self.len)]).unwrap_or_default()
    }

    /// Adds the text to some bytes, faster than through [`as_str`](Self::as_str).
    #[inline]
    pub fn append_to(self, bytes: &mut Vec<u8>) {
        let end = bytes.len() + usize::from(self.len);
        bytes.extend_from_slice(&self.ascii);
        bytes.truncate(end);
    }
}

impl Mark {
    /// The mark of `mv`, which led to `position`. With two dice a check may outlast a pass, which has none.
    #[inline]
    pub(crate) fn after<P: Position>(mv: Move, position: &P) -> Self {
        if mv.is_pass() { Self::None } else { Self::of(position) }
    }

    /// The mark of the move that led to `position`.
    #[inline]
    pub(crate) fn of<P: Position>(position: &P) -> Self {
        if position.board().king(position.turn()).is_none() {
            Self::Mate
        } else if !position.is_check() {
            Self::None
        } else if position.outcome().is_some_and(|outcome| outcome.reason == Reason::Checkmate) {
            Self::Mate
        } else {
            Self::Check
        }
    }
}

impl AsRef<str> for San {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<&str> for San {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for San {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "San({self})")
    }
}
