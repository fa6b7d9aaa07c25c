//! The dice, and the words beside them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use rookroll_core::{Move, Position};
use rookroll_dice::Face;
use rookroll_notation::{AnyPosition, GameTree, NodeId};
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
/// A die takes so many columns, with the gap after it.
const DIE_WIDTH: u16 = 8;

/// As [`draw`], for the roll of a record's move.
pub(crate) fn draw_recorded(buffer: &mut Buffer, area: Rect, tree: &GameTree, at: NodeId, look: Look) -> Rect {
    let turn = Situation::at(tree, at, &[]);
    if turn.position().is_within_turn() {
        return draw_turn(buffer, area, turn, look);
    }
    let silent = match tree.before(at) {
        None => "No roll yet".to_owned(),
        Some(before) if tree[at].mv() == Some(Move::PASS) => format!("{} passes", before.turn()),
        Some(_) => "The roll is not recorded".to_owned(),
    };
    let roll = Situation::before_turn(tree, at).and_then(Situation::roll);
    draw(buffer, area, turn.dice_count(), roll.as_ref(), &silent, look)
}

/// As [`draw`], for the side to move.
pub(crate) fn draw_turn(buffer: &mut Buffer, area: Rect, turn: Situation<'_>, look: Look) -> Rect {
    let silent = format!("{} to roll", turn.position().turn());
    draw(buffer, area, turn.dice_count(), turn.roll().as_ref(), &silent, look)
}

/// Draws so many dice at the top of `area`, and gives the area below. `silent` stands in for the words of a roll.
fn draw(buffer: &mut Buffer, area: Rect, count: usize, roll: Option<&Rolls>, silent: &str, look: Look) -> Rect {
    let faces = roll.map_or(&[][..], |roll| &roll.faces[roll.faces.len().saturating_sub(count)..]);
    for index in 0..count {
        let is_spent = roll.is_some_and(|roll| roll.spent.get(index) == Some(&true));
        draw_die(buffer, indent(area, DIE_WIDTH * index as u16), faces.get(index), is_spent, look);
    }
    let words = roll.map_or(silent.to_owned(), ToString::to_string);
    if count > 1 {
        put_wrapped(buffer, Rect { height: area.height.saturating_sub(3).min(2), ..below(area, 3) }, &words, BOLD);
        return below(area, 6);
    }
    let beside = put_wrapped(buffer, Rect { height: area.height.min(3), ..indent(area, 9) }, &words, BOLD);
    if let Some(rerolls) = roll.and_then(|roll| Rolls::rerolls(&roll.faces)) {
        put_wrapped(buffer, beside, &rerolls, FAINT);
    }
    below(area, 4)
}

/// A die that is spent is grey, and without colours it loses its edges.
fn draw_die(buffer: &mut Buffer, area: Rect, face: Option<&Face>, is_spent: bool, look: Look) {
    let (edge, style) = match (look.color, is_spent) {
        (true, false) => (' ', Style::new().fg(BLACK).bg(Color::Indexed(223))),
        (true, true) => (' ', Style::new().fg(Color::Indexed(240)).bg(Color::Indexed(244))),
        (false, false) => ('│', Style::new()),
        (false, true) => (' ', FAINT),
    };
    for (index, pips) in (0..).zip(face.map_or(UNKNOWN, |face| PIPS[face.index()])) {
        put(buffer, row(area, index), &format!("{edge}{pips}{edge}"), style);
    }
}

/// Draws each king's chance of being taken at the top of `area`, and gives the area below.
pub(crate) fn draw_danger(buffer: &mut Buffer, area: Rect, position: &AnyPosition) -> Rect {
    for (index, danger) in (0..).zip(Danger::of(position)) {
        put(buffer, row(area, index), &danger.to_string(), if danger.odds.is_none() { FAINT } else { ALARM });
    }
    below(area, 3)
}
