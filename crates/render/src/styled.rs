//! SVG pictures in the caller's own colours.

use std::fmt::Write;

use rookroll_core::{Bitboard, Piece, Square};
use rookroll_notation::{Arrow, Brush};

use crate::scene::{self, MARGIN, SIDE, SQUARE, Shape};
use crate::svg::{Artwork, Escaped, FONT, Shapes, all_pieces};
use crate::theme::{self, Rgba};
use crate::{Charset, Diagram};

const NAMESPACES: &str = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

/// What [`Diagram::to_styled_svg`] adds or changes. A colour is any of CSS, such as `teal` or `#cc0000aa`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// Whether to leave out the frame with its coordinates.
    pub is_frameless: bool,
    /// The colour of the frame.
    pub frame: Option<String>,
    /// The colour of the coordinates.
    pub coordinates: Option<String>,
    /// Squares that get another colour, under the marks of the last move and of a check.
    pub squares: Vec<(Square, String)>,
    /// Squares that get a colour over those marks, and under the pieces.
    pub fills: Vec<(Square, String)>,
    /// Squares that are crossed.
    pub crosses: Bitboard,
    /// More arrows, each perhaps with a colour in place of its brush's. One that goes nowhere is a ring.
    pub arrows: Vec<(Arrow, Option<String>)>,
    /// A style sheet. Each piece is in a group with classes such as `white bishop`.
    pub css: String,
}

/// Shapes in a colour of CSS, or else in their own.
fn painted(mut shapes: Vec<Shape>, color: Option<&str>) -> String {
    let Some(color) = color else { return Shapes(&shapes).to_string() };
    for shape in &mut shapes {
        if let Shape::Rect { fill, .. }
        | Shape::Ring { fill, .. }
        | Shape::Polygon { fill, .. }
        | Shape::Text { fill, .. } = shape
        {
            *fill = Rgba::INHERITED;
        }
    }
    format!("<g color=\"{}\">\n{}</g>\n", Escaped(color), Shapes(&shapes))
}

fn size_attributes(width: Option<u32>) -> String {
    width.map(|width| format!(r#" width="{width}" height="{width}""#)).unwrap_or_default()
}

impl Diagram {
    /// A square SVG picture of the board alone. Without a `width` in pixels it fills the space that it is given.
    ///
    /// ```
    /// use rookroll_core::{Chess, Square};
    /// use rookroll_render::{Diagram, Style};
    ///
    /// let mut style = Style::default();
    /// style.fills.push((Square::E4, "teal".to_owned()));
    /// assert!(Diagram::new(&Chess::new()).to_styled_svg(Some(300), &style).contains("teal"));
    /// ```
    #[must_use]
    pub fn to_styled_svg(&self, width: Option<u32>, style: &Style) -> String {
        let corner = if style.is_frameless { MARGIN } else { 0.0 };
        let side = SIDE - 2.0 * corner;
        let kinds = all_pieces().filter(|piece| self.board.pieces(piece.color, piece.role).any());
        format!(
            "<svg {NAMESPACES}{} viewBox=\"{corner} {corner} {side} {side}\" role=\"img\" {FONT}>\n<desc>\n{}</desc>\n\
             <style>{}</style>\n<defs>\n{}</defs>\n{}{}</svg>\n",
            size_attributes(width),
            self.to_text(Charset::Ascii),
            Escaped(&style.css),
            Artwork(kinds.collect()),
            self.ground(style),
            self.figures(style),
        )
    }

    /// All that lies under the pieces.
    fn ground(&self, style: &Style) -> String {
        let tinted = |(square, color): &(Square, String)| painted(vec![self.tint(*square, theme::LIGHT)], Some(color));
        let mut svg = String::new();
        if !style.is_frameless {
            svg += &painted(vec![scene::backdrop(0.0, SIDE)], style.frame.as_deref());
            svg += &painted(self.coordinates(), style.coordinates.as_deref());
        }
        svg += &painted(self.squares(), None);
        svg.extend(style.squares.iter().map(tinted));
        svg += &painted(self.tints(), None);
        svg.extend(style.fills.iter().map(tinted));
        svg
    }

    /// The pieces, and all that lies over them.
    fn figures(&self, style: &Style) -> String {
        let mut svg = String::new();
        for (square, piece) in self.board.iter() {
            let shape = Shape::Piece { at: scene::corner(square, self.bottom), piece };
            let color = piece.color.pick("white", "black");
            let _ = write!(svg, "<g class=\"{color} {}\">{}</g>", piece.role.name(), Shapes(&[shape]));
        }
        svg += &painted(style.crosses.into_iter().map(|square| self.cross(square)).collect(), None);
        svg += &painted(self.drawings(), None);
        for (arrow, color) in &style.arrows {
            let alone = Self { arrows: vec![*arrow], highlights: Vec::new(), ..self.clone() };
            svg += &painted(alone.drawings(), color.as_deref());
        }
        svg
    }

    fn cross(&self, square: Square) -> Shape {
        let (x, y) = scene::centre(square, self.bottom);
        // One arm's outline, turned four times.
        let arm = [(0.0, -8.0), (20.0, -28.0), (28.0, -20.0)];
        let turns = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
        let turned = |(cos, sin): (f32, f32)| arm.map(|(dx, dy)| (x + dx * cos - dy * sin, y + dx * sin + dy * cos));
        Shape::Polygon { points: turns.into_iter().flat_map(turned).collect(), fill: theme::brush(Brush::Red) }
    }
}

/// One piece as a square SVG picture, with an id such as `white-king`. `width` is as for [`Diagram::to_styled_svg`].
#[must_use]
pub fn piece_svg(piece: Piece, width: Option<u32>) -> String {
    format!(
        "<svg {NAMESPACES}{} viewBox=\"0 0 {SQUARE} {SQUARE}\">\n<defs>\n{}</defs>\n<g id=\"{}-{}\">{}</g></svg>\n",
        size_attributes(width),
        Artwork(vec![piece]),
        piece.color.pick("white", "black"),
        piece.role.name(),
        Shapes(&[Shape::Piece { at: (0.0, 0.0), piece }]),
    )
}
