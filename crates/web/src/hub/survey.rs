//! The games that a player's insights are made of.

use rookroll_coach::insights::{GAMES, Latest, NODES, PlayedGame};
use rookroll_coach::repertoire::{Check, Findings};
use rookroll_library::Library;
use rookroll_notation::{GameResult, GameTree};
use rookroll_query::PlayerName;
use rookroll_session::practice::Repertoire;

use super::SearchId;
use crate::games::Games;
use crate::request::Source;
use crate::row::owner_side;
use crate::{Error, limits};

#[derive(Debug)]
pub(super) struct Survey {
    /// Oldest first.
    pub(super) games: Vec<PlayedGame>,
    pub(super) sources: Vec<Source>,
    pub(super) departures: Findings,
    /// The games that are yet to be reviewed. The last is next.
    pub(super) waiting: Vec<usize>,
    pub(super) search: Option<SearchId>,
}

impl Survey {
    pub(super) fn new(
        games: &Games,
        player: Option<&PlayerName>,
        repertoire: &Repertoire,
        library: &Library,
    ) -> Result<Self, Error> {
        let (sources, mut games): (Vec<_>, Vec<_>) = latest_games(games, player, library)?.into_iter().unzip();
        let mut check = Check::new(repertoire);
        for (number, game) in (1..).zip(&mut games) {
            game.number = number;
            game.review = library.review(&game.tree)?;
            check.add(number, &game.tree, Some(game.side));
        }
        let is_waiting =
            |game: &PlayedGame| game.needs_review(NODES) && game.tree.main_line().count() <= limits::REVIEWED_PLIES;
        let waiting = (0..games.len()).filter(|&index| is_waiting(&games[index])).collect();
        Ok(Self { games, sources, departures: check.finish(), waiting, search: None })
    }
}

/// The player's latest finished games, or else the owner's.
fn latest_games(
    games: &Games,
    player: Option<&PlayerName>,
    library: &Library,
) -> Result<Vec<(Source, PlayedGame)>, Error> {
    let named = |tree: &GameTree| player?.side_in(["White", "Black"].map(|tag| tree.tags.known(tag)));
    let mut latest = Latest::new(GAMES);
    let mut add = |source: Source, tree: GameTree, side| {
        if tree.result() != GameResult::Unknown {
            latest.add(&tree.tags.clone(), (source, PlayedGame::new(0, tree, side)));
        }
    };
    match games {
        Games::Kept(name) => {
            for id in library.ids(name.as_deref())? {
                let game = library.game(id)?;
                let tree = game.record();
                let side = if player.is_some() { named(&tree) } else { owner_side(library, &game, &tree)? };
                if let Some(side) = side {
                    add(id.into(), tree, side);
                }
            }
        }
        Games::File(id, _) => {
            for (number, record) in (1..).zip(games.reader(library)?) {
                let Ok(tree) = record.map_err(Error::unreadable)?.into_tree() else { continue };
                if let Some(side) = named(&tree) {
                    add(Source { id: id.clone(), number: Some(number) }, tree, side);
                }
            }
        }
    }
    Ok(latest.finish())
}
