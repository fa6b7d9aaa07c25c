//! One line of the list of games.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use rookroll_query::GameRow;

use crate::tui::look::FAINT;
use crate::tui::text::{indent, put, put_right};

const GAP: u16 = 2;
const RESULT: u16 = 7;
const DATE: u16 = 10;
/// The opening has a column where this much is left for it and the event.
const ROOM_FOR_OPENING: u16 = 44;

/// What a line shows. An unknown field is empty.
struct Fields<'a> {
    players: [&'a str; 2],
    ratings: [&'a str; 2],
    result: &'a str,
    date: &'a str,
    event: &'a str,
    chapter: &'a str,
    opening: &'a str,
}

/// The code and the name.
pub(super) fn opening(game: &GameRow) -> String {
    [game.eco.as_deref(), game.opening.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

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
    draw_fields(buffer, area, &format!("{:>digits$}", "#"), &titles, FAINT);
}

pub(super) fn draw(buffer: &mut Buffer, area: Rect, number: &str, game: &GameRow, style: Style) {
    let ratings = [game.white_elo, game.black_elo].map(|elo| elo.map(|elo| elo.to_string()).unwrap_or_default());
    let fields = Fields {
        players: [&game.white, &game.black].map(|name| name.as_deref().unwrap_or_default()),
        ratings: ratings.each_ref().map(String::as_str),
        result: &game.result,
        date: game.date.as_deref().unwrap_or_default(),
        event: game.event.as_deref().unwrap_or_default(),
        chapter: game.chapter.as_deref().unwrap_or_default(),
        opening: &opening(game),
    };
    draw_fields(buffer, area, number, &fields, style);
}

fn draw_fields(buffer: &mut Buffer, area: Rect, number: &str, fields: &Fields<'_>, style: Style) {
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
