//! The insights as one web page that needs no network.

use std::io::{self, Write};

use rookroll_render::html::Page;
use rookroll_session::review;

use super::{Insights, PlayedGame};

impl Insights {
    /// Writes the [digest](Self::digest), and after it the games that its examples lead to. It gives the writer back.
    ///
    /// # Errors
    ///
    /// If `out` cannot be written.
    pub fn write_html<W: Write>(&self, games: &[PlayedGame], out: W) -> io::Result<W> {
        let mut digest = self.digest(games);
        let mut shown: Vec<usize> = Vec::new();
        for example in digest.sections.iter_mut().flat_map(|section| &mut section.examples) {
            let index = example.game - 1;
            if !shown.contains(&index) {
                shown.push(index);
            }
            example.game = 1 + shown.iter().take_while(|&&other| other != index).count();
        }
        let mut page = Page::new(out, &digest.title)?;
        page.open_with(&digest)?;
        for game in shown.into_iter().map(|index| &games[index]) {
            // The page draws the review itself.
            let mut tree = game.tree.clone();
            review::remove_notes(&mut tree);
            page.add(&tree, game.own_review().map(|found| review::for_page(&tree, found)).as_ref())?;
        }
        page.finish()
    }
}
