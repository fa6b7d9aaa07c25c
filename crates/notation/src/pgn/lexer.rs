//! Bytes to tokens. Every byte is white space, an escaped line or part of a token: none is dropped.

use std::ops::Range;

use super::tag::{self, Tag};
use crate::decode::{self, BYTE_ORDER_MARK, first_char};
use crate::report::Warning;
use crate::san::Spelling;
use crate::text::{self, is_space, match_plain};
use crate::tree::SIGNS;
use crate::{GameResult, Glyph, Letters};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind<'a> {
    Tag(Tag<'a>),
    /// Starts like a tag but is none. It takes the rest of its line.
    BadTag,
    Comment(&'a [u8]),
    /// Reaches to the next game's tags, or to the end.
    UnclosedComment,
    /// A move number. `black` says that several dots follow it.
    Number {
        value: u32,
        black: bool,
    },
    Move(Spelling),
    Glyph {
        glyph: Glyph,
        standard: bool,
    },
    /// A sign that has no glyph, and is kept as a comment.
    Remark,
    Open,
    Close,
    Result(GameResult),
    Junk,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind<'a>,
    pub(crate) span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Lexer<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) at: usize,
    pub(crate) letters: Letters,
    /// The first thing between tokens that the standard does not allow there, for the parser to take.
    pub(crate) oddity: Option<(Warning, Range<usize>)>,
    /// A comment ran to the end of the text, so more text could change what it is.
    pub(crate) starved: bool,
    /// No braces are balanced before this offset, which keeps the search for them linear.
    unbalanced_until: usize,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_space();
        let start = self.at;
        let rest = &self.text[start..];
        let (kind, len) = match *rest.first()? {
            b'[' => bracket(rest),
            b'{' => self.comment(),
            b';' => {
                let len = line_len(rest);
                (Kind::Comment(&rest[1..len]), len)
            }
            b'(' if rest.starts_with(b"(=)") => (Kind::Remark, 3),
            b'(' => (Kind::Open, 1),
            b')' => (Kind::Close, 1),
            b'$' => numeric_glyph(rest).unwrap_or_else(|| junk(rest)),
            b'1'..=b'9' => {
                plain_number(rest).or_else(|| result(rest)).or_else(|| number(rest)).unwrap_or_else(|| junk(rest))
            }
            b'!' | b'?' => sign(rest).unwrap_or_else(|| junk(rest)),
            b'0' => result(rest).or_else(|| self.turn()).or_else(|| number(rest)).unwrap_or_else(|| junk(rest)),
            _ => self.turn().or_else(|| result(rest)).or_else(|| sign(rest)).unwrap_or_else(|| junk(rest)),
        };
        self.at += len;
        Some(Token { kind, span: start..self.at })
    }
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at, letters: Letters::ENGLISH, oddity: None, starved: false, unbalanced_until: 0 }
    }

    /// Skips what only separates tokens.
    pub(crate) fn skip_space(&mut self) {
        while let Some(&byte) = self.text.get(self.at) {
            let rest = &self.text[self.at..];
            self.at += match byte {
                b' ' | b'\n' | b'\r' | b'\t' | b'.' => 1,
                b'%' if self.starts_line() => line_len(rest),
                b'!'..=b'~' if byte != b',' => return,
                _ => match first_char(rest) {
                    Some((c, len)) if is_space(c) || matches!(c, '…' | ',') => {
                        let odd = if c == '\u{feff}' { Warning::Encoding } else { Warning::Separator };
                        self.oddity.get_or_insert((odd, self.at..self.at + len));
                        len
                    }
                    _ => return,
                },
            };
        }
    }

    fn starts_line(&self) -> bool {
        let before = &self.text[..self.at];
        matches!(before, [] | [.., b'\n' | b'\r']) || before.ends_with(BYTE_ORDER_MARK)
    }

    fn turn(&self) -> Option<(Kind<'a>, usize)> {
        let (spelling, len) = Spelling::parse_prefix(&self.text[self.at..], self.letters)?;
        // Dashes that touch the move before are not a turn of their own.
        let touches = self.text[..self.at].last().is_some_and(|&last| last.is_ascii_alphanumeric() || last == b'+');
        (!(touches && spelling.is_pass())).then_some((Kind::Move(spelling), len))
    }

    /// A comment may hold braces and tags. One that holds tags and then opens again was never closed.
    fn comment(&mut self) -> (Kind<'a>, usize) {
        let text = self.text;
        let start = self.at;
        let mut from = start + 1;
        loop {
            let brace = memchr::memchr2(b'{', b'}', &text[from..]).map(|found| from + found);
            if let Some(close) = brace.filter(|&brace| text[brace] == b'}') {
                let close = if from > start + 1 { self.balancing_brace().unwrap_or(close) } else { close };
                return (Kind::Comment(&text[start + 1..close]), close + 1 - start);
            }
            self.starved |= brace.is_none();
            match (tag::find_at_line_start(text, from, brace.unwrap_or(text.len())), brace) {
                (Some(tags), _) => return (Kind::UnclosedComment, tags - start),
                (None, None) => return (Kind::UnclosedComment, text.len() - start),
                (None, Some(open)) => from = open + 1,
            }
        }
    }

    /// The `}` that balances the `{` at which the lexer stands, if one does before the next game's tags. The braces in a
    /// later `;` comment do not count.
    fn balancing_brace(&mut self) -> Option<usize> {
        if self.at < self.unbalanced_until {
            return None;
        }
        let mut depth = 0;
        // Whether the standard, by which the first `}` ends a comment, would be outside one here.
        let mut is_outside = false;
        let mut from = self.at;
        while let Some(found) = memchr::memchr3(b'{', b'}', b'[', &self.text[from..]) {
            let at = from + found;
            if is_outside && ends_in_line_comment(&self.text[from..at]) {
                from = text::line_end(self.text, at);
                continue;
            }
            from = at + 1;
            match self.text[at] {
                b'{' => {
                    depth += 1;
                    is_outside = false;
                }
                b'}' if depth == 1 => return Some(at),
                b'}' => {
                    depth -= 1;
                    is_outside = true;
                }
                _ if tag::starts_line(self.text, at) && tag::opens(&self.text[at..]) => {
                    self.unbalanced_until = at;
                    return None;
                }
                _ => {}
            }
        }
        self.unbalanced_until = self.text.len();
        self.starved = true;
        None
    }
}

