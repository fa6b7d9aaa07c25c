//! Games as one web page that needs no network.

mod digest;
mod game;
mod json;
mod parts;
mod record;
mod remarks;
mod review;

use std::io::{self, Write};

use rookroll_core::Color;
use rookroll_dice::Face;
use rookroll_notation::GameTree;

pub use digest::{Digest, Example, Plot, Section, Series};
pub use parts::{moves, reviewed_moves, shared_files};
pub use review::{Badge, Review, ReviewedPly, Totals};

use crate::scene::{self, DIE};
use crate::svg::{Artwork, Escaped, Shapes, all_pieces};
use crate::theme;

/// A page that steps through games by keys and clicks. Each game is written as it is added, and the
/// first shows while the rest are loading.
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
    has_games: bool,
}

impl<W: Write> Page<W> {
    /// Begins a page.
    ///
    /// # Errors
    ///
    /// If `out` cannot be written.
    pub fn new(mut out: W, title: &str) -> io::Result<Self> {
        write!(
            out,
            include_str!("head.html"),
            title = Escaped(title),
            style = parts::joined_style(),
            artwork = artwork(),
            script = parts::joined_script(),
        )?;
        Ok(Self { out, bottom: Color::White, ply: 0, has_games: false })
    }

    /// Sets the side that sits at the bottom when the page opens.
    pub fn bottom(self, bottom: Color) -> Self {
        Self { bottom, ..self }
    }

    /// Opens the page after so many plies of its first game.
    pub fn open_at(self, ply: usize) -> Self {
        Self { ply, ..self }
    }

    /// Opens the page with findings, whose examples lead to its games. Call it before adding a game.
    ///
    /// # Errors
    ///
    /// If the page cannot be written, or has a game already.
    pub fn open_with(&mut self, digest: &Digest) -> io::Result<()> {
        if self.has_games {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "findings come before a page's games"));
        }
        writeln!(self.out, r#"<p id="findings" hidden>{}</p>"#, json::as_text(digest.to_json()))
    }

    /// Adds a game. With a review, it gets a chart that moves the board when clicked.
    ///
    /// # Errors
    ///
    /// If the page cannot be written.
    pub fn add(&mut self, game: &GameTree, review: Option<&Review>) -> io::Result<()> {
        self.add_with_opening(game, review, None::<&str>)
    }

    /// As [`add`](Self::add), with a name for the opening in place of the one in the game's tags.
    ///
    /// # Errors
    ///
    /// If the page cannot be written.
    pub fn add_with_opening(
        &mut self,
        game: &GameTree,
        review: Option<&Review>,
        opening: Option<impl ToString>,
    ) -> io::Result<()> {
        self.begin_games()?;
        let opening = opening.map(|opening| opening.to_string());
        self.out.write_all(template(game, review, opening.as_deref()).as_bytes())
    }

    fn begin_games(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_games, true) {
            return Ok(());
        }
        writeln!(self.out, r#"<div id="games" {} hidden>"#, self.settings())
    }

    fn settings(&self) -> String {
        format!(r#"data-bottom="{}" data-ply="{}""#, self.bottom, self.ply)
    }

    /// Ends the page, and gives the writer back.
    ///
    /// # Errors
    ///
    /// If the page cannot be written.
    pub fn finish(mut self) -> io::Result<W> {
        self.begin_games()?;
        // The script takes a game to be whole once something follows it. The settings may have changed meanwhile.
        write!(self.out, "<hr {}></div>\n</body>\n</html>\n", self.settings())?;
        self.out.flush().map(|()| self.out)
    }
}

/// Apart from [`Page`], so that it is compiled once and not for each kind of writer.
fn template(game: &GameTree, review: Option<&Review>, opening: Option<&str>) -> String {
    game::Template { game, review, opening }.to_string()
}

/// The pieces and the dice, which the elements refer to.
fn artwork() -> String {
    let die =
        |face: Face| format!("<g id=\"die-{face}\">{}</g>", Shapes(&scene::die(face, (0.0, 0.0), DIE, theme::TEXT)));
    let pieces = Artwork(all_pieces().collect());
    format!("<svg id=\"artwork\" aria-hidden=\"true\"><defs>{pieces}{}</defs></svg>", Face::ALL.map(die).concat())
}
