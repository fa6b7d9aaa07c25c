//! One tag pair, spelled as the standard asks or as people type it.

use std::borrow::Cow;

use crate::decode::{self, first_char};
use crate::limits;
use crate::text::{self, is_quote, is_space};

/// Tags that are recognised even with no quotes round the value.
const COMMON: [&str; 14] = [
    "Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant", "DiceRule", "ECO",
    "WhiteElo", "BlackElo",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Standard,
    /// Other quotes, or bare ones inside the value.
    Loose,
    /// A quote or bracket is missing, so the end of the value is a guess.
    Mended,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tag<'a> {
    pub(crate) name: &'a str,
    value: Value<'a>,
    pub(crate) spelling: Spelling,
    /// The game has a tag of this name already. The frame finds that out.
    pub(crate) is_repeated: bool,
}

#[derive(Clone, Copy, Debug)]
enum Value<'a> {
    Plain(&'a str),
    /// Still to be decoded, and rid of its escapes.
    Raw(&'a [u8]),
}

impl<'a> Tag<'a> {
    #[inline]
    pub(crate) fn plain(name: &'a str, value: &'a str) -> Self {
        Self { name, value: Value::Plain(value), spelling: Spelling::Standard, is_repeated: false }
    }

    /// Reads the tag whose `[` is the first of `bytes`, and gives its length.
    pub(crate) fn parse(bytes: &'a [u8]) -> Option<(Self, usize)> {
        let bytes = &bytes[..bytes.len().min(limits::TAG_BYTES)];
        let (name, opening) = name(bytes)?;
        let tag = |raw, spelling, len| Some((Self { name, value: Value::Raw(raw), spelling, is_repeated: false }, len));
        let (quote, width) = first_char(&bytes[opening..])?;
        if quote == '"'
            && let Some((end, len)) = standard_end(bytes, opening + 1)
        {
            let value = &bytes[opening + 1..end];
            return tag(
                value,
                if text::line_end(value, 0) < value.len() { Spelling::Mended } else { Spelling::Standard },
                len,
            );
        }
        let single = matches!(quote, '\'' | '‘' | '’');
        let quoted = single || is_quote(quote);
        if !quoted && !COMMON.contains(&name) {
            return None;
        }
        let start = if quoted { opening + width } else { text::line_end(&bytes[..opening], 0) };
        let closes = |c| is_quote(c) || (single && matches!(c, '\'' | '‘' | '’'));
        let (inside, len) = loose_end(bytes, start, closes)?;
        let value = bytes[start..inside].trim_ascii_end();
        let closed = strip_last(value, closes);
        let whole = quoted && closed.is_some() && len > inside && text::line_end(&bytes[..len], 0) == len;
        tag(closed.unwrap_or(value), if whole { Spelling::Loose } else { Spelling::Mended }, len)
    }

    /// The value with its escapes undone. A backslash that escapes nothing is itself.
    #[inline]
    pub(crate) fn value(&self) -> Cow<'a, str> {
        match self.value {
            Value::Plain(value) => Cow::Borrowed(value),
            Value::Raw(raw) => Self::unescape(decode::piece(raw)),
        }
    }

    fn unescape(raw: Cow<'a, str>) -> Cow<'a, str> {
        if !raw.contains(['\\', '\r', '\n']) {
            return raw;
        }
        let mut value = String::new();
        let mut chars = raw.chars().peekable();
        while let Some(c) = chars.next() {
            value.push(match c {
                '\\' => chars.next_if(|next| matches!(next, '\\' | '"')).unwrap_or(c),
                '\r' | '\n' => {
                    // CR LF is one line end.
                    chars.next_if_eq(&'\n');
                    ' '
                }
                _ => c,
            });
        }
        Cow::Owned(value)
    }
}

pub(crate) const fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'+' | b'#' | b'=' | b':' | b'-')
}

#[cfg(feature = "json")]
pub(crate) fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.bytes().all(is_name_byte)
}

/// The offset of the first character at or after `at` that is not a space within the line.
pub(crate) fn skip_blanks(bytes: &[u8], mut at: usize) -> usize {
    while let Some((c, len)) = first_char(&bytes[at..])
        && is_space(c)
        && !matches!(c, '\r' | '\n')
    {
        at += len;
    }
    at
}

/// As [`skip_blanks`], over one line end too.
fn skip_to_next_part(bytes: &[u8], at: usize) -> usize {
    let at = skip_blanks(bytes, at);
    match bytes[at..] {
        [b'\r', b'\n', ..] => skip_blanks(bytes, at + 2),
        [b'\r' | b'\n', ..] => skip_blanks(bytes, at + 1),
        _ => at,
    }
}

