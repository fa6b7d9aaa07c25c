//! Games that are played here, with what their PGN must not say.

use rookroll_core::Color;
use rookroll_notation::GameTree;
use serde::{Deserialize, Serialize};

use crate::store::Table;
use crate::{Error, GameId, Incoming, Library, PLAYED};

/// What is kept beside a game in play, where no list or download can give it away.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// Fixes the dice and the AI's choices, if they are fixed and that must stay secret.
    pub seed: Option<u64>,
    /// The links of a game between two devices.
    pub invitation: Option<Invitation>,
    /// Whatever else the front end needs to go on, such as running clocks and offers.
    #[serde(default)]
    pub state: serde_json::Value,
}

/// The keys by which others reach a game. A rematch has the same keys as the game before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    /// The secret in the opponent's link.
    pub guest_key: String,
    /// The secret in the watchers' link.
    pub watcher_key: String,
    /// The opponent's side.
    pub guest_side: Color,
    /// Whether the opponent has come.
    pub has_joined: bool,
}

impl Seat {
    fn keys(&self) -> impl Iterator<Item = &String> {
        self.invitation.iter().flat_map(|invitation| [&invitation.guest_key, &invitation.watcher_key])
    }
}

impl Library {
    /// Keeps a new game among the [`PLAYED`] ones, at revision 0. The keys of its invitation lead to it from now on.
    pub fn add_played(&mut self, game: &GameTree, seat: &Seat) -> Result<GameId, Error> {
        let game = Incoming::of_tree(game)?.played_here();
        self.transaction(|library| {
            let id = library.add_one(PLAYED, &game)?;
            library.add_seat(id, seat)?;
            Ok(id)
        })
    }

    /// Keeps a game as it now stands, and gives its new revision. Its notes are carried along.
    ///
    /// It fails with [`Error::Stale`] if the kept game is no longer at `revision`.
    pub fn update_played(&mut self, id: GameId, revision: u64, game: &GameTree, seat: &Seat) -> Result<u64, Error> {
        let incoming = Incoming::of_tree(game)?.played_here();
        self.transaction(|library| {
            let old = library.game(id)?;
            if old.revision != revision {
                return Err(Error::Stale);
            }
            library.replace_record(&old, &incoming)?;
            library.carry_notes(&old, &incoming.pgn)?;
            library.replace_seat(id, seat)?;
            Ok(revision + 1)
        })
    }

    /// A played game's seat.
    pub fn seat(&self, id: GameId) -> Result<Option<Seat>, Error> {
        self.load(Table::Seats, &id.key())
    }

    /// The games that were played by a guest's or a watcher's key, oldest first. There are none once the last has been
    /// deleted: a key never falls back to an earlier game.
    pub fn games_of_key(&self, key: &str) -> Result<Vec<GameId>, Error> {
        Ok(self.load(Table::Links, key)?.unwrap_or_default())
    }

    /// The last of [`games_of_key`](Self::games_of_key).
    pub fn game_of_key(&self, key: &str) -> Result<Option<GameId>, Error> {
        Ok(self.games_of_key(key)?.pop())
    }

    /// The games that some key leads to, oldest first.
    pub fn invited_games(&self) -> Result<Vec<GameId>, Error> {
        let links = self.load_all::<Vec<GameId>>(Table::Links, "")?;
        let mut ids: Vec<GameId> = links.into_iter().filter_map(|(_, mut series)| series.pop()).collect();
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }

    pub(crate) fn add_seat(&self, id: GameId, seat: &Seat) -> Result<(), Error> {
        for key in seat.keys() {
            let mut series = self.games_of_key(key)?;
            series.push(id);
            self.save(Table::Links, key, &series)?;
        }
        self.save(Table::Seats, &id.key(), seat)
    }

    /// Keys that stay the same lead where they did, which may be to a rematch, or nowhere.
    fn replace_seat(&self, id: GameId, seat: &Seat) -> Result<(), Error> {
        if self.seat(id)?.is_some_and(|old| old.keys().eq(seat.keys())) {
            return self.save(Table::Seats, &id.key(), seat);
        }
        self.remove_seat(id)?;
        self.add_seat(id, seat)
    }

    pub(crate) fn remove_seat(&self, id: GameId) -> Result<(), Error> {
        let Some(seat) = self.seat(id)? else { return Ok(()) };
        for key in seat.keys() {
            let mut series = self.games_of_key(key)?;
            if series.last().is_none_or(|&last| last == id) {
                self.store.set(Table::Links, key, None)?;
            } else {
                series.retain(|&own| own != id);
                self.save(Table::Links, key, &series)?;
            }
        }
        self.store.set(Table::Seats, &id.key(), None)
    }
}
