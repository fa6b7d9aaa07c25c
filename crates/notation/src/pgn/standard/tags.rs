//! Tags as programs write them: `[Name "plain ASCII"]`.

use rookroll_core::cpu::{Cpu, Portable};

use crate::limits;
use crate::scan::{Block, ascii_until, short_line};

/// The name and the value of the tag whose `[` is at `at`, if it ends a line of up to 64 bytes. The next tag's place then
/// hangs on one mask, and not on a name's end and then a value's.
#[inline(always)]
pub(crate) fn on_short_line<C: Cpu>(cpu: C, text: &[u8], at: usize) -> Option<(&str, &str)> {
    let (line, [first, second]) = short_line(cpu, text, at)?;
    let name_end = 1 + (letters(first) >> 1).trailing_ones() as usize;
    let closing = line.bytes().len().checked_sub(2)?;
    let marks = u64::from(quotes_and_escapes(first)) | u64::from(quotes_and_escapes(second)) << 32;
    let marks_before_closing = marks & !(!0 << closing);
    let is_tag = marks_before_closing == 2 << name_end
        && name_end > 2
        && has_pair(line.bytes(), name_end, b" \"")
        && has_pair(line.bytes(), closing, b"\"]");
    if is_tag { Some((line.get(1..name_end)?, line.get(name_end + 2..closing)?)) } else { None }
}

/// The same for a tag of any length, whatever follows it.
pub(crate) fn anywhere(text: &[u8], at: usize) -> Option<(&str, &str)> {
    let name = ascii_until(Portable, text, at + 1, |block| !letters(block))?;
    let opening = at + 1 + name.len();
    let value =
        ascii_until(Portable, text, opening + 2, |block| quotes_and_escapes(block) | !block.within(b' ', b'~'))?;
    let closing = opening + 2 + value.len();
    let is_tag = !name.is_empty() && has_pair(text, opening, b" \"") && has_pair(text, closing, b"\"]");
    (is_tag && closing + 2 - at <= limits::TAG_BYTES).then_some((name, value))
}

#[inline(always)]
fn has_pair(text: &[u8], at: usize, pair: &[u8; 2]) -> bool {
    text.get(at..at + 2) == Some(pair)
}

#[inline(always)]
fn letters<C: Cpu>(block: Block<'_, C>) -> u32 {
    block.within(b'a', b'z') | block.within(b'A', b'Z')
}

#[inline(always)]
fn quotes_and_escapes<C: Cpu>(block: Block<'_, C>) -> u32 {
    block.equal(b'"') | block.equal(b'\\')
}
