//! Kinds of character, and lines.

use rookroll_core::cpu::{Cpu, Task, dispatch};

use crate::decode::first_char;
use crate::scan::Block;

/// White space, and the invisible characters that editors and web pages leave behind.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\x1a' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '‟' | '«' | '»' | '″' | '＂')
}

/// The ASCII character that a word processor or another keyboard replaced by `c`, or else `c`.
pub(crate) fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '−' | '\u{ad}' | '－' => '-',
        '×' | 'х' | '✕' => 'x',
        'О' | 'Ο' => 'O',
        '⁄' | '∕' => '/',
        '†' => '+',
        '‡' => '#',
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        _ => c,
    }
}

/// The length of `pattern` at the start of `bytes`, however its dashes and slashes are drawn.
pub(crate) fn match_plain(bytes: &[u8], pattern: &str) -> Option<usize> {
    let mut len = 0;
    for wanted in pattern.chars() {
        let (c, width) = first_char(&bytes[len..])?;
        if plain(c) != wanted {
            return None;
        }
        len += width;
    }
    Some(len)
}

/// The offset of the first line end at or after `from`, or the length of `bytes`.
pub(crate) fn line_end(bytes: &[u8], from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |found| from + found)
}

/// The number of line ends, where CR LF is one.
pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    dispatch(CountLines(bytes))
}

struct CountLines<'a>(&'a [u8]);

impl Task for CountLines<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> u64 {
        let (blocks, rest) = self.0.as_chunks();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        let mut count = 0;
        let mut after_return = 0;
        for bytes in blocks {
            count += line_ends(cpu, bytes, &mut after_return);
        }
        count + line_ends(cpu, &last, &mut after_return)
    }
}

#[inline(always)]
fn line_ends<C: Cpu>(cpu: C, bytes: &[u8; 64], after_return: &mut u64) -> u64 {
    let halves = bytes.as_chunks().0;
    let [low, high] = [Block::new(cpu, &halves[0]), Block::new(cpu, &halves[1])];
    let returns = u64::from(low.equal(b'\r')) | u64::from(high.equal(b'\r')) << 32;
    let feeds = u64::from(low.equal(b'\n')) | u64::from(high.equal(b'\n')) << 32;
    let lone_feeds = feeds & !(returns << 1 | *after_return);
    *after_return = returns >> 63;
    u64::from((returns | lone_feeds).count_ones())
}

/// Cuts text that is quoted in a message to a length that fits one.
pub(crate) fn shorten(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        assert_eq!(count_lines(b"a\nb\r\nc\rd\r"), 4);
        assert_eq!(count_lines("ab\r\n".repeat(1000).as_bytes()), 1000);
        assert_eq!(count_lines("\r".repeat(1000).as_bytes()), 1000);
    }
}
