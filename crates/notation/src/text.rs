//! Kinds of character, and lines.

use crate::decode::first_char;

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
    let feeds = memchr::memchr_iter(b'\n', bytes).count();
    let Some(first) = memchr::memchr(b'\r', bytes) else { return feeds as u64 };
    let rest = &bytes[first..];
    // Blocks short enough to be summed in bytes, which the compiler turns into vector code.
    let blocks = rest.chunks(128).zip(rest[1..].chunks(128));
    let lone = |(&byte, &next): (&u8, &u8)| u8::from((byte == b'\r') & (next != b'\n'));
    let returns: usize = blocks.map(|(bytes, next)| usize::from(bytes.iter().zip(next).map(lone).sum::<u8>())).sum();
    (feeds + returns + usize::from(rest.ends_with(b"\r"))) as u64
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
