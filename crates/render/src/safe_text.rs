//! Text from a file, made safe for a terminal: escape codes are shown, not obeyed.

use std::borrow::Cow;

/// Control characters, and those that reorder the text round them.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// `text` on one line: line ends and tabs become spaces, and other control characters are spelled `\u001b`.
#[must_use]
pub fn line(text: &str) -> Cow<'_, str> {
    escape(text, ' ')
}

/// As [`line()`], but line feeds stay.
#[must_use]
pub fn lines(text: &str) -> Cow<'_, str> {
    escape(text, '\n')
}

fn escape(text: &str, line_feed: char) -> Cow<'_, str> {
    if !text.contains(|c| is_unsafe(c) && c != line_feed) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => safe.push(line_feed),
            '\t' | '\r' => safe.push(' '),
            // The same spelling as in JSON, which therefore stays valid.
            _ if is_unsafe(c) => safe.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => safe.push(c),
        }
    }
    Cow::Owned(safe)
}
