//! `export --to book`

use anyhow::ensure;
use rookroll_query::book::BookBuilder;
use rookroll_query::{Filter, Header};

use super::Format;
use crate::diagnostics;
use crate::output::Output;
use crate::select::Games;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Books")]
pub(super) struct BookArgs {
    /// Keep only the moves that so many games have
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    min_games: u32,
}

impl BookArgs {
    pub(super) fn check(&self, format: Format) -> anyhow::Result<()> {
        ensure!(format == Format::Book || self.min_games == 1, "--min-games is for --to book");
        Ok(())
    }

    /// Writes the book of every sound game of chess, and says whether there was a move for it. If the filter names a
    /// player, only their moves count.
    pub(super) fn write(
        &self,
        games: &mut Games,
        filter: &Filter,
        ply: Option<usize>,
        out: &mut Output,
    ) -> anyhow::Result<bool> {
        let mut builder = BookBuilder::new().max_ply(ply.unwrap_or(usize::MAX)).min_games(self.min_games);
        let mut dice_games = 0;
        while let Some(tree) = super::next_sound_game(games, None)? {
            let side = filter.side_of_player(&Header::from(&tree.tags));
            dice_games += u64::from(!builder.add_side(&tree, side));
        }
        if dice_games > 0 {
            diagnostics::note(format_args!("a book cannot hold Dice Chess; games left out: {dice_games}"));
        }
        let book = builder.build();
        if book.is_empty() && self.min_games > 1 {
            diagnostics::note(format_args!("no move is in {} games", self.min_games));
        }
        book.write(out)?;
        Ok(!book.is_empty())
    }
}
