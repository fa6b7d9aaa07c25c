//! Writing a move.

use std::fmt;
use std::hint::select_unpredictable;

use rookroll_core::cpu::{Cpu, Task, dispatch};
use rookroll_core::{Bitboard, CastlingSide, Chess, Move, Position, Reason, Role, attacks};

use super::resolve::unblocked_among;
use super::spelling::Mark;
use crate::AnyPosition;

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
        Self::without_mark(position, mv).with_mark(Mark::after(mv, &position.after_unchecked(mv)))
    }

    /// As [`new`](Self::new), and faster, for a caller that has the position after the move.
    #[must_use]
    pub fn between(before: &AnyPosition, mv: Move, after: &AnyPosition) -> Self {
        match (before.chess(), after.chess()) {
            (Some(before), Some(after)) => dispatch(SpellChess { before, mv, after }),
            _ => Self::without_mark(before, mv).with_mark(Mark::after(mv, after)),
        }
    }

    #[inline(always)]
    fn with_mark(mut self, mark: Mark) -> Self {
        self.push_if(mark != Mark::None, if mark == Mark::Mate { '#' } else { '+' });
        self
    }

    #[inline(always)]
    fn without_mark<P: Position>(position: &P, mv: Move) -> Self {
        match mv.castling_side() {
            Some(CastlingSide::Kingside) => return Self { ascii: *b"O-O\0\0\0\0\0", len: 3 },
            Some(CastlingSide::Queenside) => return Self { ascii: *b"O-O-O\0\0\0", len: 5 },
            None if mv.is_pass() => return Self { ascii: *b"--\0\0\0\0\0\0", len: 2 },
            None => {}
        }
        let role = mv.role();
        let from = mv.from();
        let to = mv.to();
        let board = position.board();
        let captures = board.occupied().contains(to) | mv.is_en_passant();
        let is_pawn = role == Role::Pawn;
        let mut san = Self { ascii: [0; 8], len: 0 };
        let letter = select_unpredictable(is_pawn, from.file().to_char() as u8, b"PNBRQK"[role.index()]);
        san.push_if(!is_pawn | captures, letter.into());
        let us = position.turn();
        let others = board.pieces(us, role) - board.by_role(Role::Pawn) - from;
        let rivals = unblocked_among(board, others & attacks::unblocked(role.of(us), to), to);
        if rivals.any() {
            let rivals: Bitboard =
                rivals.into_iter().filter(|&rival| position.is_rival(Move::new(role, rival, to))).collect();
            let shares_file = (rivals & from.file()).any();
            san.push_if(rivals.any() && (!shares_file || (rivals & from.rank()).any()), from.file().to_char());
            san.push_if(shares_file, from.rank().to_char());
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

/// Nearly all moves are of chess and give no check, which the CPU's fast path tells at once.
struct SpellChess<'a> {
    before: &'a Chess,
    mv: Move,
    after: &'a Chess,
}

impl Task for SpellChess<'_> {
    type Output = San;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> San {
        let Self { before, mv, after } = self;
        let san = San::without_mark(before, mv);
        let checks = cpu.is_attacked(after.board(), after.king(after.turn()), before.turn());
        if checks { san.with_mark(Mark::after(mv, after)) } else { san }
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
