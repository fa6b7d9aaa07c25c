//! Tokens as programs write them, read by words and blocks. Each function gives what the lexer would, or gives up.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Color, Move};

use crate::san::{Shift, Usual, spell};
use crate::scan::{Block, ascii_until, first_bytes, word};
use crate::{Glyph, limits};

pub(super) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// A move as it is written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Written<M> {
    pub(super) mv: M,
    /// Whether it ends with a `+`.
    pub(super) checks: bool,
    /// The offset past it.
    pub(super) end: usize,
    /// The offset past it and the white space that follows.
    pub(super) next: usize,
}

impl<M> Written<M> {
    /// The same text, as the move that it means.
    #[inline(always)]
    pub(super) fn of(self, mv: Move) -> Written<Move> {
        Written { mv, checks: self.checks, end: self.end, next: self.next }
    }
}

#[inline(always)]
pub(super) fn is_space(byte: u8) -> bool {
    const SPACES: u64 = 1 << b' ' | 1 << b'\n' | 1 << b'\r' | 1 << b'\t';
    (byte <= b' ') & (SPACES >> (byte & 63) & 1 == 1)
}

/// The place of the first byte of `word` that is below `bound`, or 8.
#[inline(always)]
pub(super) fn first_below(word: u64, bound: u8) -> usize {
    (word.wrapping_sub(EACH_BYTE * u64::from(bound)) & !word & (EACH_BYTE << 7)).trailing_zeros() as usize / 8
}

/// The move at `at`, where the text starts with `token`, if it is one piece's and no `?` or `{` touches it.
#[inline(always)]
pub(super) fn shift(text: &[u8], at: usize, token: u64) -> Option<Written<Shift>> {
    // Spaces, round brackets and `!` all come before `+`.
    written(text, at, token, first_below(token, b'+'), Shift::from_word)
}

/// As [`shift`], for any usual move.
pub(super) fn any_move(text: &[u8], at: usize, token: u64) -> Option<Written<Usual>> {
    let first = |byte: u8| first_below(token ^ (EACH_BYTE * u64::from(byte)), 1);
    let len = first_below(token, b'+').min(first(b'?')).min(first(b'{'));
    let found = written(text, at, token, len, Usual::from_word)?;
    let may_pass = || !found.checks && matches!(text[..at], [.., b' ' | b'\n' | b'.']);
    (!matches!(found.mv, Usual::Pass) || may_pass()).then_some(found)
}

#[inline(always)]
fn written<M>(text: &[u8], at: usize, token: u64, len: usize, read: fn(u64, usize) -> Option<M>) -> Option<Written<M>> {
    let checks = (token.rotate_right(8 * len as u32) >> 56) as u8 == b'+';
    let mv = read(token, len.wrapping_sub(usize::from(checks)))?;
    let end = at + len;
    let after = word(text, end)?;
    let doubts = |place: u32| DOUBTS[usize::from((after >> (8 * place)) as u8)];
    if after as u8 == b' ' && doubts(1) & doubts(2) >> 4 == 0 {
        return Some(Written { mv, checks, end, next: end + 1 });
    }
    let (spaces, is_apart) = match after.to_le_bytes() {
        [b'!' | b'?' | b')' | b'{', ..] => return Some(Written { mv, checks, end, next: end }),
        [b' ', b'\r', b'\n', ..] => (3, true),
        [b'\r' | b' ', b'\n', ..] | [b' ', b' ', ..] => (2, true),
        [first, ..] => (1, first == b'\n'),
    };
    (is_apart && doubts(spaces) & doubts(spaces + 1) >> 4 == 0).then_some(Written {
        mv,
        checks,
        end,
        next: end + spaces as usize,
    })
}

/// A move goes on if a mark or `e.p.` follows it after a space. The low three bits of an entry say which second bytes
/// would make that possible after this first one, and the high three which of them this one is.
static DOUBTS: [u8; 256] = {
    let (any, dot_or_p, e) = (1, 2, 4);
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        let as_first = match byte as u8 {
            b'e' | b'E' => dot_or_p,
            b'(' => e,
            b'$'..=b'*' | b'0'..=b'{' => 0,
            _ => any,
        };
        let as_second = match byte as u8 {
            b'.' | b'p' | b'P' => any | dot_or_p,
            b'e' | b'E' => any | e,
            _ => any,
        };
        table[byte] = as_first | as_second << 4;
        byte += 1;
    }
    table
};

