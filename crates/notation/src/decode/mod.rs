//! Bytes to text. Nothing else in the crate decodes.
//!
//! A whole stream becomes UTF-8 if it is wide or the caller names its encoding. Any other stays as it is, because
//! joined files mix UTF-8 and Windows-1252, and each piece of it is decoded when it is needed.

mod wide;

use std::borrow::Cow;
use std::fmt;
use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

pub(crate) type Source<'a> = Box<dyn Read + Send + 'a>;

pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// A text encoding. It parses from a label of the WHATWG Encoding Standard, such as `windows-1251` or `latin2`.
///
/// ```
/// use rookroll_notation::{Decoded, Reader};
///
/// let text = Decoded::with_encoding(&b"[White \"\xd2\xe0\xeb\xfc\"] *"[..], "windows-1251".parse().ok())?;
/// assert_eq!(Reader::from(text).next().unwrap()?.tree.tags.get("White"), Some("Таль"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// A text names no [`Encoding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected the name of an encoding, such as utf-8, windows-1250, windows-1251, koi8-r or shift_jis")]
#[non_exhaustive]
pub struct ParseEncodingError;

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(label: &str) -> Result<Self, ParseEncodingError> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or(ParseEncodingError)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// The stream that starts with `head`, as UTF-8 if its encoding is known, and whether it is.
pub(crate) fn stream<'a>(head: &[u8], source: Source<'a>, encoding: Option<Encoding>) -> (Source<'a>, bool) {
    match (encoding, wide::detect(head)) {
        (Some(Encoding(encoding)), _) => {
            (Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(source)), true)
        }
        (None, Some(units)) => (Box::new(wide::Wide::new(source, units)), true),
        (None, None) => (source, false),
    }
}

/// One piece, such as a tag's value or a comment: UTF-8 if it is valid, and else Windows-1252.
pub(crate) fn piece(bytes: &[u8]) -> Cow<'_, str> {
    std::str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(windows_1252).collect(), Cow::Borrowed)
}

/// Any decoder of `encoding_rs` brings the tables of all encodings with it, which would double the size of a wasm module.
fn windows_1252(byte: u8) -> char {
    const UNLIKE_LATIN_1: [char; 32] = [
        '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}', '‘',
        '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
    ];
    UNLIKE_LATIN_1.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(char::from(byte))
}

/// The first character of `bytes`, taken as a piece of its own, and its length.
#[inline]
pub(crate) fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let lead = *bytes.first()?;
    if lead.is_ascii() {
        return Some((char::from(lead), 1));
    }
    let sequence = bytes.get(..lead.leading_ones() as usize).filter(|sequence| std::str::from_utf8(sequence).is_ok());
    let bytes = sequence.unwrap_or(&bytes[..1]);
    Some((piece(bytes).chars().next()?, bytes.len()))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_not_utf8_are_windows_1252() {
        assert_eq!(piece(b"\x93Wei\xdf\x94"), "“Weiß”");
        let every_byte: Vec<u8> = (0..=255).collect();
        assert_eq!(piece(&every_byte), encoding_rs::WINDOWS_1252.decode_without_bom_handling(&every_byte).0);
        assert_eq!(chars(b"\xc2\xbd\x96\xbd").collect::<Vec<_>>(), [('½', 2), ('–', 3), ('½', 4)]);
    }
}
