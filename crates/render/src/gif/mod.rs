//! A game as an animated GIF.

mod canvas;
mod font;
mod palette;
mod path;

use std::io::{self, Write};
use std::time::Duration;

use rookroll_core::Color;
use rookroll_notation::{GameResult, GameTree, NodeId};

use self::canvas::Canvas;
use self::palette::Palette;
use crate::scene::{DIE, MARGIN, SIDE, SQUARE, Shape};
use crate::{Diagram, caption, theme};

/// How far the picture reaches above and below the board's frame, for the players. The frame's top edge is free too.
const ABOVE: f32 = 70.0;
const BELOW: f32 = 100.0;

/// How to animate a game's main line, with the players, their moves and their rolls.
///
/// ```
/// use rookroll_notation::GameTree;
/// use rookroll_render::Gif;
///
/// let game: GameTree = "1. e4 e5 *".parse()?;
/// let mut bytes = Vec::new();
/// Gif::new().width(220).write(&game, &mut bytes)?;
/// assert!(bytes.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Gif {
    width: u32,
    delay: Duration,
    bottom: Color,
}

impl Gif {
    /// Seen by White, 528 pixels wide, at a move a second.
    pub const fn new() -> Self {
        Self { width: 528, delay: Duration::from_secs(1), bottom: Color::White }
    }

    /// Sets the width in pixels, which is kept between 100 and 2,000.
    pub fn width(self, width: u32) -> Self {
        Self { width: width.clamp(100, 2000), ..self }
    }

    /// Sets how long each move shows. The last one shows three seconds longer.
    pub const fn delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Sets the side that sits at the bottom.
    pub const fn bottom(self, bottom: Color) -> Self {
        Self { bottom, ..self }
    }

    /// Writes the animation, a frame at a time.
    ///
    /// # Errors
    ///
    /// If `out` cannot be written.
    pub fn write(&self, game: &GameTree, out: impl Write) -> io::Result<()> {
        // Squares of whole pixels have sharp edges, and let each piece be drawn only once.
        let square = (self.width as f32 * SQUARE / SIDE).floor();
        let scale = square / SQUARE;
        let top = ((ABOVE + MARGIN) * scale).round() - MARGIN * scale;
        let left = ((self.width as f32 - 8.0 * square) / 2.0).floor() - MARGIN * scale;
        let height = (top + (SIDE + BELOW) * scale).round() as u32;
        let mut canvas = Canvas::new(self.width, height, scale, (left, top));

        let empty = Diagram { bottom: self.bottom, ..Diagram::new(game.start()) };
        canvas.draw(&[empty.squares(), empty.coordinates()].concat());
        let background = canvas.pixels().to_vec();

        let mut palette = Palette::new();
        let mut encoder = gif::Encoder::new(out, self.width as u16, height as u16, &palette.bytes()).map_err(to_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io)?;
        let mut shown = vec![0; background.len()];
        for id in std::iter::once(NodeId::ROOT).chain(game.main_line()) {
            let diagram = Diagram { bottom: self.bottom, ..Diagram::at(game, id) };
            canvas.restore(&background);
            canvas.draw(&diagram.contents());
            for (color, top) in [(!self.bottom, 16.0 - ABOVE), (self.bottom, SIDE + 12.0)] {
                canvas.draw(&player_bar(game, id, &diagram, color, top));
            }
            let is_last = game[id].next().is_none();
            let delay = self.delay.saturating_add(Duration::from_secs(if is_last { 3 } else { 0 }));
            let mut frame = palette.changes(&mut shown, canvas.pixels(), self.width as usize);
            // Browsers slow down anything under two hundredths of a second.
            frame.delay = (delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
            encoder.write_frame(&frame).map_err(to_io)?;
        }
        encoder.into_inner().map_err(to_io)?.flush()
    }
}

impl Default for Gif {
    fn default() -> Self {
        Self::new()
    }
}

fn to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// A player's name, with the points at the end of the game, and the move and rolls if they have just moved.
fn player_bar(game: &GameTree, id: NodeId, diagram: &Diagram, color: Color, top: f32) -> Vec<Shape> {
    const SIZE: f32 = 32.0;
    let text =
        |left: f32, text: String, fill| Shape::Text { at: (left, top + 46.0), size: SIZE, centred: false, text, fill };
    let (mut shapes, mut right) = (Vec::new(), SIDE - MARGIN);
    if diagram.turn != color && id != NodeId::ROOT {
        (shapes, right) = diagram.dice(top);
        let label = font::fit(&caption::numbered_move(game, id), SIZE, 320.0);
        right -= font::width(&label, SIZE) + 8.0;
        shapes.push(text(right, label, theme::LAST_MOVE.faded(1.0)));
    }
    let centre = (MARGIN + 16.0, top + DIE / 2.0);
    shapes.push(Shape::Disc { centre, radius: 16.0, fill: theme::TEXT });
    if color == Color::Black {
        shapes.push(Shape::Disc { centre, radius: 13.5, fill: theme::INK });
    }
    let mut left = MARGIN + 48.0;
    let result = game.result();
    if game[id].next().is_none() && result != GameResult::Unknown {
        let points = result.winner().map_or("½", |winner| if winner == color { "1" } else { "0" });
        shapes.push(text(left, points.to_owned(), theme::LAST_MOVE.faded(1.0)));
        left += 44.0;
    }
    shapes.push(text(left, font::fit(&caption::player(&game.tags, color), SIZE, right - left - 20.0), theme::TEXT));
    shapes
}
