//! A line of text that is being typed.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Cell, Rect};
use ratatui::style::Style;

use super::look::BOLD;
use super::text::{put, width};

/// Stands for Ctrl-U. No key has this code.
pub(crate) const CLEAR_LINE: KeyCode = KeyCode::Null;
/// In bytes. It is far more than anybody types.
const LONGEST: usize = 64 << 10;

#[derive(Debug, Default)]
pub(crate) struct Field {
    /// The text on each side of the cursor.
    before: String,
    after: String,
}

impl Field {
    pub(crate) fn holding(text: String) -> Self {
        Self { before: text, after: String::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    /// Gives the text, and leaves none.
    pub(crate) fn take(&mut self) -> String {
        std::mem::take(&mut self.before) + &std::mem::take(&mut self.after)
    }

    pub(crate) fn edit(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(c) if self.before.len() + self.after.len() < LONGEST => self.before.push(c),
            KeyCode::Backspace => _ = self.before.pop(),
            CLEAR_LINE => _ = self.take(),
            KeyCode::Delete if !self.after.is_empty() => _ = self.after.remove(0),
            KeyCode::Left => self.before.pop().into_iter().for_each(|c| self.after.insert(0, c)),
            KeyCode::Right if !self.after.is_empty() => self.before.push(self.after.remove(0)),
            KeyCode::Home => self.after = self.take(),
            KeyCode::End => self.before = self.take(),
            _ => {}
        }
    }

    /// Draws a prompt and as much of the text as fits, and gives the place of the cursor.
    pub(crate) fn draw(&self, buffer: &mut Buffer, line: Rect, prompt: &str) -> Cell {
        let line = put(buffer, line, prompt, BOLD);
        let starts = self.before.char_indices().rev().map(|(index, _)| &self.before[index..]);
        let shown = starts.take_while(|tail| width(tail) < line.width).last().unwrap_or("");
        let rest = put(buffer, line, shown, Style::new());
        put(buffer, rest, &self.after, Style::new());
        rest.as_position()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delete_takes_one_character_and_ctrl_u_all() {
        let after = |keys: &[KeyCode]| {
            let mut field = Field::holding("note".to_owned());
            keys.iter().for_each(|&key| field.edit(key));
            field.take()
        };
        assert_eq!(after(&[KeyCode::Delete]), "note");
        assert_eq!(after(&[KeyCode::Home, KeyCode::Delete]), "ote");
        assert_eq!(after(&[KeyCode::Left, CLEAR_LINE]), "");
    }
}
