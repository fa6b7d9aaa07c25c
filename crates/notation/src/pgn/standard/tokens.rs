//! The tokens of a movetext as programs write them. Each function gives what the lexer would, or gives up.

use rookroll_core::Color;
use rookroll_core::cpu::Cpu;

use crate::Glyph;
use crate::san::{Mark, PlainSan, Standard, Word, spell};
use crate::scan::{Block, ascii_until, first_bytes};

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

#[inline(always)]
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t')
}

/// The move at `start` of the block that is at `at`, if it is one piece's and no `#`, `?` or `{` touches it.
#[inline(always)]
pub(crate) fn plain_move(block: Block<'_, impl Cpu>, start: usize, at: usize) -> Option<Written<PlainSan>> {
    let len = word_len(separators(block) >> start);
    let checks = block.bytes[start + len] == b'+';
    let end = start + len + usize::from(checks);
    let next = after_move(block, end)?;
    let mv = PlainSan::read(Word::new(block.word(start), len))?;
    Some(Written { mv, checks, end: at + end, next: at + next })
}

/// Any [`Standard`] move at `at`, and its mark.
#[inline(always)]
pub(crate) fn any_move(cpu: impl Cpu, text: &[u8], at: usize) -> Option<(Written<Standard>, Mark)> {
    let block = Block::at(cpu, text, at)?;
    let len = word_len(separators(block) | block.equal(b'?') | block.equal(b'{'));
    let mark = match block.bytes[len] {
        b'+' => Mark::Check,
        b'#' => Mark::Mate,
        _ => Mark::None,
    };
    let end = len + usize::from(mark != Mark::None);
    let next = after_move(block, end).filter(|_| len > 0)?;
    let mv = Standard::read(Word::new(block.word(0), len))?;
    // Dashes that touch the move before are no pass.
    if matches!(mv, Standard::Pass) && !(mark == Mark::None && matches!(text[..at], [.., b' ' | b'\n' | b'.'])) {
        return None;
    }
    Some((Written { mv, checks: mark == Mark::Check, end: at + end, next: at + next }, mark))
}

/// White space, round brackets, `!` and `#` all come before `+`.
#[inline(always)]
fn separators(block: Block<'_, impl Cpu>) -> u32 {
    block.within(0, b'+')
}

/// No move is seven bytes long, so a longer word may be cut there.
#[inline(always)]
fn word_len(ends: u32) -> usize {
    (ends | 1 << 7).trailing_zeros() as usize
}

/// Where the next token starts, if a move surely ends at `end`.
#[inline(always)]
fn after_move(block: Block<'_, impl Cpu>, end: usize) -> Option<usize> {
    let next = end + block.spaces_from(end);
    let first = usize::from(block.bytes[next]);
    let second = usize::from(block.bytes[next + 1]);
    (ENDS_MOVE.first[first] & ENDS_MOVE.second[second] != 0).then_some(next)
}

/// A mark, `e.p.` or a promotion in brackets may belong to the move before it, and a `+` to a sign after it. Two bytes rule that out if their entries
/// share a bit.
struct EndsMove {
    first: [u8; 256],
    second: [u8; 256],
}

static ENDS_MOVE: EndsMove = {
    const ALWAYS: u8 = 1;
    const AFTER_E: u8 = 2;
    const AFTER_BRACKET: u8 = 4;
    let mut table = EndsMove { first: [0; 256], second: [0; 256] };
    let mut byte = 0;
    while byte < 256 {
        table.first[byte] = match byte as u8 {
            b'e' | b'E' => AFTER_E,
            b'(' => AFTER_BRACKET,
            b'=' => 0,
            b'!' | b'$' | b')' | b'*' | b'0'..=b'{' => ALWAYS,
            _ => 0,
        };
        table.second[byte] = match byte as u8 {
            b'.' | b'p' | b'P' => ALWAYS,
            b'1'..=b'9' | b'{' | b' ' | b'\n' | b'\r' => ALWAYS | AFTER_E | AFTER_BRACKET,
            _ => ALWAYS | AFTER_E,
        };
        byte += 1;
    }
    table
};

/// The length of `word`'s move number, if it is this one, with one dot for White and three for Black.
#[inline(always)]
pub(crate) fn number(word: u64, number: u32, turn: Color) -> Option<usize> {
    let entry = *NUMBERS.get(number as usize)?;
    let len = ((entry >> 56) as usize + 2 * turn.index()) % 8;
    (first_bytes(word ^ entry, len) == 0).then_some(len)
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

/// The glyph that starts `word`, and its length.
#[inline(always)]
pub(crate) fn glyph(word: u64) -> Option<(Glyph, usize)> {
    let digit = |byte: u8| byte - b'0';
    let (number, len) = match word.to_le_bytes() {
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
    let next = (word >> (8 * len)) as u8;
    (is_space(next) || next == b')').then_some((Glyph(number), len))
}

/// The comment whose `{` is at `at`, if it is not blank and fits one block, as a clock does: its text without the spaces round it, and the
/// offset past its `}`.
#[inline(always)]
pub(crate) fn short_comment(cpu: impl Cpu, text: &[u8], at: usize) -> Option<(&str, usize)> {
    let block = Block::at(cpu, text, at + 1)?;
    let inside = block.run_within(b' ', b'z');
    let len = inside.bytes().len();
    let closing = block.equal(b'}') & 1_u32.checked_shl(len as u32)?;
    if closing == 0 {
        return None;
    }
    let visible = !block.equal(b' ') & (closing - 1);
    let trimmed = inside.get(visible.trailing_zeros() as usize..32 - visible.leading_zeros() as usize)?;
    Some((trimmed, at + len + 2))
}

/// A comment with no `{` inside.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Comment<'a> {
    Ascii(&'a str),
    Undecoded(&'a [u8]),
}

impl<'a> Comment<'a> {
    /// The comment whose `{` is at `at`.
    #[inline(always)]
    pub(crate) fn at<C: Cpu>(cpu: C, text: &'a [u8], at: usize) -> Option<Self> {
        let ascii = ascii_until(
            cpu,
            text,
            at + 1,
            #[inline(always)]
            |block| block.equal(b'{') | block.equal(b'}'),
        )?;
        let stop = at + 1 + ascii.len();
        if *text.get(stop)? == b'}' {
            return Some(Self::Ascii(ascii));
        }
        let brace = stop + memchr::memchr2(b'{', b'}', &text[stop..])?;
        (text[brace] == b'}').then(|| Self::Undecoded(&text[at + 1..brace]))
    }

    /// Its length, with both braces.
    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Ascii(text) => text.len() + 2,
            Self::Undecoded(bytes) => bytes.len() + 2,
        }
    }

    #[inline(always)]
    pub(crate) fn is_ascii(self) -> bool {
        matches!(self, Self::Ascii(_))
    }
}
