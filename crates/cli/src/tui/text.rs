//! Putting text on the screen. All of it passes through here, so none of it can act as an escape code.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::look::{BOLD, FAINT};
use crate::safe_text;

/// How many columns the text takes.
pub(crate) fn width(text: &str) -> u16 {
    safe_text::line(text).width().try_into().unwrap_or(u16::MAX)
}

/// One row of an area, which is empty if the area has no such row.
pub(crate) fn row(area: Rect, index: u16) -> Rect {
    Rect { y: area.y.saturating_add(index), height: u16::from(index < area.height), ..area }
}

/// What is left of an area after so many columns.
pub(crate) fn indent(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// What is left of an area after so many rows.
pub(crate) fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// Writes at the start of an area, with an ellipsis if the text is too long. Gives the area to its right.
pub(crate) fn put(buffer: &mut Buffer, area: Rect, text: &str, style: Style) -> Rect {
    let visible = area.intersection(buffer.area);
    if !visible.is_empty() {
        let is_cut = width(text) > visible.width;
        let room = visible.width - u16::from(is_cut);
        let (x, y) = buffer.set_stringn(visible.x, visible.y, safe_text::line(text), room.into(), style);
        if is_cut {
            buffer.set_string(x, y, "…", style);
        }
    }
    indent(area, width(text))
}

/// Writes at the end of an area. Gives the area to its left, less a space.
pub(crate) fn put_right(buffer: &mut Buffer, area: Rect, text: &str, style: Style) -> Rect {
    let rest = area.width.saturating_sub(width(text));
    put(buffer, indent(area, rest), text, style);
    Rect { width: rest.saturating_sub(u16::from(!text.is_empty())), ..area }
}

/// The words of a text, each cut into parts that are no wider than `room`.
pub(crate) fn words(text: &str, room: u16) -> Vec<String> {
    let mut words = Vec::new();
    for word in safe_text::line(text).split_whitespace() {
        let mut part = String::new();
        let mut used = 0;
        for c in word.chars() {
            let needed = c.width().unwrap_or(0);
            if used + needed > room.max(2).into() {
                words.push(std::mem::take(&mut part));
                used = 0;
            }
            part.push(c);
            used += needed;
        }
        words.push(part);
    }
    words
}

/// The rows that a text takes in an area.
pub(crate) fn wrap(area: Rect, text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words(text, area.width) {
        // The last row takes all that is left, so that an ellipsis shows the cut.
        let is_last = lines.len() >= area.height.into();
        match lines.last_mut() {
            Some(line) if is_last || width(line).saturating_add(width(&word)) < area.width => line.extend([" ", &word]),
            _ => lines.push(word),
        }
    }
    lines
}

/// Writes a text over the rows of an area, and gives the area below it.
pub(crate) fn put_wrapped(buffer: &mut Buffer, area: Rect, text: &str, style: Style) -> Rect {
    let lines = wrap(area, text);
    for (index, line) in (0..).zip(&lines) {
        put(buffer, row(area, index), line, style);
    }
    below(area, lines.len() as u16)
}

/// A row of keys and what they do, as many as fit.
pub(crate) fn put_keys(buffer: &mut Buffer, mut area: Rect, keys: &[(&str, &str)]) {
    for (key, meaning) in keys {
        let meaning = if meaning.is_empty() || key.is_empty() { (*meaning).to_owned() } else { format!(" {meaning}") };
        if width(key) + width(&meaning) <= area.width {
            area = put(buffer, area, key, BOLD);
            area = indent(put(buffer, area, &meaning, FAINT), 2);
        }
    }
}
