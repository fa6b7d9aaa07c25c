//! A box of help over the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::look::BOLD;
use super::text::{indent, put, row, width};

/// Lists keys or commands, with what they do.
pub(crate) fn draw(buffer: &mut Buffer, entries: &[(&str, &str)]) {
    let widest = |texts: &mut dyn Iterator<Item = &str>| texts.map(width).max().unwrap_or(0);
    let keys = widest(&mut entries.iter().map(|entry| entry.0)) + 2;
    let screen = buffer.area;
    let width = (keys + widest(&mut entries.iter().map(|entry| entry.1)) + 4).min(screen.width);
    let height = (entries.len() as u16 + 2).min(screen.height);
    let area = Rect::new((screen.width - width) / 2, (screen.height - height) / 2, width, height);
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let inner = block.inner(area);
    Clear.render(area, buffer);
    block.title(" Help ").title_bottom(" any key closes this ").render(area, buffer);
    for (index, (key, meaning)) in (0..).zip(entries) {
        put(buffer, row(inner, index), key, BOLD);
        put(buffer, indent(row(inner, index), keys), meaning, ratatui::style::Style::new());
    }
}
