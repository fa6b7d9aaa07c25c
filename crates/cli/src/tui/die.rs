//! The die, and the words beside it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use rookroll_core::Position;
use rookroll_dice::Face;
use rookroll_notation::AnyPosition;
use rookroll_render::{Diagram, caption};
use rookroll_session::{Danger, Rolls, Situation};

use super::look::{ALARM, BLACK, BOLD, FAINT, Look};
use super::text::{below, indent, put, put_wrapped, row};

const PIPS: [[&str; 3]; 6] = [
    ["     ", "  ●  ", "     "],
    ["    ●", "     ", "●    "],
    ["    ●", "  ●  ", "●    "],
    ["●   ●", "     ", "●   ●"],
    ["●   ●", "  ●  ", "●   ●"],
    ["●   ●", "●   ●", "●   ●"],
];
const UNKNOWN: [&str; 3] = ["     ", "  ?  ", "     "];

/// As [`draw`], for the roll of a diagram's last move.
pub(crate) fn draw_recorded(buffer: &mut Buffer, area: Rect, diagram: &Diagram, look: Look) -> Rect {
    let words = caption::turn(!diagram.turn, &diagram.rolls, diagram.last_move.is_some_and(|mv| mv.is_pass()));
    let silent = if diagram.last_move.is_none() { "No roll yet" } else { "The roll is not recorded" };
    draw(buffer, area, &diagram.rolls, words.as_deref().unwrap_or(silent), look)
}

/// As [`draw`], for the side to move.
pub(crate) fn draw_turn(buffer: &mut Buffer, area: Rect, turn: Situation<'_>, look: Look) -> Rect {
    let words = turn.roll().map_or_else(|| format!("{} to roll", turn.position().turn()), |roll| roll.to_string());
    draw(buffer, area, turn.rolls(), &words, look)
}

/// Draws the last of the rolls at the top of `area`, and gives the area below.
fn draw(buffer: &mut Buffer, area: Rect, rolls: &[Face], words: &str, look: Look) -> Rect {
    let pips = rolls.last().map_or(UNKNOWN, |face| PIPS[face.index()]);
    let (edge, style) =
        if look.color { (' ', Style::new().fg(BLACK).bg(Color::Indexed(223))) } else { ('│', Style::new()) };
    for (index, pips) in (0..).zip(pips) {
        put(buffer, row(area, index), &format!("{edge}{pips}{edge}"), style);
    }
    let beside = put_wrapped(buffer, Rect { height: area.height.min(3), ..indent(area, 9) }, words, BOLD);
    if let Some(rerolls) = Rolls::rerolls(rolls) {
        put_wrapped(buffer, beside, &rerolls, FAINT);
    }
    below(area, 4)
}

/// Draws each king's chance of being taken at the top of `area`, and gives the area below.
pub(crate) fn draw_danger(buffer: &mut Buffer, area: Rect, position: &AnyPosition) -> Rect {
    for (index, danger) in (0..).zip(Danger::of(position)) {
        put(buffer, row(area, index), &danger.to_string(), if danger.faces.is_empty() { FAINT } else { ALARM });
    }
    below(area, 3)
}