/// Whether the last line of `bytes` has a `;` that starts a word, and so a comment. In prose, one ends a word.
fn ends_in_line_comment(bytes: &[u8]) -> bool {
    let line_start = memchr::memrchr2(b'\n', b'\r', bytes).unwrap_or(0);
    let opens_comment = |pair: &[u8]| pair[1] == b';' && (pair[0].is_ascii_whitespace() || pair[0] == b'(');
    bytes[line_start..].windows(2).any(opens_comment)
}

/// The length of the line that `bytes` starts, where Unicode's line and paragraph separators end one too.
fn line_len(bytes: &[u8]) -> usize {
    let ends =
        |&at: &usize| matches!(bytes[at..], [b'\n' | b'\r', ..] | [0xc2, 0x85, ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..]);
    (0..bytes.len()).find(ends).unwrap_or(bytes.len())
}

fn bracket(bytes: &[u8]) -> (Kind<'_>, usize) {
    match Tag::parse(bytes) {
        Some((tag, len)) => (Kind::Tag(tag), len),
        None if tag::opens(bytes) => (Kind::BadTag, text::line_end(bytes, 0)),
        None => junk(bytes),
    }
}

#[inline(always)]
fn digits(bytes: &[u8]) -> Option<(u32, usize)> {
    let len = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let value = || bytes[..len].iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0'));
    (1..=9).contains(&len).then(|| (value(), len))
}

fn numeric_glyph(bytes: &[u8]) -> Option<(Kind<'_>, usize)> {
    let (number, len) = digits(&bytes[1..])?;
    Some((Kind::Glyph { glyph: Glyph(number.try_into().ok()?), standard: true }, len + 1))
}

fn result(bytes: &[u8]) -> Option<(Kind<'_>, usize)> {
    // Most numbers are move numbers.
    if matches!(bytes, [b'1'..=b'9', b'.' | b'0'..=b'9', ..] | [b'2'..=b'9', ..]) {
        return None;
    }
    GameResult::parse_prefix(bytes).map(|(result, len)| (Kind::Result(result), len))
}

/// `12.` or `12...`, where no further dot can follow.
#[inline(always)]
fn plain_number(bytes: &[u8]) -> Option<(Kind<'_>, usize)> {
    let (value, len) = digits(bytes)?;
    let (dots, after) = match bytes[len..] {
        [b'.', b'.', b'.', ref after @ ..] => (3, after),
        [b'.', ref after @ ..] => (1, after),
        _ => return None,
    };
    let ends = matches!(after, [b' ' | b'\n', b'A'..=b'z', ..] | [b'A'..=b'z', ..]);
    ends.then_some((Kind::Number { value, black: dots > 1 }, len + dots))
}

fn number(bytes: &[u8]) -> Option<(Kind<'_>, usize)> {
    let (value, mut len) = digits(bytes)?;
    let rest = &bytes[len..];
    let mut dots = 0;
    if rest.first().is_some_and(|next| matches!(next, b'-' | b'/' | b':' | b'=')) {
        return None;
    }
    let start = len;
    for (c, end) in decode::chars(rest) {
        match c {
            '.' => dots += 1,
            '…' => dots += 3,
            _ if is_space(c) => continue,
            _ => break,
        }
        len = start + end;
    }
    Some((Kind::Number { value, black: dots > 1 }, len))
}

fn sign(bytes: &[u8]) -> Option<(Kind<'_>, usize)> {
    let mut longest: Option<(u8, usize)> = None;
    let first = text::plain(first_char(bytes)?.0);
    for &(sign, number) in SIGNS.iter().filter(|(sign, _)| sign.starts_with(first)) {
        if let Some(len) = match_plain(bytes, sign).filter(|&len| longest.is_none_or(|(_, best)| len > best)) {
            longest = Some((number, len));
        }
    }
    let (number, len) = longest?;
    // The N of a novelty must not be taken from a word, or from a knight's move typed with a space.
    let word_follows = match &bytes[len..] {
        [next, ..] if next.is_ascii_alphanumeric() || !next.is_ascii() => true,
        rest => bytes[len - 1] == b'N' && matches!(rest.trim_ascii_start(), [b'a'..=b'h' | b'x' | b'-' | b':', ..]),
    };
    if bytes[0].is_ascii_alphabetic() && word_follows {
        return None;
    }
    let glyph = Glyph(number);
    Some((Kind::Glyph { glyph, standard: glyph.judges_move() && bytes[0].is_ascii() && len <= 2 }, len))
}

fn junk(bytes: &[u8]) -> (Kind<'_>, usize) {
    let mut len = 0;
    for (c, end) in decode::chars(bytes) {
        if len > 0 && (is_space(c) || matches!(c, '{' | '(' | ')' | '[' | ';')) {
            break;
        }
        len = end;
    }
    (Kind::Junk, len)
}
