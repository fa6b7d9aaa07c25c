//! Whose games they are, and which of them are the latest.

use anyhow::{bail, ensure};
use rookroll_coach::insights::{Latest, Moment, PlayedGame};
use rookroll_core::Color;
use rookroll_notation::GameTree;
use rookroll_query::{Found, PlayerName};

use super::Args;
use crate::select::Scan;
use crate::status::Status;
use crate::{data, diagnostics};

const ASK_FOR_A_NAME: &str = "say whose games they are with --me NAME";

/// The player's latest games, the oldest first.
pub(super) fn latest_games(args: &Args) -> anyhow::Result<(Vec<PlayedGame>, Status)> {
    let names = own_names(args);
    let filter = args.games.filter();
    let is_named = !names.is_empty() || filter.players().next().is_some();
    let side = |game: &Found<'_>| match &names[..] {
        [] if is_named => filter.side_of_player(game.header()),
        [] => Some(Color::White),
        names => PlayerName::side_of_any(names, game.header().players()),
    };
    let mut latest = Latest::new(args.last);
    let mut regulars = Regulars::default();
    if filter.is_empty() && args.games.game.is_none() {
        data::fetch_only_newest(args.last as u64);
    }
    let scan = Scan::new(&args.games, args.games.search(), args.threads)?;
    let status = scan.all(
        |game| side(&game).map(|side| (game.to_record().tree, side)),
        |file, report, own| {
            let Some((tree, side)) = own else { return Ok(()) };
            if !is_named {
                regulars.see(&tree)?;
            }
            let mut game = PlayedGame::new(report.number, tree, side);
            game.file = args.games.name_among_several(file).map(str::to_owned);
            latest.add(Moment::of(&game.tree.tags), game);
            Ok(())
        },
    )?;
    let mut games = latest.finish();
    ensure!(
        !games.is_empty(),
        "{}",
        if names.is_empty() { "there is no game to review" } else { "no game has a player of that name" }
    );
    if !is_named {
        let name = regulars.only()?;
        diagnostics::note(format_args!("these are taken as the games of {name}, who is in all of them"));
        for game in &mut games {
            game.side = if game.tree.tags.known("White") == Some(name) { Color::White } else { Color::Black };
        }
    }
    Ok((games, status))
}

/// Those of `--me`, and of the accounts that are read.
fn own_names(args: &Args) -> Vec<PlayerName> {
    args.me.iter().cloned().chain(args.games.account_names()).collect()
}

/// The players who have been in every game so far.
#[derive(Default)]
struct Regulars(Option<Vec<String>>);

impl Regulars {
    fn see(&mut self, tree: &GameTree) -> anyhow::Result<()> {
        let players: Vec<String> =
            ["White", "Black"].iter().filter_map(|tag| tree.tags.known(tag)).map(str::to_owned).collect();
        let regulars = self.0.get_or_insert_with(|| players.clone());
        regulars.retain(|name| players.contains(name));
        ensure!(!regulars.is_empty(), "no player is in every game; {ASK_FOR_A_NAME}");
        Ok(())
    }

    fn only(&self) -> anyhow::Result<&str> {
        match self.0.as_deref().unwrap_or_default() {
            [name] => Ok(name),
            names => bail!("{} are both in every game; {ASK_FOR_A_NAME}", names.join(" and ")),
        }
    }
}
