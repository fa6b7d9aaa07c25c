//! Lines and columns, which are worked out only when somebody needs them.

use crate::decode::{self, BYTE_ORDER_MARK};
use crate::findings::Span;
use crate::{Diagnostic, text};

/// How many bytes of a long line are shown on each side of a token.
const CONTEXT: usize = 80;

/// A place in the decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub(crate) offset: u64,
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Place {
    pub(super) const START: Self = Self { offset: 0, line: 1, column: 1 };

    /// The place after `bytes`, which start here.
    pub(super) fn after(self, bytes: &[u8]) -> Self {
        let offset = self.offset + bytes.len() as u64;
        match memchr::memrchr2(b'\n', b'\r', bytes) {
            Some(end) => {
                Self { offset, line: self.line + text::count_lines(bytes), column: 1 + width(&bytes[end + 1..]) }
            }
            None => Self { offset, column: self.column + width(bytes), ..self },
        }
    }

    /// Describes `span` of `text`, where this place is at `from`.
    pub(super) fn describe<K>(
        self,
        text: &[u8],
        from: usize,
        kind: K,
        span: Span,
        players: Option<&String>,
    ) -> Diagnostic<K> {
        let start = span.start.clamp(from, text.len());
        let Self { line, column, .. } = self.after(&text[from..start]);
        let left = boundary(text, start.saturating_sub(CONTEXT)).min(start);
        let left = memchr::memrchr2(b'\n', b'\r', &text[left..start]).map_or(left, |end| left + end + 1);
        let right = text::line_end(&text[..boundary(text, text.len().min(start + 3 * CONTEXT))], start);
        let end = boundary(text, span.end.clamp(start, right).min(start + 2 * CONTEXT)).min(right);
        let right = boundary(text, right.min(end + CONTEXT)).min(right);
        let before = &text[left..start];
        let mut excerpt = shown(before.strip_prefix(BYTE_ORDER_MARK).unwrap_or(before));
        let token = shown(&text[start..end]);
        let highlight = excerpt.len()..excerpt.len() + token.len();
        excerpt.extend([token.as_str(), &shown(&text[end..right])]);
        Diagnostic { kind, game: 0, line, column, token, excerpt, highlight, players: players.cloned() }
    }
}

/// The same characters that a column counts.
fn shown(bytes: &[u8]) -> String {
    std::str::from_utf8(bytes).map_or_else(|_| decode::chars(bytes).map(|(c, _)| c).collect(), str::to_owned)
}

fn width(bytes: &[u8]) -> u64 {
    (if bytes.is_ascii() { bytes.len() } else { decode::chars(bytes).filter(|&(c, _)| c != '\u{feff}').count() }) as u64
}

/// The first offset from `at` on that is not inside a UTF-8 sequence.
fn boundary(text: &[u8], at: usize) -> usize {
    at + text[at..].iter().take(3).take_while(|&&byte| byte & 0xc0 == 0x80).count()
}
