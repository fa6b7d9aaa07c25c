//! Requests and replies: fields of text, each ended by a zero byte.

use std::fmt::{Display, Write};
use std::str::FromStr;

use rookroll_core::Color;
use rookroll_dice::Face;
use rookroll_js::{Answer, why};

pub(crate) struct Request<'a>(&'a [u8]);

impl<'a> Request<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// The next field. Past the last, it is empty.
    pub(crate) fn text(&mut self) -> &'a str {
        let end = self.0.iter().position(|&byte| byte == 0).unwrap_or(self.0.len());
        let field = &self.0[..end];
        self.0 = self.0.get(end + 1..).unwrap_or_default();
        std::str::from_utf8(field).unwrap_or_default()
    }

    pub(crate) fn flag(&mut self) -> bool {
        !self.text().is_empty()
    }

    pub(crate) fn value<T: FromStr<Err: Display>>(&mut self) -> Answer<T> {
        self.text().parse().map_err(why)
    }

    pub(crate) fn color(&mut self) -> Answer<Color> {
        match self.text() {
            "w" => Ok(Color::White),
            "b" => Ok(Color::Black),
            _ => Err("a colour is w or b".to_owned()),
        }
    }

    /// All that is left, which may hold any bytes.
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.0
    }
}

/// Reads rolls such as `5,3,2`, or none.
pub(crate) fn faces(text: &str) -> Answer<Vec<Face>> {
    text.split_terminator(',').map(|face| face.parse().map_err(why)).collect()
}

pub(crate) struct Reply(pub(crate) String);

impl Reply {
    pub(crate) const fn new() -> Self {
        Self(String::new())
    }

    /// Ends the field that is being written with these words of ours.
    pub(crate) fn word(&mut self, word: &str) {
        self.0.push_str(word);
        self.0.push('\0');
    }

    /// The same for a record's text, which may hold zero bytes of its own.
    pub(crate) fn text(&mut self, text: &str) {
        for (index, part) in text.split('\0').enumerate() {
            self.0.extend((index > 0).then_some(char::REPLACEMENT_CHARACTER));
            self.0.push_str(part);
        }
        self.0.push('\0');
    }

    pub(crate) fn value(&mut self, value: &dyn Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.0, "{value}\0");
    }

    pub(crate) fn flag(&mut self, is_set: bool) {
        self.word(if is_set { "1" } else { "" });
    }

    /// Begins or goes on with a field.
    pub(crate) fn letter(&mut self, letter: char) {
        self.0.push(letter);
    }
}