/// The name after the bracket, and the offset at which the value opens.
fn name(bytes: &[u8]) -> Option<(&str, usize)> {
    let start = skip_to_next_part(bytes, 1);
    let end = start + bytes[start..].iter().take_while(|&&byte| is_name_byte(byte)).count();
    let name = std::str::from_utf8(&bytes[start..end]).ok()?;
    name.starts_with(|c: char| c.is_ascii_alphanumeric()).then(|| (name, skip_to_next_part(bytes, end)))
}

/// Whether `bytes` starts like a tag: a bracket, a name and a quote.
pub(crate) fn opens(bytes: &[u8]) -> bool {
    let quoted = |(_, opening): (&str, usize)| first_char(&bytes[opening..]).is_some_and(|(c, _)| is_quote(c));
    bytes.starts_with(b"[Event \"") || bytes.starts_with(b"[") && name(bytes).is_some_and(quoted)
}

/// The offset of the first tag in `bytes[from..to]` that starts a line.
pub(crate) fn find_at_line_start(bytes: &[u8], from: usize, to: usize) -> Option<usize> {
    let mut brackets = memchr::memchr_iter(b'[', &bytes[from..to]).map(|found| from + found);
    brackets.find(|&at| starts_line(bytes, at) && opens(&bytes[at..]))
}

/// Whether only spaces and byte order marks stand between the start of a line and `at`.
pub(crate) fn starts_line(bytes: &[u8], at: usize) -> bool {
    let mut before = &bytes[..at];
    loop {
        before = match before {
            [] | [.., b'\n' | b'\r'] => return true,
            [rest @ .., 0xef, 0xbb, 0xbf] | [rest @ .., 0xc2, 0xa0] | [rest @ .., b' ' | b'\t' | 0x1a | 0xa0] => rest,
            _ => return false,
        };
    }
}

/// The offsets of the closing quote and past the bracket, if the value is escaped as the standard asks. It may
/// go on over more lines, as mail programs wrap it, if none of them is blank or starts with a bracket.
fn standard_end(bytes: &[u8], mut at: usize) -> Option<(usize, usize)> {
    loop {
        match *bytes.get(at)? {
            b'"' => {
                let bracket = skip_to_next_part(bytes, at + 1);
                return (bytes.get(bracket) == Some(&b']')).then_some((at, bracket + 1));
            }
            b'\\' if matches!(bytes.get(at + 1), Some(b'"' | b'\\')) => at += 2,
            b'\r' | b'\n' => {
                let is_closed = bytes[..at].trim_ascii_end().ends_with(b"]");
                at = skip_to_next_part(bytes, at);
                if is_closed || matches!(bytes.get(at)?, b'\r' | b'\n' | b'[') {
                    return None;
                }
            }
            _ => at += 1,
        }
    }
}

/// Where a loosely typed value ends, its closing quote included, and the length of the tag.
fn loose_end(bytes: &[u8], start: usize, closes: impl Fn(char) -> bool + Copy) -> Option<(usize, usize)> {
    let after_quote = |end: usize| strip_last(bytes[start..end].trim_ascii_end(), closes).is_some();
    let mut end = start;
    while let Some(found) = memchr::memchr3(b']', b'\r', b'\n', &bytes[end..]).map(|found| end + found) {
        end = found;
        if bytes[end] != b']' {
            break;
        }
        let next = &bytes[skip_blanks(bytes, end + 1)..];
        if after_quote(end) || matches!(next, [] | [b'\r' | b'\n', ..]) || opens(next) {
            return Some((end, end + 1));
        }
        end += 1;
    }
    let end = text::line_end(bytes, end);
    if end < limits::TAG_BYTES && after_quote(end) {
        return Some((end, end));
    }
    // A mail program may have wrapped a long value onto the next line.
    let next = bytes.len() - bytes[end..].trim_ascii_start().len();
    let line = bytes[next..text::line_end(bytes, next)].trim_ascii_end();
    let wrapped = line.ends_with(b"\"]") && !line.contains(&b'[');
    wrapped.then(|| (next + line.len() - 1, next + line.len()))
}

/// `bytes` without its last character, if `wanted` accepts that.
fn strip_last(bytes: &[u8], wanted: impl Fn(char) -> bool) -> Option<&[u8]> {
    let whole_char = |&start: &usize| first_char(&bytes[start..]).is_some_and(|(_, len)| start + len == bytes.len());
    let start = (bytes.len().saturating_sub(4)..bytes.len()).find(whole_char)?;
    wanted(first_char(&bytes[start..])?.0).then(|| &bytes[..start])
}
