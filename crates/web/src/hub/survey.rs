//! The games that a player's insights are made of.

use rookroll_coach::insights::{GAMES, Latest, Moment, NODES, PlayedGame, Survey};
use rookroll_coach::repertoire::Findings;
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
pub(super) struct OpenSurvey {
    pub(super) survey: Survey,
    /// Where each of its games is.
    pub(super) sources: Vec<Source>,
    /// Where the games left the repertoire. No review changes that.
    pub(super) departures: Findings,
    pub(super) search: Option<SearchId>,
}

impl OpenSurvey {
    pub(super) fn new(
        games: &Games,
        player: Option<&PlayerName>,
        repertoire: &Repertoire,
        library: &Library,
    ) -> Result<Self, Error> {
        let (sources, mut games): (Vec<_>, Vec<_>) = latest_games(games, player, library)?.into_iter().unzip();
        for (number, game) in (1..).zip(&mut games) {
            game.number = number;
        }
        let mut survey = Survey::new(games, NODES, library)?;
        survey.skip_longer_than(limits::REVIEWED_PLIES);
        let departures = survey.departures(repertoire);
        Ok(Self { survey, sources, departures, search: None })
    }
}

/// The player's latest games, or else the owner's. A game that is still being played here gets no engine's help.
fn latest_games(
    games: &Games,
    player: Option<&PlayerName>,
    library: &Library,
) -> Result<Vec<(Source, PlayedGame)>, Error> {
    let named = |tree: &GameTree| player?.side_in(["White", "Black"].map(|tag| tree.tags.known(tag)));
    let mut latest = Latest::new(GAMES);
    let mut add = |source: Source, tree: GameTree, side| {
        latest.add(Moment::of(&tree.tags), (source, PlayedGame::new(0, tree, side)));
    };
    match games {
        Games::Kept(name) => {
            let ids = match player {
                Some(player) => library.ids_of_player(name.as_deref(), player)?,
                None => library.ids(name.as_deref())?,
            };
            for id in ids {
                let game = library.game(id)?;
                let tree = game.record();
                if game.is_played && tree.result() == GameResult::Unknown {
                    continue;
                }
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
