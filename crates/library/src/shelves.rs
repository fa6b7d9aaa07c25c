//! Records that the library keeps for others, and need not understand.

use rookroll_notation::GameTree;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::store::Table;
use crate::{Error, Library};

/// A kind of record whose type and keys are the caller's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shelf {
    /// Positions to practise, with their schedule.
    Cards,
    /// Repertoires.
    Repertoires,
    /// Accounts on other sites, with how far their games have been fetched.
    Accounts,
    /// All else that a front end remembers.
    Settings,
}

impl Shelf {
    fn table(self) -> Table {
        match self {
            Self::Cards => Table::Cards,
            Self::Repertoires => Table::Repertoires,
            Self::Accounts => Table::Accounts,
            Self::Settings => Table::Settings,
        }
    }
}

impl Library {
    /// The record under a key.
    pub fn get<T: DeserializeOwned>(&self, shelf: Shelf, key: &str) -> Result<Option<T>, Error> {
        self.load(shelf.table(), key)
    }

    /// The records whose keys start with `prefix`, in the order of their keys.
    pub fn all<T: DeserializeOwned>(&self, shelf: Shelf, prefix: &str) -> Result<Vec<(String, T)>, Error> {
        self.load_all(shelf.table(), prefix)
    }

    /// Keeps a record in place of any other under its key.
    pub fn put<T: Serialize + ?Sized>(&mut self, shelf: Shelf, key: &str, value: &T) -> Result<(), Error> {
        self.transaction(|library| library.save(shelf.table(), key, value))
    }

    /// Forgets the record under a key, if there is one.
    pub fn remove(&mut self, shelf: Shelf, key: &str) -> Result<(), Error> {
        self.transaction(|library| library.store.set(shelf.table(), key, None))
    }

    /// The kept review of a game with these players, moves, rolls and result, which need not be kept itself. One that
    /// is no `T` counts as none, since it can be made again.
    pub fn review<T: DeserializeOwned>(&self, game: &GameTree) -> Result<Option<T>, Error> {
        let json = self.store.get(Table::Reviews, &review_key(game))?;
        Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
    }

    /// Keeps a game's review in place of any earlier one.
    pub fn put_review<T: Serialize + ?Sized>(&mut self, game: &GameTree, review: &T) -> Result<(), Error> {
        self.transaction(|library| library.save(Table::Reviews, &review_key(game), review))
    }

    /// Whether any review is kept.
    pub(crate) fn has_reviews(&self) -> Result<bool, Error> {
        Ok(!self.texts(Table::Reviews, "", 1)?.is_empty())
    }

    pub(crate) fn remove_review(&self, game: &GameTree) -> Result<(), Error> {
        self.store.set(Table::Reviews, &review_key(game), None)
    }
}

/// All that a review depends on: the game, its players, the start, each move with its rolls, and the result.
fn review_key(game: &GameTree) -> String {
    let start = game.start();
    let rule = start.dice().map(|dice| dice.rule().to_string());
    let mut parts = vec![rule.unwrap_or_default(), start.to_string()];
    for id in game.main_line() {
        parts.extend(game[id].rolls().iter().map(ToString::to_string));
        parts.extend(game.uci(id).map(|uci| uci.to_string()));
    }
    parts.push(game.result().to_string());
    parts.extend(["White", "Black"].map(|tag| game.tags.known(tag).unwrap_or("?").to_owned()));
    parts.join(" ")
}
