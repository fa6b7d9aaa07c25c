//! Tags that stand one to a line and need no escapes.

use super::scan::{Block, first_bytes, spell, word};
use crate::GameResult;
use crate::limits;
use crate::pgn::header::variant_named;

const MOST: usize = 64;
const SMALL_LETTERS: u64 = 0x2020_2020_2020_2020;

/// The result that the tags give, and the offset past them.
#[inline(always)]
pub(super) fn read(text: &[u8], mut at: usize) -> Option<(Option<GameResult>, usize)> {
    let (mut result, mut names, mut count, mut seen) = (None, [0_u32; MOST], 0, [false; 256]);
    while *text.get(at)? == b'[' {
        let block = Block::at(text, at + 1)?;
        let len = (block.within(b'a', b'z') | block.within(b'A', b'Z')).trailing_ones() as usize;
        let value = at + len + 3;
        let end = value_end(text, value)?;
        let (opening, closing) = (word(text, value - 2)?, word(text, end)?);
        if len == 0 || first_bytes(opening, 2) != spell(b" \"") || first_bytes(closing, 2) != spell(b"\"]") {
            return None;
        }
        let head = word(text, at + 1)?;
        let (head, tail) = if len < 8 { (first_bytes(head, len), 0) } else { (head, word(text, at + len - 7)?) };
        // A repeated name has the same hash. So may two others, which only costs time.
        let name = ((head ^ tail.rotate_left(5)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        if std::mem::replace(&mut seen[(name >> 24) as usize], true) && names[..count].contains(&name) {
            return None;
        }
        *names.get_mut(count)? = name;
        count += 1;
        let is = |name: u64| head | SMALL_LETTERS == name | SMALL_LETTERS;
        if is(spell(b"Result")) {
            let (tagged, _) = GameResult::parse_standard(&text[value..end]).filter(|&(_, len)| value + len == end)?;
            if result.replace(tagged).is_some() {
                return None;
            }
        } else if is(spell(b"FEN")) || is(spell(b"DiceRule")) || (is(spell(b"Variant")) && !is_chess(&text[value..end]))
        {
            return None;
        }
        at = end + 2;
        if first_bytes(closing, 3) == spell(b"\"]\n") {
            at += 1;
        } else if first_bytes(closing, 4) == spell(b"\"]\r\n") {
            at += 2;
        }
    }
    Some((result, at))
}

/// The offset of the first quote, backslash or control character.
#[inline(always)]
fn value_end(text: &[u8], start: usize) -> Option<usize> {
    let mut at = start;
    while at < start + limits::TAG_BYTES / 2 {
        let block = Block::at(text, at)?;
        match block.equal(b'"') | block.equal(b'\\') | block.within(0, b'\r') {
            0 => at += 32,
            stops => return Some(at + stops.trailing_zeros() as usize),
        }
    }
    None
}

#[inline(never)]
fn is_chess(name: &[u8]) -> bool {
    std::str::from_utf8(name).ok().and_then(variant_named) == Some(crate::Variant::Chess)
}
