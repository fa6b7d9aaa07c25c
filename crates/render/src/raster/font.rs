//! Text as outlines, in DejaVu Sans Condensed Bold, which covers the Latin, Greek and Cyrillic scripts.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::scene::Point;

static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans_condensed::bold(), 0).expect("the built-in font is sound"));

/// The glyph of a character and how far it advances, in parts of the font's size.
fn glyph(c: char) -> (GlyphId, f32) {
    let id = FACE.glyph_index(c).unwrap_or_default();
    (id, f32::from(FACE.glyph_hor_advance(id).unwrap_or(0)) / f32::from(FACE.units_per_em()))
}

pub(crate) fn width(text: &str, size: f32) -> f32 {
    text.chars().map(|c| glyph(c).1 * size).sum()
}

/// The text, cut short with an ellipsis if it is wider than `room`.
#[cfg(feature = "gif")]
pub(crate) fn fit(text: &str, size: f32, room: f32) -> String {
    // More characters than this never fit, and need not be measured.
    let mut text: String = text.chars().take(120).collect();
    if width(&text, size) > room {
        while width(&text, size) + width("…", size) > room && text.pop().is_some() {}
        text = format!("{}…", text.trim_end());
    }
    text
}

pub(super) fn outline(text: &str, size: f32, at: Point) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), at, scale: size / f32::from(FACE.units_per_em()) };
    for (id, advance) in text.chars().map(glyph) {
        FACE.outline_glyph(id, &mut pen);
        pen.at.0 += advance * size;
    }
    pen.path.finish()
}

struct Pen {
    path: PathBuilder,
    at: Point,
    scale: f32,
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> Point {
        (self.at.0 + x * self.scale, self.at.1 - y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (x1, y1) = self.place(x1, y1);
        let (x, y) = self.place(x, y);
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (x1, y1) = self.place(x1, y1);
        let (x2, y2) = self.place(x2, y2);
        let (x, y) = self.place(x, y);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
