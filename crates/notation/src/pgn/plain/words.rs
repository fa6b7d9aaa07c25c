//! From the movetext of a plain game to a list of steps.

use super::PADDING;
use super::prefix::{KINGSIDE, Prefix, QUEENSIDE, UNUSUAL};
use super::scan::{Block, first_bytes, spell, word};
use crate::GameResult;
use crate::pgn::lexer::{Kind, Lexer};

/// A move as it is written.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub(super) struct Step {
    /// Where its text starts.
    pub(super) at: u32,
    /// A place in [`PREFIXES`](super::prefix::PREFIXES).
    pub(super) prefix: u8,
    pub(super) to: u8,
    pub(super) checks: bool,
}

const MOST: usize = 1024;

#[derive(Debug)]
pub(super) struct Steps(Box<[Step; MOST]>);

impl Default for Steps {
    fn default() -> Self {
        Self(Box::new([Step::default(); MOST]))
    }
}

impl Steps {
    pub(super) fn first(&self, plies: usize) -> &[Step] {
        &self.0[..plies]
    }

    /// Reads the movetext at `at`. Gives the number of steps, the result, and the offset past it.
    #[inline(always)]
    pub(super) fn read(&mut self, text: &[u8], at: usize) -> Option<(usize, GameResult, usize)> {
        let (mut at, mut result) = (at, None);
        for (index, ([white, black], &(number, digits))) in
            self.0.as_chunks_mut().0.iter_mut().zip(&NUMBERS[1..]).enumerate()
        {
            let Some(step) = next_step(text, &mut at, number, digits + 1, &mut result) else {
                return Some((2 * index, result?, at));
            };
            *white = step;
            let Some(step) = next_step(text, &mut at, number, digits + 3, &mut result) else {
                return Some((2 * index + 1, result?, at));
            };
            *black = step;
        }
        None
    }
}

#[inline(always)]
fn is_space(byte: u8) -> bool {
    const SPACES: u64 = 1 << b' ' | 1 << b'\n' | 1 << b'\r' | 1 << b'\t';
    (byte <= b' ') & (SPACES >> (byte & 63) & 1 == 1)
}

/// Reads up to and including a move, which may have the first `width` bytes of `number` before it. Gives `None` on
/// giving up, and at the result, which it then sets.
#[inline(always)]
fn next_step(text: &[u8], at: &mut usize, number: u64, width: usize, result: &mut Option<GameResult>) -> Option<Step> {
    loop {
        let mut token = word(text, *at)?;
        if token as u8 == b'{' {
            *at = comment_end(text, *at + 1)?;
            *at += usize::from(is_space(*text.get(*at)?));
            token = word(text, *at)?;
        }
        if token as u8 <= b'9' {
            if first_bytes(token ^ number, width) == 0 {
                *at += width + usize::from(is_space((token >> (8 * width)) as u8));
                token = word(text, *at)?;
            } else if is_space(token as u8) {
                *at += 1;
                continue;
            } else if let Some((found, len)) = GameResult::parse_standard(&text[*at..]) {
                (*result, *at) = (Some(found), *at + len);
                return None;
            }
        }
        // The first space or control character sets the lowest bit.
        let ends = token.wrapping_sub(0x2121_2121_2121_2121) & !token & 0x8080_8080_8080_8080;
        let len = ends.trailing_zeros() as usize / 8;
        if is_space(token.rotate_right(8 * len as u32) as u8)
            && let Some(step) = usual(token, len, *at)
        {
            *at += len + 1;
            return Some(step);
        }
        let step;
        (step, *at) = unusual(text, token, *at)?;
        if step.is_some() {
            return step;
        }
    }
}

/// The first `len` bytes of `token`, if they are castling or a move with at most one letter or digit of its origin.
#[inline(always)]
fn usual(token: u64, len: usize, at: usize) -> Option<Step> {
    let from_end = token.rotate_right(8 * len as u32);
    let checks = (from_end >> 56) as u8 == b'+';
    let body = len.wrapping_sub(usize::from(checks));
    let square = ((from_end << (8 * u32::from(checks)) >> 48) as u32).wrapping_sub(spell(b"a1") as u32);
    let prefix = match Prefix::find(first_bytes(token, body.wrapping_sub(2))) {
        Some(prefix) if square & !0x0707 == 0 => prefix,
        _ if first_bytes(token, body) == spell(b"O-O") => KINGSIDE,
        _ if first_bytes(token, body) == spell(b"O-O-O") => QUEENSIDE,
        _ => return None,
    };
    Some(Step { at: at as u32, prefix, to: (square | square >> 5) as u8 & 63, checks })
}

/// Reads one token of another kind. Gives its step if it is a move, and the offset past it.
#[cold]
#[inline(never)]
fn unusual(text: &[u8], token: u64, at: usize) -> Option<(Option<Step>, usize)> {
    match token as u8 {
        byte if is_space(byte) => return Some((None, at + 1)),
        // The lexer would skip these, though they may belong to the move number before.
        b'.' | b',' | ..=b' ' | 0x80.. => return None,
        _ => {}
    }
    let bytes = token.to_le_bytes();
    if let [b'!' | b'?', b' ', ..] | [b'!' | b'?', b'!' | b'?', b' ', ..] = bytes {
        return Some((None, at + 2));
    }
    if let Some(len) = bytes.iter().take_while(|&&byte| byte > b' ').position(|byte| matches!(byte, b'!' | b'?' | b'{'))
        && let Some(step) = usual(token, len, at)
    {
        return Some((Some(step), at + len));
    }
    let token = Lexer::new(text.get(..text.len() - PADDING).filter(|text| at < text.len())?, at).next()?;
    let step = match token.kind {
        Kind::Comment(comment) if !comment.contains(&b'{') => None,
        Kind::Glyph { .. } => None,
        Kind::Move(spelling) if spelling.standard => {
            Some(Step { at: token.span.start as u32, prefix: UNUSUAL, to: 0, checks: false })
        }
        _ => return None,
    };
    Some((step, token.span.end))
}

/// The offset past the `}`, unless a `{` comes first.
#[inline(always)]
fn comment_end(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let block = Block::at(text, at)?;
        let braces = block.equal(b'{') | block.equal(b'}');
        if braces != 0 {
            let brace = at + braces.trailing_zeros() as usize;
            return (*text.get(brace)? == b'}').then_some(brace + 1);
        }
        at += 32;
    }
}

/// Each move number with three dots after it, and how many digits it has.
static NUMBERS: [(u64, usize); MOST / 2 + 1] = {
    let mut table = [(0, 0); MOST / 2 + 1];
    let mut number = 1;
    while number < table.len() {
        let (mut text, mut len, mut rest) = (spell(b"..."), 0, number as u64);
        while rest > 0 {
            (text, len, rest) = (text << 8 | (b'0' as u64 + rest % 10), len + 1, rest / 10);
        }
        table[number] = (text, len);
        number += 1;
    }
    table
};
