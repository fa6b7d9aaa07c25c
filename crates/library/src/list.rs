//! Listing and searching the kept games.

use rookroll_query::{Filter, GameRow, PlayerName, Query};

use crate::store::{Order, Table};
use crate::{Error, GameId, Library};

/// One game of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listed {
    /// Its id.
    pub id: GameId,
    /// What a list shows of it.
    pub row: GameRow,
    /// Whether it was played here.
    pub is_played: bool,
    /// Whether there are notes beside it.
    pub has_notes: bool,
}

/// A part of a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// How many games the whole list has.
    pub count: usize,
    /// Those that were asked for, newest first.
    pub games: Vec<Listed>,
}

impl Library {
    /// How many games a collection has, or with `None` the library.
    pub fn count(&self, collection: Option<&str>) -> Result<u64, Error> {
        match collection {
            Some(name) => Ok(self.existing_collection(name)?.games),
            None => Ok(self.ids(None)?.len() as u64),
        }
    }

    /// The games of a collection, or with `None` of the library, oldest first.
    pub fn ids(&self, collection: Option<&str>) -> Result<Vec<GameId>, Error> {
        self.select(collection, Order::Rising, &[], &[])
    }

    /// Those of them that a player is in.
    pub fn ids_of_player(&self, collection: Option<&str>, player: &PlayerName) -> Result<Vec<GameId>, Error> {
        self.select(collection, Order::Rising, &[], &[player])
    }

    /// The games that fit a query, newest first: up to `most` of them, after the first `skip`.
    ///
    /// Words and a player's name are looked for in an index. Any other filter reads the games that are left.
    pub fn list(&self, collection: Option<&str>, query: &Query, skip: usize, most: usize) -> Result<Page, Error> {
        self.snapshot(|| {
            let ids = self.search(collection, query)?;
            let games = ids.iter().skip(skip).take(most).map(|&id| self.listed(id)).collect::<Result<_, _>>()?;
            Ok(Page { count: ids.len(), games })
        })
    }

    /// The ids of all games that fit a query, newest first.
    pub fn search(&self, collection: Option<&str>, query: &Query) -> Result<Vec<GameId>, Error> {
        let players: Vec<&PlayerName> = query.filter.players().collect();
        self.snapshot(|| {
            let candidates = self.select(collection, Order::Falling, query.words(), &players)?;
            if names_only_players(&query.filter) {
                return Ok(candidates);
            }
            let mut ids = Vec::new();
            for id in candidates {
                if query.row_of(&self.game(id)?.annotated()).is_some() {
                    ids.push(id);
                }
            }
            Ok(ids)
        })
    }

    /// What a list shows of one game.
    pub fn listed(&self, id: GameId) -> Result<Listed, Error> {
        let game = self.game(id)?;
        let row = GameRow::of_pgn(&game.annotated()).ok_or_else(|| self.damaged(Table::Games, &id.key()))?;
        Ok(Listed { id, row, is_played: game.is_played, has_notes: game.notes.is_some() })
    }
}

/// Whether a filter asks for nothing but players, of either colour.
fn names_only_players(filter: &Filter) -> bool {
    let add = |plain: Filter, player: &PlayerName| plain.with("player", &player.words().join(" "));
    filter.players().try_fold(Filter::new(), add).is_ok_and(|plain| plain == *filter)
}
