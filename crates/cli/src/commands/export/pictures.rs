//! `export --to svg|png|gif|html`

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use rookroll_core::{Chess, Color};
use rookroll_dice::{DiceChess, Rule};
use rookroll_notation::{GameTree, Variant, fen};
use rookroll_query::Opening;
use rookroll_render::html::Page;
use rookroll_render::{Diagram, Gif, caption};

use super::{Args, Format, next_sound_game};
use crate::diagnostics;
use crate::input::no_such_ply;
use crate::output::Output;
use crate::select::Games;
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct PictureArgs {
    /// Draw this position in place of a file's, as SVG or PNG; it needs no kings
    #[arg(long, value_name = "FEN", conflicts_with_all = ["files", "game", "ply"])]
    pub(super) fen: Option<String>,

    /// Say under an SVG or a PNG whose move it is [default: only for a --fen that tells]
    #[arg(long)]
    turn: bool,

    /// Show the board from Black's side
    #[arg(long)]
    flip: bool,

    /// The width of an SVG, a PNG or a GIF in pixels, from 100 to 2000
    #[arg(long, value_name = "PIXELS", default_value_t = 528, value_parser = clap::value_parser!(u32).range(100..=2000))]
    size: u32,

    /// How long a GIF shows each move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(20..=60_000))]
    delay: u64,

    /// Start a GIF after so many moves of the main line; --ply says where it stops
    #[arg(long, value_name = "N")]
    from_ply: Option<usize>,
}

impl PictureArgs {
    fn bottom(&self) -> Color {
        if self.flip { Color::Black } else { Color::White }
    }

    /// Refuses flags that the format would pass over.
    pub(super) fn check(&self, format: Format) -> anyhow::Result<()> {
        let is_diagram = matches!(format, Format::Svg | Format::Png);
        ensure!(is_diagram || self.fen.is_none(), "--fen is for --to svg and --to png");
        ensure!(is_diagram || !self.turn, "--turn is for --to svg and --to png");
        ensure!(format == Format::Gif || self.from_ply.is_none(), "--from-ply is for --to gif");
        Ok(())
    }

    fn write(&self, mut diagram: Diagram, format: Format, out: &mut Output) -> anyhow::Result<()> {
        diagram.bottom = self.bottom();
        diagram.shows_turn |= self.turn;
        match format {
            Format::Png => Ok(diagram.write_png(self.size, out)?),
            _ => Ok(out.write_all(diagram.to_svg(self.size).as_bytes())?),
        }
    }

    /// Each of these says whether it wrote anything.
    pub(super) fn diagram(
        &self,
        format: Format,
        games: &mut Games,
        ply: Option<usize>,
        out: &mut Output,
    ) -> anyhow::Result<bool> {
        let Some(tree) = first_game(games, ply)? else { return Ok(false) };
        self.write(Diagram::at(&tree, tree.end()), format, out).map(|()| true)
    }

    pub(super) fn gif(&self, games: &mut Games, ply: Option<usize>, out: &mut Output) -> anyhow::Result<bool> {
        let first = self.from_ply.unwrap_or(0);
        if let Some(last) = ply.filter(|&last| last < first) {
            bail!("--from-ply {first} comes after --ply {last}");
        }
        let Some(tree) = first_game(games, ply)? else { return Ok(false) };
        if tree.at_ply(first).is_none() {
            return Err(no_such_ply(first, tree.main_line().count()));
        }
        let gif = Gif::new().width(self.size).delay(Duration::from_millis(self.delay));
        gif.bottom(self.bottom()).start_at(first).write(&tree, out)?;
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
        page.add_with_opening(&first, None, Opening::of_tree(&first))?;
        while let Some(tree) = next_sound_game(games, None)? {
            page.add_with_opening(&tree, None, Opening::of_tree(&tree))?;
        }
        page.finish()?;
        Ok(true)
    }
}

/// `export --fen`
pub(super) fn draw_fen(args: &Args, fen: &str, mut out: Output) -> anyhow::Result<Status> {
    let read = fen::parse_forgiving(fen, Variant::Chess).context("the position in --fen is wrong")?;
    let setup = read.setup;
    let rule = args.games.dice.rule.or(setup.has_unspent_dice().then_some(Rule::Three));
    let of_game = match rule {
        Some(rule) => DiceChess::from_setup(&setup, rule).map(|position| Diagram::new(&position)),
        None => Chess::from_setup(&setup).map(|position| Diagram::new(&position)),
    };
    let mut diagram = of_game.unwrap_or_else(|_| Diagram::of_board(setup.board, setup.turn));
    diagram.shows_turn = read.names_turn;
    args.pictures.write(diagram, args.to, &mut out)?;
    out.finish().map(|()| Status::Success)
}

/// A picture holds one game.
fn first_game(games: &mut Games, ply: Option<usize>) -> anyhow::Result<Option<GameTree>> {
    let tree = next_sound_game(games, ply)?;
    let place = format!("game {} of {}", games.number, games.name);
    if games.next()?.is_some() {
        diagnostics::note(format_args!("this is {place}; choose another with --game"));
    }
    Ok(tree)
}
