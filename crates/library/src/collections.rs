//! Named collections. A game is in one or more of them.

use serde::{Deserialize, Serialize};

use crate::store::Table;
use crate::{Error, GameId, Library};

/// The collection of the games that were played here.
pub const PLAYED: &str = "Played";
/// The collection of the boards that were set up here.
pub const ANALYSIS: &str = "Analysis";
/// The collection of the games that were imported without a name.
pub const IMPORTED: &str = "Imported";
/// The most characters in a collection's name.
pub const LONGEST_NAME: usize = 100;

const LAST_NUMBER: &str = "last-collection";

/// Some games under a name. It lasts as long as it has a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collection {
    /// Its name, which is matched whatever its case.
    pub name: String,
    /// How many games it has.
    pub games: u64,
    /// What its games know it by, so that a new name changes none of them.
    pub(crate) number: u64,
}

fn key_of(name: &str) -> String {
    name.trim().to_lowercase()
}

fn checked(name: &str) -> Result<String, Error> {
    let name = name.trim();
    let is_fit = (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control);
    is_fit.then(|| name.to_owned()).ok_or(Error::BadName)
}

impl Library {
    /// All collections, by name.
    pub fn collections(&self) -> Result<Vec<Collection>, Error> {
        Ok(self.load_all(Table::Collections, "")?.into_iter().map(|(_, collection)| collection).collect())
    }

    /// The collection of this name, if there is one.
    pub fn collection(&self, name: &str) -> Result<Option<Collection>, Error> {
        self.load(Table::Collections, &key_of(name))
    }

    /// The collections that a game is in, by name.
    pub fn collections_of(&self, id: GameId) -> Result<Vec<Collection>, Error> {
        let numbers = self.entry(id)?.collections;
        Ok(self.collections()?.into_iter().filter(|collection| numbers.contains(&collection.number)).collect())
    }

    /// Gives a collection a name that no other has.
    pub fn rename_collection(&mut self, old: &str, new: &str) -> Result<(), Error> {
        self.transaction(|library| {
            let collection = Collection { name: checked(new)?, ..library.existing_collection(old)? };
            library.store.set(Table::Collections, &key_of(old), None)?;
            match library.collection(new)? {
                Some(other) => Err(Error::NameTaken(other.name)),
                None => library.save_collection(&collection),
            }
        })
    }

    /// Deletes a collection, with those of its games that are in no other. Gives their number.
    pub fn delete_collection(&mut self, name: &str) -> Result<u64, Error> {
        self.transaction(|library| {
            let number = library.existing_collection(name)?.number;
            let mut deleted = 0;
            for id in library.ids(Some(name))? {
                let mut entry = library.entry(id)?;
                entry.collections.retain(|&own| own != number);
                if entry.collections.is_empty() {
                    library.remove_records(id, &entry)?;
                    deleted += 1;
                } else {
                    library.save_entry(id, &entry)?;
                }
            }
            library.store.set(Table::Collections, &key_of(name), None)?;
            Ok(deleted)
        })
    }

    /// Takes a game out of one collection, or with `None` out of all, and puts it into another, which may be new.
    pub fn move_game(&mut self, id: GameId, from: Option<&str>, to: &str) -> Result<(), Error> {
        self.transaction(|library| {
            let mut entry = library.entry(id)?;
            let from = from.map(|name| library.existing_collection(name)).transpose()?;
            let is_left = |number: &mut u64| from.as_ref().is_none_or(|from| from.number == *number);
            let left: Vec<u64> = entry.collections.extract_if(.., is_left).collect();
            library.count_out(&left)?;
            let mut to = library.collection_to_fill(to)?;
            entry.join(&mut to);
            library.save_collection(&to)?;
            library.save_entry(id, &entry)
        })
    }

    pub(crate) fn existing_collection(&self, name: &str) -> Result<Collection, Error> {
        self.collection(name)?.ok_or_else(|| Error::NoSuchCollection(name.to_owned()))
    }

    /// The collection of this name, or a new one. The caller saves it when its games have joined.
    pub(crate) fn collection_to_fill(&self, name: &str) -> Result<Collection, Error> {
        if let Some(collection) = self.collection(name)? {
            return Ok(collection);
        }
        let number = self.load(Table::Meta, LAST_NUMBER)?.unwrap_or(0) + 1;
        self.save(Table::Meta, LAST_NUMBER, &number)?;
        Ok(Collection { name: checked(name)?, games: 0, number })
    }

    pub(crate) fn save_collection(&self, collection: &Collection) -> Result<(), Error> {
        let key = key_of(&collection.name);
        match collection.games {
            0 => self.store.set(Table::Collections, &key, None),
            _ => self.save(Table::Collections, &key, collection),
        }
    }

    /// Counts one game less in each of these collections.
    pub(crate) fn count_out(&self, numbers: &[u64]) -> Result<(), Error> {
        for mut collection in self.collections()?.into_iter().filter(|own| numbers.contains(&own.number)) {
            collection.games = collection.games.saturating_sub(1);
            self.save_collection(&collection)?;
        }
        Ok(())
    }
}
