//! Shapes as pixels.

pub(crate) mod font;
mod path;

use std::collections::HashMap;

use rookroll_core::Piece;
use tiny_skia::{
    FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect,
    SpreadMode, Stroke, Transform,
};

use crate::art::{self, Part};
use crate::scene::{MARGIN, Point, SIDE, SQUARE, Shape};
use crate::theme::{self, Rgba};

/// Pieces are drawn this many times too large and scaled down, which gives smoother edges.
const OVERSAMPLING: u32 = 2;

pub(crate) struct Canvas {
    pixmap: Pixmap,
    /// From the scene's units to pixels.
    transform: Transform,
    sprites: HashMap<Piece, Pixmap>,
}

impl Canvas {
    /// A canvas so many pixels wide, which reaches so many of the scene's units above and below the board's frame.
    pub(crate) fn new(width: u32, above: f32, below: f32) -> Self {
        // Squares of whole pixels have sharp edges, and let each piece be drawn only once.
        let square = (width as f32 * SQUARE / SIDE).floor();
        let scale = square / SQUARE;
        let frame = ((width as f32 - 8.0 * square) / 2.0).floor();
        let left = frame - MARGIN * scale;
        let top = frame + (above * scale).round() - MARGIN * scale;
        let height = width + ((above + below) * scale).round() as u32;
        let mut pixmap = blank(width, height);
        pixmap.fill(color(theme::FRAME));
        Self { pixmap, transform: Transform::from_row(scale, 0.0, 0.0, scale, left, top), sprites: HashMap::new() }
    }

    #[cfg(feature = "png")]
    pub(crate) fn into_pixmap(self) -> Pixmap {
        self.pixmap
    }

    #[cfg(feature = "gif")]
    pub(crate) fn height(&self) -> u32 {
        self.pixmap.height()
    }

    /// Red, green, blue and alpha, row by row.
    #[cfg(feature = "gif")]
    pub(crate) fn pixels(&self) -> &[u8] {
        self.pixmap.data()
    }

    #[cfg(feature = "gif")]
    pub(crate) fn restore(&mut self, pixels: &[u8]) {
        self.pixmap.data_mut().copy_from_slice(pixels);
    }

    pub(crate) fn draw(&mut self, shapes: &[Shape]) {
        for shape in shapes {
            match *shape {
                Shape::Rect { at, size, radius: 0.0, fill } => {
                    if let Some(rect) = Rect::from_xywh(at.0, at.1, size.0, size.1) {
                        self.pixmap.fill_rect(rect, &Paint { anti_alias: false, ..solid(fill) }, self.transform, None);
                    }
                }
                Shape::Rect { at, size, radius, fill } => self.fill(path::rounded_rect(at, size, radius), fill),
                Shape::Disc { centre: (x, y), radius, fill } => self.fill(PathBuilder::from_circle(x, y, radius), fill),
                Shape::Ring { centre: (x, y), radius, width, fill } => {
                    self.fill(
                        PathBuilder::from_circle(x, y, radius).and_then(|path| path.stroke(&pen(width), 4.0)),
                        fill,
                    );
                }
                Shape::Polygon { ref points, fill } => self.fill(path::polygon(points), fill),
                Shape::Text { at: (x, y), size, centred, ref text, fill } => {
                    let left = if centred { x - font::width(text, size) / 2.0 } else { x };
                    self.fill(font::outline(text, size, (left, y)), fill);
                }
                Shape::Piece { at, piece } => self.place(piece, at),
            }
        }
    }

    fn fill(&mut self, path: Option<Path>, fill: Rgba) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &solid(fill), FillRule::Winding, self.transform, None);
        }
    }

    /// Lays a piece over its square, which is on whole pixels. This is several times as fast as `draw_pixmap`.
    fn place(&mut self, piece: Piece, (x, y): Point) {
        let Transform { sx: scale, tx, ty, .. } = self.transform;
        let side = (SQUARE * scale).round() as usize;
        let sprite = self.sprites.entry(piece).or_insert_with(|| sprite(piece, side as u32));
        let left = (x * scale + tx).round() as usize;
        let top = (y * scale + ty).round() as usize;
        let width = self.pixmap.width() as usize;
        let rows = self.pixmap.data_mut().as_chunks_mut::<4>().0.chunks_exact_mut(width).skip(top);
        for (row, over) in rows.zip(sprite.data().as_chunks::<4>().0.chunks_exact(side)) {
            for (pixel, over) in row[left..].iter_mut().zip(over).filter(|(_, over)| over[3] > 0) {
                for channel in 0..3 {
                    let under = u16::from(pixel[channel]) * u16::from(255 - over[3]) / 255;
                    pixel[channel] = over[channel].saturating_add(under as u8);
                }
            }
        }
    }
}

fn blank(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width, height).expect("the width is kept within limits")
}

fn color(Rgba { rgb: [red, green, blue], opacity }: Rgba) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, (opacity * 255.0).round() as u8)
}

fn solid(fill: Rgba) -> Paint<'static> {
    Paint { shader: tiny_skia::Shader::SolidColor(color(fill)), ..Paint::default() }
}

fn pen(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

fn sprite(piece: Piece, side: u32) -> Pixmap {
    let art::Paint { lit, shaded, outline, detail } = art::paint(piece.color);
    let stops = vec![GradientStop::new(0.0, color(lit)), GradientStop::new(1.0, color(shaded))];
    let from = (art::SHADE.0, 0.0).into();
    let to = (art::SHADE.1, 0.0).into();
    let gradient = LinearGradient::new(from, to, stops, SpreadMode::Pad, Transform::identity());
    let body = gradient.map_or_else(|| solid(lit), |shader| Paint { shader, ..Paint::default() });

    let mut large = blank(side * OVERSAMPLING, side * OVERSAMPLING);
    let scale = large.width() as f32 / SQUARE;
    let transform = Transform::from_scale(scale, scale);
    for part in art::parts(piece.role, piece.color) {
        let (path, fill, stroke) = match part {
            Part::Body(data) => (path::parse(data), Some(body.clone()), Some(outline)),
            Part::Ball(x, y, radius) => (PathBuilder::from_circle(x, y, radius), Some(body.clone()), Some(outline)),
            Part::Line(data) | Part::Shine(data) => (path::parse(data), None, Some(detail)),
            Part::Dot(x, y, radius) => (PathBuilder::from_circle(x, y, radius), Some(solid(detail)), None),
        };
        let Some(path) = path else { continue };
        if let Some(fill) = fill {
            large.fill_path(&path, &fill, FillRule::Winding, transform, None);
        }
        if let Some(stroke) = stroke {
            large.stroke_path(&path, &solid(stroke), &pen(art::PEN), transform, None);
        }
    }
    let mut small = blank(side, side);
    let smooth = PixmapPaint { quality: tiny_skia::FilterQuality::Bilinear, ..PixmapPaint::default() };
    let shrink = 1.0 / OVERSAMPLING as f32;
    small.draw_pixmap(0, 0, large.as_ref(), &smooth, Transform::from_scale(shrink, shrink), None);
    small
}
