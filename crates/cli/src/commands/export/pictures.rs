//! `export --to svg|gif|html`

use std::io::Write;
use std::time::Duration;

use anyhow::bail;
use rookroll_core::Color;
use rookroll_notation::GameTree;
use rookroll_render::html::Page;
use rookroll_render::{Diagram, Gif, caption};

use super::next_sound_game;
use crate::diagnostics;
use crate::input::no_such_ply;
use crate::output::Output;
use crate::select::Games;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct PictureArgs {
    /// Show the board from Black's side
    #[arg(long)]
    flip: bool,

    /// The width of an SVG or a GIF in pixels, from 100 to 2000
    #[arg(long, value_name = "PIXELS", default_value_t = 528, value_parser = clap::value_parser!(u32).range(100..=2000))]
    size: u32,

    /// How long a GIF shows each move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(20..=60_000))]
    delay: u64,
}

impl PictureArgs {
    fn bottom(&self) -> Color {
        if self.flip { Color::Black } else { Color::White }
    }

    /// Each of these says whether it wrote anything.
    pub(super) fn svg(&self, games: &mut Games, ply: Option<usize>, out: &mut Output) -> anyhow::Result<bool> {
        let Some(tree) = first_game(games, ply)? else { return Ok(false) };
        let mut diagram = Diagram::at(&tree, tree.end());
        diagram.bottom = self.bottom();
        out.write_all(diagram.to_svg(self.size).as_bytes())?;
        Ok(true)
    }

    pub(super) fn gif(&self, games: &mut Games, ply: Option<usize>, out: &mut Output) -> anyhow::Result<bool> {
        if out.is_terminal() {
            bail!("a GIF cannot be shown on a terminal; name a file with -o");
        }
        let Some(tree) = first_game(games, ply)? else { return Ok(false) };
        Gif::new().width(self.size).delay(Duration::from_millis(self.delay)).bottom(self.bottom()).write(&tree, out)?;
        Ok(true)
    }

    /// The page holds whole games, and opens at `ply`.
    pub(super) fn html(&self, games: &mut Games, ply: Option<usize>, out: &mut Output) -> anyhow::Result<bool> {
        let Some(first) = next_sound_game(games, None)? else { return Ok(false) };
        let plies = first.main_line().count();
        if let Some(ply) = ply.filter(|&ply| ply > plies) {
            return Err(no_such_ply(ply, plies));
        }
        let title = Color::ALL.map(|color| caption::player(&first.tags, color)).join(" – ");
        let mut page = Page::new(out, &title)?.bottom(self.bottom()).open_at(ply.unwrap_or(0));
        page.add(&first, None)?;
        while let Some(tree) = next_sound_game(games, None)? {
            page.add(&tree, None)?;
        }
        page.finish()?;
        Ok(true)
    }
}

/// A picture holds one game.
fn first_game(games: &mut Games, ply: Option<usize>) -> anyhow::Result<Option<GameTree>> {
    let tree = next_sound_game(games, ply)?;
    if let Some(next) = games.next()? {
        let number = next.report.number - 1;
        diagnostics::note(format_args!("this is game {number} of {}; choose another with --game", games.name));
    }
    Ok(tree)
}
