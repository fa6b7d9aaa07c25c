//! The little of JSON that a page's data needs, so that this crate stays without a serialiser.

use std::fmt::{self, Display, Write};

/// An object whose fields are added one by one.
#[derive(Default)]
pub(super) struct Object(Vec<String>);

impl Object {
    /// Adds a value that displays as JSON.
    pub(super) fn add(&mut self, name: &str, json: impl Display) {
        self.0.push(format!("\"{name}\":{json}"));
    }

    /// Adds a string, unless it is empty.
    pub(super) fn text(&mut self, name: &str, text: &str) {
        if !text.is_empty() {
            self.add(name, Text(text));
        }
    }

    /// Adds a number with three decimals, if there is one.
    pub(super) fn number(&mut self, name: &str, number: Option<f32>) {
        if let Some(number) = number.filter(|number| number.is_finite()) {
            self.add(name, (f64::from(number) * 1000.0).round() / 1000.0 + 0.0);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.0.join(","))
    }
}

/// An array of values that display as JSON.
pub(super) fn array(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(","))
}

/// A string, without control characters.
pub(super) struct Text<'a>(pub(super) &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|c| match c {
            '"' | '\\' => write!(f, "\\{c}"),
            '\n' | '\r' | '\t' => f.write_char(' '),
            _ if c.is_control() => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })?;
        f.write_char('"')
    }
}

/// JSON as the text of an element. Its many quotation marks need no escaping there.
pub(super) fn as_text(json: impl Display) -> String {
    json.to_string().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
