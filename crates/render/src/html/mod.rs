//! Games as one web page that needs no network.

mod charts;
mod game;
mod review;

use std::io::{self, Write};

use rookroll_core::{Chess, Color};
use rookroll_dice::Face;
use rookroll_notation::GameTree;

pub use review::{Mark, Review, ReviewedPly, Totals};

use crate::scene::{self, DIE, SIDE};
use crate::svg::{Artwork, Escaped, FONT, Shapes, all_pieces};
use crate::{Diagram, theme};

/// A page that steps through games by keys and clicks. Each game is written as it is added, so any number fit.
///
/// ```
/// use rookroll_notation::GameTree;
/// use rookroll_render::html::Page;
///
/// let game: GameTree = "1. e4 {Best by test.} e5 (1... c5) *".parse()?;
/// let mut page = Page::new(Vec::new(), "My games")?;
/// page.add(&game, None)?;
/// assert!(page.finish()?.starts_with(b"<!doctype html>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "the page does not work until it is finished"]
pub struct Page<W> {
    out: W,
    bottom: Color,
    ply: usize,
}

impl<W: Write> Page<W> {
    /// Begins a page.
    ///
    /// # Errors
    ///
    /// If `out` cannot be written.
    pub fn new(mut out: W, title: &str) -> io::Result<Self> {
        let (style, title) = (include_str!("page.css"), Escaped(title));
        write!(out, include_str!("head.html"), title = title, style = style, board = board())?;
        Ok(Self { out, bottom: Color::White, ply: 0 })
    }

    /// Sets the side that sits at the bottom when the page opens.
    pub fn bottom(self, bottom: Color) -> Self {
        Self { bottom, ..self }
    }

    /// Opens the page after so many plies of its first game.
    pub fn open_at(self, ply: usize) -> Self {
        Self { ply, ..self }
    }

    /// Adds a game. With a review, it gets a chart that moves the board when clicked.
    ///
    /// # Errors
    ///
    /// If the page cannot be written.
    pub fn add(&mut self, game: &GameTree, review: Option<&Review>) -> io::Result<()> {
        self.out.write_all(game::Template { game, review }.to_string().as_bytes())
    }

    /// Ends the page, and gives the writer back.
    ///
    /// # Errors
    ///
    /// If the page cannot be written.
    pub fn finish(mut self) -> io::Result<W> {
        let (script, bottom, ply) = (include_str!("page.js"), self.bottom, self.ply);
        write!(
            self.out,
            "<script data-bottom=\"{bottom}\" data-ply=\"{ply}\">\n{script}</script>\n</body>\n</html>\n"
        )?;
        self.out.flush().map(|()| self.out)
    }
}

/// The empty board, with the artwork and the layers that the script fills.
fn board() -> String {
    let [white, black] = Color::ALL.map(|bottom| Diagram { bottom, ..Diagram::new(&Chess::new()) });
    let die =
        |face: Face| format!("<g id=\"die-{face}\">{}</g>", Shapes(&scene::die(face, (0.0, 0.0), DIE, theme::TEXT)));
    let tint = |id: &str, fill: theme::Rgba| {
        format!(r#"<rect id="{id}" width="100" height="100" fill="{fill}" opacity="{}"/>"#, fill.opacity)
    };
    format!(
        "<svg id=\"board\" viewBox=\"0 0 {SIDE} {SIDE}\" role=\"img\" {FONT}><defs>{}{}{}{}</defs>{}{}\
         <g class=\"seen-by-white\">{}</g><g class=\"seen-by-black\">{}</g><g id=\"pieces\"></g><g id=\"drawings\"></g></svg>",
        Artwork(all_pieces().collect()),
        Face::ALL.map(die).concat(),
        tint("last", theme::LAST_MOVE),
        tint("check", theme::CHECK),
        Shapes(&[scene::backdrop(0.0, SIDE)]),
        Shapes(&white.squares()),
        Shapes(&white.coordinates()),
        Shapes(&black.coordinates()),
    )
}
