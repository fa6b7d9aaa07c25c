//! Characters in a file that may be UTF-8, Windows-1252, or pieces of both.

use std::borrow::Cow;

/// Where Windows-1252 differs from Latin-1: the bytes 0x80 to 0x9f.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}', '‘', '’',
    '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

fn windows_1252(byte: u8) -> char {
    match byte {
        0x80..=0x9f => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    }
}

/// Decodes one tag value or comment. Each decides for itself, because joined files mix encodings.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => bytes.iter().copied().map(windows_1252).collect(),
    }
}

/// The first character of `bytes` and its length.
#[inline]
pub(crate) fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let lead = *bytes.first()?;
    if lead.is_ascii() {
        return Some((char::from(lead), 1));
    }
    let len = lead.leading_ones() as usize;
    let utf8 = bytes.get(..len).and_then(|sequence| std::str::from_utf8(sequence).ok()?.chars().next());
    Some(utf8.map_or((windows_1252(lead), 1), |c| (c, len)))
}

/// The characters of `bytes`, each with the offset just past it.
pub(crate) fn chars(bytes: &[u8]) -> impl Iterator<Item = (char, usize)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (c, len) = first_char(&bytes[end..])?;
        end += len;
        Some((c, end))
    })
}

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

    #[test]
    fn bytes_that_are_not_utf8_are_windows_1252() {
        assert_eq!(decode(b"\x93Wei\xdf\x94"), "“Weiß”");
        assert_eq!(chars(b"\xc2\xbd\x96\xbd").collect::<Vec<_>>(), [('½', 2), ('–', 3), ('½', 4)]);
    }
}
