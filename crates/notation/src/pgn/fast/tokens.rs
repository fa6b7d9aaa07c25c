//! Tokens as programs write them, read by words and blocks. Each function gives what the lexer would, or gives up.

use rookroll_core::Color;
use rookroll_core::cpu::Cpu;

use crate::san::{PlainMove, Standard, spell};
use crate::scan::{Block, Window, ascii_until, first_bytes, first_word, short_line, window};
use crate::{Glyph, limits};

pub(crate) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Spaces, round brackets, `!` and `+` all come before this.
const PAST_MARKS: u8 = b',';

/// A move as it is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Written<M> {
    pub(crate) mv: M,
    /// Whether it ends with a `+`.
    pub(crate) checks: bool,
    /// The offset past it.
    pub(crate) end: usize,
    /// The offset past it and the white space that follows.
    pub(crate) next: usize,
}

impl<M> Written<M> {
    /// The same text, as the move that it means.
    #[inline(always)]
    pub(crate) fn of<N>(self, mv: N) -> Written<N> {
        Written { mv, checks: self.checks, end: self.end, next: self.next }
    }
}

#[inline(always)]
pub(crate) fn is_space(byte: u8) -> bool {
    const SPACES: u64 = 1 << b' ' | 1 << b'\n' | 1 << b'\r' | 1 << b'\t';
    (byte <= b' ') & (SPACES >> (byte & 63) & 1 == 1)
}

/// The place of the first byte of `word` that is below `bound`, or 8.
#[inline(always)]
pub(crate) fn first_below(word: u64, bound: u8) -> usize {
    (word.wrapping_sub(EACH_BYTE * u64::from(bound)) & !word & (EACH_BYTE << 7)).trailing_zeros() as usize / 8
}

/// The move at `at`, which starts `window`, if it is one piece's and no `?` or `{` touches it.
#[inline(always)]
pub(crate) fn plain_move(window: &Window, at: usize) -> Option<Written<PlainMove>> {
    written(window, at, first_below(first_word(window), PAST_MARKS), PlainMove::from_word)
}

/// As [`plain_move`], for any usual move.
pub(crate) fn any_move(text: &[u8], at: usize) -> Option<Written<Standard>> {
    let window = window(text, at)?;
    let token = first_word(window);
    let first = |byte: u8| first_below(token ^ (EACH_BYTE * u64::from(byte)), 1);
    let len = first_below(token, PAST_MARKS).min(first(b'?')).min(first(b'{'));
    let found = written(window, at, len, Standard::from_word)?;
    let may_pass = || !found.checks && matches!(text[..at], [.., b' ' | b'\n' | b'.']);
    (!matches!(found.mv, Standard::Pass) || may_pass()).then_some(found)
}

#[inline(always)]
fn written<M>(window: &Window, at: usize, len: usize, read: fn(u64, usize) -> Option<M>) -> Option<Written<M>> {
    let mv = read(first_word(window), len)?;
    let checks = window[len] == b'+';
    let len = len + usize::from(checks);
    let spaces = if window[len] == b' ' && !may_go_on(window, len + 1) { 1 } else { other_spaces(window, len)? };
    Some(Written { mv, checks, end: at + len, next: at + len + spaces })
}

/// How much white space follows a move that ends at `end`, if the move surely does end there.
#[inline(always)]
fn other_spaces(window: &Window, end: usize) -> Option<usize> {
    let spaces = match window[end..] {
        [b'!' | b'?' | b')' | b'{', ..] => return Some(0),
        [b' ', b'\r', b'\n', ..] => 3,
        [b'\r' | b' ', b'\n', ..] | [b' ', b' ', ..] => 2,
        [b'\n', ..] => 1,
        _ => return None,
    };
    (!may_go_on(window, end + spaces)).then_some(spaces)
}

#[inline(always)]
fn may_go_on(window: &Window, at: usize) -> bool {
    DOUBTS[usize::from(window[at])] & DOUBTS[usize::from(window[at + 1])] >> 4 != 0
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
pub(crate) fn number(token: u64, number: u32, turn: Color) -> Option<usize> {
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
pub(crate) fn glyph(token: u64) -> Option<(Glyph, usize)> {
    let digit = |byte: u8| byte - b'0';
    let (number, len) = match token.to_le_bytes() {
        [b'$', b'1', tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => (100 + 10 * digit(tens) + digit(ones), 4),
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
pub(crate) enum Comment<'a> {
    /// Printable ASCII and line feeds.
    Plain(&'a str),
    Other(&'a [u8]),
}

impl<'a> Comment<'a> {
    /// The comment whose `{` is at `at`.
    #[inline(always)]
    pub(crate) fn at<C: Cpu>(cpu: C, text: &'a [u8], at: usize) -> Option<Self> {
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
    pub(crate) fn bytes(self) -> &'a [u8] {
        match self {
            Self::Plain(text) => text.as_bytes(),
            Self::Other(bytes) => bytes,
        }
    }

    #[inline(always)]
    pub(crate) fn is_ascii(self) -> bool {
        matches!(self, Self::Plain(_)) || self.bytes().is_ascii()
    }
}

/// The name and the value of the tag whose `[` is at `at`, if it is `[Name "plain ASCII"]`.
#[inline(always)]
pub(crate) fn tag<C: Cpu>(cpu: C, text: &[u8], at: usize) -> Option<(&str, &str)> {
    match tag_on_short_line(cpu, text, at) {
        None => tag_anywhere(cpu, text, at),
        found => found,
    }
}

/// Here the next tag's place hangs on one mask, and not on a name's end and then a value's.
#[inline(always)]
fn tag_on_short_line<C: Cpu>(cpu: C, text: &[u8], at: usize) -> Option<(&str, &str)> {
    let (line, [first, second]) = short_line(cpu, text, at)?;
    let name_end = 1 + (letters(first) >> 1).trailing_ones() as usize;
    let closing = line.len().checked_sub(2)?;
    let marks = u64::from(quotes_and_escapes(first)) | u64::from(quotes_and_escapes(second)) << 32;
    let has_two_marks = marks & !(!0 << closing) == 2 << name_end;
    let is_at = |at: usize, pair: &[u8; 2]| line.as_bytes().get(at..at + 2) == Some(pair);
    if !(has_two_marks && name_end > 1 && is_at(name_end, b" \"") && is_at(closing, b"\"]")) {
        return None;
    }
    Some((line.get(1..name_end)?, line.get(name_end + 2..closing)?))
}

#[inline(always)]
fn letters<C: Cpu>(block: Block<'_, C>) -> u32 {
    block.within(b'a', b'z') | block.within(b'A', b'Z')
}

#[inline(always)]
fn quotes_and_escapes<C: Cpu>(block: Block<'_, C>) -> u32 {
    block.equal(b'"') | block.equal(b'\\')
}

#[inline(always)]
fn tag_anywhere<C: Cpu>(cpu: C, text: &[u8], at: usize) -> Option<(&str, &str)> {
    let name = ascii_until(
        cpu,
        text,
        at + 1,
        false,
        #[inline(always)]
        |block| !letters(block),
    )?;
    let opening = at + 1 + name.len();
    let value = ascii_until(cpu, text, opening + 2, false, quotes_and_escapes)?;
    let closing = opening + 2 + value.len();
    let is_at = |at: usize, pair: &[u8; 2]| text.get(at..at + 2) == Some(pair);
    (is_at(opening, b" \"") && is_at(closing, b"\"]") && !name.is_empty() && closing + 2 - at <= limits::TAG_BYTES)
        .then_some((name, value))
}
