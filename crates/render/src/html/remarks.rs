//! What a record and its review say about one move, as the fields that `script/game.js` calls `Extras`.

use rookroll_core::Square;
use rookroll_notation::{Arrow, Brush, GameTree, Glyph, Highlight, NodeId, Notes};

use super::json::{Object, array};
use super::{Badge, ReviewedPly};
use crate::caption;

/// The glyphs by which ChessBase and Scid ask for a diagram.
const DIAGRAM_GLYPHS: [Glyph; 3] = [Glyph(201), Glyph(220), Glyph(221)];

pub(super) fn of_move(game: &GameTree, id: NodeId, reviewed: Option<&ReviewedPly>) -> Object {
    let notes = &game[id].notes;
    let comment = notes.text();
    let shapes = shapes(&notes.highlights(), &notes.arrows());
    let badge = badge(notes, reviewed);
    let mut extras = Object::default();
    extras.text("clock", &game.clock_after(id).map(caption::clock).unwrap_or_default());
    extras.text("rolled", &caption::roll_of(game, id).unwrap_or_default());
    extras.text("value", &caption::evaluation(game, id).unwrap_or_default());
    extras.text("before", &notes.before);
    extras.text("comment", comment.replace("[#]", "").trim());
    extras.text("mark", badge.map_or("", Badge::name));
    extras.text("tone", notes.glyphs.iter().find_map(|&glyph| Badge::of_glyph(glyph)).map_or("", Badge::name));
    if let Some(reviewed) = reviewed {
        reviewed.add_figures(&mut extras);
    }
    if !shapes.is_empty() {
        extras.add("shapes", array(&shapes));
    }
    let asks_for_diagram = comment.contains("[#]") || notes.glyphs.iter().any(|glyph| DIAGRAM_GLYPHS.contains(glyph));
    if asks_for_diagram || !shapes.is_empty() || matches!(badge, Some(Badge::Mistake | Badge::Blunder)) {
        extras.add("diagram", true);
    }
    extras
}

/// A move with its glyphs, but without one that the review's badge repeats.
pub(super) fn label(game: &GameTree, id: NodeId, reviewed: Option<&ReviewedPly>) -> String {
    let notes = &game[id].notes;
    let badge = badge(notes, reviewed);
    let glyphs = notes.glyphs.iter().filter(|&&glyph| badge.is_none() || Badge::of_glyph(glyph) != badge);
    caption::move_with(game, id, &glyphs.copied().collect::<Vec<_>>())
}

/// The verdict of the review, or else of one that was written into the record as `[%review $2]`.
fn badge(notes: &Notes, reviewed: Option<&ReviewedPly>) -> Option<Badge> {
    match reviewed {
        Some(reviewed) => Badge::ALL.into_iter().find(|badge| reviewed.marks.contains(badge)),
        None => {
            let glyph: Glyph = notes.command("review")?.parse().ok()?;
            Badge::of_glyph(glyph).filter(|_| notes.glyphs.contains(&glyph))
        }
    }
}

/// The marked squares and the arrows. A marked square is an arrow that goes nowhere.
pub(super) fn shapes(highlights: &[Highlight], arrows: &[Arrow]) -> Vec<Object> {
    let circles = highlights.iter().map(|mark| shape(mark.square, mark.square, mark.brush));
    let arrows = arrows.iter().map(|arrow| shape(arrow.from, arrow.to, arrow.brush));
    circles.chain(arrows).collect()
}

fn shape(from: Square, to: Square, brush: Brush) -> Object {
    let color = match brush {
        Brush::Red => "red",
        Brush::Yellow => "yellow",
        Brush::Blue => "blue",
        _ => "green",
    };
    let mut shape = Object::default();
    shape.text("from", &from.to_string());
    shape.text("to", &to.to_string());
    shape.text("color", color);
    shape
}
