//! Kinds of character, and lines.

use rookroll_core::cpu::{Cpu, Task};

use crate::decode::first_char;
use crate::scan::{Block, dispatch};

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
        let mut rest = self.0;
        let mut count = 0;
        while let Some(bytes) = rest.first_chunk::<{ 4 * 32 + 1 }>() {
            for at in [0, 32, 64, 96] {
                let (Some(block), Some(next)) = (Block::at(cpu, bytes, at), Block::at(cpu, bytes, at + 1)) else {
                    break;
                };
                let ends = block.equal(b'\n') | (block.equal(b'\r') & !next.equal(b'\n'));
                count += u64::from(ends.count_ones());
            }
            rest = &rest[4 * 32..];
        }
        let ends_line = |&at: &usize| matches!(rest[at..], [b'\n' | b'\r', ..]) && !rest[at..].starts_with(b"\r\n");
        count + (0..rest.len()).filter(ends_line).count() as u64
    }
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
