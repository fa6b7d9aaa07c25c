//! Reading a line of EPD.

use std::str::FromStr;

use super::{Epd, EpdError};
use crate::text;

/// Takes the next word or string off `rest`. Gives `None` at a semicolon or the end.
fn word(rest: &mut &str) -> Result<Option<String>, EpdError> {
    *rest = rest.trim_start_matches(text::is_space);
    let Some(quoted) = rest.strip_prefix(['"', '“']) else {
        let (word, after) = rest.split_at(rest.find(|c| text::is_space(c) || c == ';').unwrap_or(rest.len()));
        *rest = after;
        return Ok(Some(word.to_owned()).filter(|word| !word.is_empty()));
    };
    let closing = if rest.starts_with('"') { '"' } else { '”' };
    let mut string = String::new();
    let mut chars = quoted.chars();
    loop {
        match chars.next().ok_or(EpdError::UnclosedString)? {
            '\\' if chars.as_str().starts_with(['"', '\\']) => string.extend(chars.next()),
            c if c == closing => break,
            c => string.push(c),
        }
    }
    *rest = chars.as_str();
    Ok(Some(string))
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(mut rest: &str) -> Result<Self, EpdError> {
        let mut fields = Vec::new();
        while fields.len() < 4 || (fields.len() < 6 && starts_with_counter(rest)) {
            let Some(field) = word(&mut rest)? else { break };
            fields.push(field);
        }
        let mut epd = Self::new(fields.join(" ").parse()?);
        while !rest.is_empty() {
            epd.take_operation(&mut rest)?;
            rest = rest.strip_prefix(';').unwrap_or(rest);
        }
        Ok(epd)
    }
}

/// Whether the next word is meant for one of FEN's counters, and is no note such as `1-0` or `00:00`.
pub(crate) fn starts_with_counter(text: &str) -> bool {
    let word = text.trim_start_matches(text::is_space).split(|c| text::is_space(c) || c == ';').next();
    word.is_some_and(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()))
}

impl Epd {
    /// Takes the text up to the next semicolon off `rest`: an operation, or else a free note.
    fn take_operation(&mut self, rest: &mut &str) -> Result<(), EpdError> {
        let whole = *rest;
        let (piece, after) = whole.split_at(whole.find(';').unwrap_or(whole.len()));
        let opcode = piece.split(text::is_space).find(|word| !word.is_empty()).unwrap_or_default();
        // Only the standard's opcodes, which are in lower case, must be used as it asks.
        let is_repeated = self.operands(opcode).is_some();
        if !is_opcode(opcode) || (is_repeated && opcode.starts_with(|c: char| c.is_ascii_uppercase())) {
            self.add_note(piece);
            *rest = after;
            return Ok(());
        }
        if is_repeated {
            return Err(EpdError::Repeated(text::shorten(opcode)));
        }
        word(rest)?;
        let operands: Vec<String> = std::iter::from_fn(|| word(rest).transpose()).collect::<Result<_, _>>()?;
        self.set(opcode, operands)
    }

    fn add_note(&mut self, note: &str) {
        let note = note.trim_matches(text::is_space);
        if !note.is_empty() && !self.note.is_empty() {
            self.note.push_str("; ");
        }
        self.note.push_str(note);
    }
}

pub(super) fn is_opcode(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
