//! Adding, reading, replacing and deleting one game.

use std::time::Duration;

use rookroll_notation::GameTree;

use crate::entry::Entry;
use crate::store::Table;
use crate::{Collection, Error, Game, GameId, Incoming, Library};

const LAST_ID: &str = "last-game";

impl Library {
    /// A game with its notes.
    pub fn game(&self, id: GameId) -> Result<Game, Error> {
        self.snapshot(|| {
            let Entry { revision, is_played, has_notes, .. } = self.entry(id)?;
            let key = id.key();
            let pgn = self.store.get(Table::Games, &key)?.ok_or_else(|| self.damaged(Table::Games, &key))?;
            let notes = if has_notes { self.store.get(Table::Notes, &key)? } else { None };
            Ok(Game { id, pgn, notes, revision, is_played })
        })
    }

    /// Keeps a game as a new one, even if it has a twin. The collection is made if need be.
    pub fn add(&mut self, collection: &str, game: &GameTree) -> Result<GameId, Error> {
        let game = Incoming::of_tree(game)?;
        self.transaction(|library| library.add_one(collection, &game))
    }

    /// Deletes a game from all its collections, with its notes, its review, its seat and its links.
    pub fn delete(&mut self, id: GameId) -> Result<(), Error> {
        self.transaction(|library| {
            let entry = library.entry(id)?;
            library.count_out(&entry.collections)?;
            library.remove_records(id, &entry)
        })
    }

    pub(crate) fn add_one(&self, collection: &str, game: &Incoming) -> Result<GameId, Error> {
        let mut collection = self.collection_to_fill(collection)?;
        let id = self.insert(&mut collection, game)?;
        self.save_collection(&collection)?;
        Ok(id)
    }

    /// The caller saves the collection.
    pub(crate) fn insert(&self, collection: &mut Collection, game: &Incoming) -> Result<GameId, Error> {
        let id = self.new_id(game.time)?;
        let mut entry = Entry::default();
        entry.join(collection);
        self.put_record(id, entry, game)?;
        Ok(id)
    }

    /// The caller sees to the notes.
    pub(crate) fn replace_record(&self, old: &Game, game: &Incoming) -> Result<(), Error> {
        if old.pgn != game.pgn && self.has_reviews()? {
            self.remove_review(&old.record())?;
        }
        self.rewrite_record(old.id, game)
    }

    /// The caller sees to the notes and the review.
    pub(crate) fn rewrite_record(&self, id: GameId, game: &Incoming) -> Result<(), Error> {
        let mut entry = self.entry(id)?;
        self.remove_twins(id, &entry)?;
        entry.revision += 1;
        self.put_record(id, entry, game)
    }

    /// The caller sees to the collections.
    pub(crate) fn remove_records(&self, id: GameId, entry: &Entry) -> Result<(), Error> {
        if self.has_reviews()? {
            let game = self.game(id)?;
            self.remove_review(&game.record())?;
            if entry.has_notes {
                self.remove_review(&game.board())?;
            }
        }
        self.remove_seat(id)?;
        self.remove_twins(id, entry)?;
        [Table::Entries, Table::Games, Table::Notes]
            .iter()
            .try_for_each(|&table| self.store.set(table, &id.key(), None))
    }

    fn put_record(&self, id: GameId, mut entry: Entry, game: &Incoming) -> Result<(), Error> {
        entry.describe(game);
        entry.twin_keys = self.add_twins(id, game)?;
        self.save_entry(id, &entry)?;
        self.store.set(Table::Games, &id.key(), Some(&game.pgn))
    }

    /// The first free id from the time of the game, or else one above all that the clock has given.
    fn new_id(&self, time: Option<Duration>) -> Result<GameId, Error> {
        let now = GameId::at((self.clock)());
        let last: u64 = self.load(Table::Meta, LAST_ID)?.unwrap_or(0);
        let mut id = time.map_or(now.max(GameId(last + 1)), GameId::at);
        while self.store.get(Table::Entries, &id.key())?.is_some() {
            id.0 += 1;
        }
        if time.is_none() {
            self.save(Table::Meta, LAST_ID, &id.0)?;
        }
        Ok(id)
    }
}
