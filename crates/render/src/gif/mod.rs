//! A game as an animated GIF.

mod palette;

use std::io::{self, Write};
use std::time::Duration;

use rookroll_core::Color;
use rookroll_notation::{GameResult, GameTree, NodeId};

use self::palette::Palette;
use crate::raster::{Canvas, font};
use crate::scene::{self, MARGIN, SIDE, Shape};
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
    first_ply: usize,
}

impl Gif {
    /// Seen by White, 528 pixels wide, at a move a second.
    pub const fn new() -> Self {
        Self { width: 528, delay: Duration::from_secs(1), bottom: Color::White, first_ply: 0 }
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

    /// Starts after so many plies, or at the end of a game that has fewer.
    pub const fn start_at(self, ply: usize) -> Self {
        Self { first_ply: ply, ..self }
    }

    /// Writes the animation, a frame at a time.
    ///
    /// # Errors
    ///
    /// If `out` cannot be written.
    pub fn write(&self, game: &GameTree, mut out: impl Write) -> io::Result<()> {
        self.write_frames(game, &mut out)
    }

    fn write_frames(&self, game: &GameTree, out: &mut dyn Write) -> io::Result<()> {
        let mut canvas = Canvas::new(self.width, ABOVE, BELOW);
        let empty = Diagram { bottom: self.bottom, ..Diagram::new(game.start()) };
        canvas.draw(&[empty.squares(), empty.coordinates()].concat());
        let background = canvas.pixels().to_vec();

        let mut palette = Palette::new();
        let mut encoder =
            gif::Encoder::new(out, self.width as u16, canvas.height() as u16, &palette.bytes()).map_err(to_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io)?;
        let mut shown = vec![0; background.len()];
        let first = game.at_ply(self.first_ply).unwrap_or_else(|| game.end());
        for id in std::iter::successors(Some(first), |&id| game[id].next()) {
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
    let mut shapes = Vec::new();
    let mut right = SIDE - MARGIN;
    if diagram.mover() == color && (id != NodeId::ROOT || diagram.within_turn) {
        (shapes, right) = diagram.dice_shapes(top);
        let label = font::fit(&caption::numbered_move(game, id), SIZE, 320.0);
        right -= font::width(&label, SIZE) + 8.0;
        shapes.push(text(right, label, theme::LAST_MOVE.faded(1.0)));
    }
    shapes.extend(scene::side_disc(color, top));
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
