//! One line of the list of games.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::rows::Fields;
use crate::tui::look::FAINT;
use crate::tui::text::{indent, put, put_right};

const GAP: u16 = 2;
const RESULT: u16 = 7;
const DATE: u16 = 10;
/// The opening has a column where this much is left for it and the event.
const ROOM_FOR_OPENING: u16 = 44;

pub(super) fn draw_heading(buffer: &mut Buffer, area: Rect, digits: usize) {
    let titles = Fields {
        players: ["White", "Black"],
        ratings: ["", ""],
        result: "Result",
        date: "Date",
        event: "Event",
        chapter: "",
        opening: "Opening",
    };
    draw(buffer, area, &format!("{:>digits$}", "#"), &titles, FAINT);
}

pub(super) fn draw(buffer: &mut Buffer, area: Rect, number: &str, fields: &Fields<'_>, style: Style) {
    buffer.set_style(area, style);
    let mut rest = put(buffer, area, &format!(" {number}  "), style);
    let name = (rest.width.saturating_sub(RESULT + DATE + 4 * GAP) * 2 / 5).clamp(8, 28);
    let left = rest.width.saturating_sub(2 * name + RESULT + DATE + 4 * GAP);
    let mut next = |width: u16| {
        let cell = Rect { width: width.min(rest.width), ..rest };
        rest = indent(rest, width.saturating_add(GAP));
        cell
    };
    if fields.players == ["", ""] {
        let title = if fields.chapter.is_empty() { fields.event } else { fields.chapter };
        put(buffer, next(2 * name + GAP), title, style);
    } else {
        for (player, rating) in fields.players.into_iter().zip(fields.ratings) {
            let cell = put_right(buffer, next(name), rating, style);
            put(buffer, cell, player, style);
        }
    }
    put(buffer, next(RESULT), fields.result, style);
    put(buffer, next(DATE), fields.date, style);
    put(buffer, next(if left >= ROOM_FOR_OPENING { left * 2 / 5 } else { left }), fields.event, style);
    put(buffer, rest, fields.opening, style);
}