/// The length of `token`'s move number, if it is this one, with one dot for White and three for Black.
#[inline(always)]
pub(super) fn number(token: u64, number: u32, turn: Color) -> Option<usize> {
    let entry = *NUMBERS.get(number as usize)?;
    let len = (entry >> 56) as usize + 2 * turn.index();
    (first_bytes(token ^ entry, len) == 0).then_some(len)
}

/// Each move number with three dots after it, and in the top byte its length with one dot.
static NUMBERS: [u64; 1000] = {
    let mut table = [0; 1000];
    let mut number = 0;
    while number < table.len() {
        let mut text = spell(b"...");
        let mut rest = number as u64;
        let mut len = 1;
        while rest > 0 {
            text = text << 8 | (b'0' as u64 + rest % 10);
            rest /= 10;
            len += 1;
        }
        table[number] = text | len << 56;
        number += 1;
    }
    table
};

/// The glyph that starts `token`, and its length.
#[inline(always)]
pub(super) fn glyph(token: u64) -> Option<(Glyph, usize)> {
    let digit = |byte: u8| byte - b'0';
    let (number, len) = match token.to_le_bytes() {
        [b'$', tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => (10 * digit(tens) + digit(ones), 3),
        [b'$', ones @ b'0'..=b'9', ..] => (digit(ones), 2),
        [b'!', b'!', ..] => (3, 2),
        [b'?', b'?', ..] => (4, 2),
        [b'!', b'?', ..] => (5, 2),
        [b'?', b'!', ..] => (6, 2),
        [b'!', ..] => (1, 1),
        [b'?', ..] => (2, 1),
        _ => return None,
    };
    let next = (token >> (8 * len)) as u8;
    (is_space(next) || next == b')').then_some((Glyph(number), len))
}

/// A comment with no `{` inside.
#[derive(Clone, Copy, Debug)]
pub(super) enum Comment<'a> {
    /// Printable ASCII and line feeds.
    Plain(&'a str),
    Other(&'a [u8]),
}

impl<'a> Comment<'a> {
    /// The comment whose `{` is at `at`.
    #[inline(always)]
    pub(super) fn at<C: Cpu>(cpu: C, text: &'a [u8], at: usize) -> Option<Self> {
        let plain = ascii_until(
            cpu,
            text,
            at + 1,
            true,
            #[inline(always)]
            |block| block.equal(b'{') | block.equal(b'}'),
        )?;
        let stop = at + 1 + plain.len();
        if *text.get(stop)? == b'}' {
            return Some(Self::Plain(plain));
        }
        let brace = stop + memchr::memchr2(b'{', b'}', &text[stop..])?;
        (text[brace] == b'}').then(|| Self::Other(&text[at + 1..brace]))
    }

    #[inline(always)]
    pub(super) fn bytes(self) -> &'a [u8] {
        match self {
            Self::Plain(text) => text.as_bytes(),
            Self::Other(bytes) => bytes,
        }
    }

    #[inline(always)]
    pub(super) fn is_ascii(self) -> bool {
        matches!(self, Self::Plain(_)) || self.bytes().is_ascii()
    }
}

/// The name and the value of the tag whose `[` is at `at`, if it is `[Name "plain ASCII"]`.
#[inline(always)]
pub(super) fn tag<C: Cpu>(cpu: C, text: &[u8], at: usize) -> Option<(&str, &str)> {
    let name = ascii_until(
        cpu,
        text,
        at + 1,
        false,
        #[inline(always)]
        |block: Block<'_, C>| !(block.within(b'a', b'z') | block.within(b'A', b'Z')),
    )?;
    let opening = at + 1 + name.len();
    let value = ascii_until(
        cpu,
        text,
        opening + 2,
        false,
        #[inline(always)]
        |block| block.equal(b'"') | block.equal(b'\\'),
    )?;
    let closing = opening + 2 + value.len();
    let is_at = |at: usize, pair: &[u8; 2]| text.get(at..at + 2) == Some(pair);
    (is_at(opening, b" \"") && is_at(closing, b"\"]") && !name.is_empty() && closing + 2 - at <= limits::TAG_BYTES)
        .then_some((name, value))
}
