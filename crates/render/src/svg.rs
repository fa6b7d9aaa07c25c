//! Shapes as SVG.

use std::fmt::{self, Display};

use rookroll_core::{Color, Piece, Role};

use crate::Diagram;
use crate::art::{self, Part};
use crate::scene::{SIDE, Shape};
use crate::theme::Rgba;

pub(crate) const FONT: &str = r#"font-family="system-ui,Segoe UI,Helvetica,Arial,sans-serif" font-weight="600""#;

impl Diagram {
    /// An SVG picture so many pixels wide. It is square, but for strips underneath for a roll or a pass, and for the
    /// side to move.
    #[must_use]
    pub fn to_svg(&self, width: u32) -> String {
        let (shapes, units) = self.picture();
        let height = (width as f32 * units / SIDE).round();
        let pieces = all_pieces().filter(|piece| self.board.pieces(piece.color, piece.role).any());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {SIDE} {units}\" role=\"img\" {FONT}>\n<desc>\n{}</desc>\n\
             <defs>\n{}</defs>\n{}</svg>\n",
            self.to_text(crate::Charset::Ascii),
            Artwork(pieces.collect()),
            Shapes(&shapes),
        )
    }
}

pub(crate) fn all_pieces() -> impl Iterator<Item = Piece> {
    Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| role.of(color)))
}

/// Text that stays text when it is displayed in an element or a quoted attribute of HTML or SVG.
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            '\n' | '\r' | '\t' => f.write_str(" "),
            _ if c.is_control() => f.write_str("\u{fffd}"),
            _ => fmt::Write::write_char(f, c),
        })
    }
}

/// The definitions that [`Shape::Piece`] refers to, each named `rr-` and its FEN letter.
pub(crate) struct Artwork(pub(crate) Vec<Piece>);

impl Display for Artwork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, right) = art::SHADE;
        for color in Color::ALL {
            let art::Paint { lit, shaded, .. } = art::paint(color);
            write!(f, r#"<linearGradient id="rr-{color}" gradientUnits="userSpaceOnUse" x1="{left}" x2="{right}">"#)?;
            writeln!(
                f,
                r#"<stop offset="0" stop-color="{lit}"/><stop offset="1" stop-color="{shaded}"/></linearGradient>"#
            )?;
        }
        for piece in &self.0 {
            let letter = piece.to_char();
            let color = piece.color;
            let pen = art::PEN;
            let art::Paint { outline, detail, .. } = art::paint(color);
            write!(f, r#"<g id="rr-{letter}" fill="url(#rr-{color})" stroke="{outline}" stroke-width="{pen}" "#)?;
            f.write_str(r#"stroke-linejoin="round" stroke-linecap="round">"#)?;
            for part in art::parts(piece.role, color) {
                match part {
                    Part::Body(path) => write!(f, r#"<path d="{path}"/>"#),
                    Part::Ball(x, y, r) => write!(f, r#"<circle cx="{x}" cy="{y}" r="{r}"/>"#),
                    Part::Line(path) | Part::Shine(path) => {
                        write!(f, r#"<path d="{path}" fill="none" stroke="{detail}"/>"#)
                    }
                    Part::Dot(x, y, r) => {
                        write!(f, r#"<circle cx="{x}" cy="{y}" r="{r}" fill="{detail}" stroke="none"/>"#)
                    }
                }?;
            }
            f.write_str("</g>\n")?;
        }
        Ok(())
    }
}

/// A number to a tenth of a unit.
pub(crate) fn tenths(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}

/// A paint attribute, with its opacity if it has one.
struct Painted(&'static str, Rgba);

impl Display for Painted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(attribute, color) = self;
        if *color == Rgba::INHERITED {
            return write!(f, r#"{attribute}="currentColor""#);
        }
        write!(f, r#"{attribute}="{color}""#)?;
        if color.opacity < 1.0 { write!(f, r#" opacity="{}""#, color.opacity) } else { Ok(()) }
    }
}

/// Shapes as elements, one a line.
pub(crate) struct Shapes<'a>(pub(crate) &'a [Shape]);

impl Display for Shapes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|shape| match *shape {
            Shape::Rect { at, size, radius, fill } => {
                let [x, y, width, height] = [at.0, at.1, size.0, size.1].map(tenths);
                let rounded = if radius > 0.0 { format!(r#" rx="{}""#, tenths(radius)) } else { String::new() };
                writeln!(
                    f,
                    r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"{rounded} {}/>"#,
                    Painted("fill", fill)
                )
            }
            Shape::Disc { centre, radius, fill } => {
                let [x, y, r] = [centre.0, centre.1, radius].map(tenths);
                writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{r}" {}/>"#, Painted("fill", fill))
            }
            Shape::Ring { centre: (x, y), radius, width, fill } => {
                let stroke = Painted("stroke", fill);
                writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" stroke-width="{width}" {stroke}/>"#)
            }
            Shape::Polygon { ref points, fill } => {
                let points: Vec<String> = points.iter().map(|&(x, y)| format!("{},{}", tenths(x), tenths(y))).collect();
                writeln!(f, r#"<polygon points="{}" {}/>"#, points.join(" "), Painted("fill", fill))
            }
            Shape::Piece { at: (x, y), piece } => {
                writeln!(f, r##"<use xlink:href="#rr-{}" x="{x}" y="{y}"/>"##, piece.to_char())
            }
            Shape::Text { at: (x, y), size, centred, ref text, fill } => {
                let anchor = if centred { r#" text-anchor="middle""# } else { "" };
                let fill = Painted("fill", fill);
                writeln!(f, r#"<text x="{x}" y="{y}" font-size="{size}"{anchor} {fill}>{}</text>"#, Escaped(text))
            }
        })
    }
}
