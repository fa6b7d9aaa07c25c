//! Taking in many games, each only once.

use std::ops::AddAssign;

use rookroll_notation::GameTree;
use serde::Serialize;

use crate::game::{goes_further, tree_of};
use crate::{Collection, Error, Game, GameId, IMPORTED, Incoming, Library, merge};

/// What an import has done with its games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// Those that are new to the library, or to the collection that was named.
    pub added: u64,
    /// Those that gave a kept game more moves, a result, more tags or more notes.
    pub updated: u64,
    /// Those that held nothing new.
    pub skipped: u64,
    /// The id of each, in order.
    #[serde(skip)]
    pub ids: Vec<GameId>,
}

impl AddAssign for Imported {
    fn add_assign(&mut self, other: Self) {
        self.added += other.added;
        self.updated += other.updated;
        self.skipped += other.skipped;
        self.ids.extend(other.ids);
    }
}

impl Library {
    /// So many games make a transaction that is quick for their number, and for which other writers hardly wait.
    pub const BATCH: usize = 1_000;

    /// Keeps games in one transaction, in the collection `into` or else in [`IMPORTED`].
    ///
    /// A game that is kept already keeps its id. A copy with more moves or a result takes its place, and one with the
    /// same moves gives it the tags that it lacks. The comments and variations of any copy are added to its notes. It also
    /// joins `into`, if that is given.
    pub fn import(&mut self, into: Option<&str>, games: &[Incoming]) -> Result<Imported, Error> {
        let mut imported = Imported::default();
        if games.is_empty() {
            return Ok(imported);
        }
        self.transaction(|library| {
            let mut collection = library.collection_to_fill(into.unwrap_or(IMPORTED))?;
            for game in games {
                let Some(kept) = library.twin(game)? else {
                    imported.ids.push(library.insert(&mut collection, game)?);
                    imported.added += 1;
                    continue;
                };
                imported.ids.push(kept.id);
                let is_updated = library.update(&kept, game)?;
                if into.is_some() && library.join(kept.id, &mut collection)? {
                    imported.added += 1;
                } else if is_updated {
                    imported.updated += 1;
                } else {
                    imported.skipped += 1;
                }
            }
            library.save_collection(&collection)
        })?;
        Ok(imported)
    }

    /// The id of a game's kept copy. If there is none, the game is added to the collection.
    pub fn keep(&mut self, collection: &str, game: &GameTree) -> Result<GameId, Error> {
        let game = Incoming::of_tree(game)?;
        self.transaction(|library| match library.twin(&game)? {
            Some(kept) => library.update(&kept, &game).map(|_| kept.id),
            None => library.add_one(collection, &game),
        })
    }

    fn join(&self, id: GameId, collection: &mut Collection) -> Result<bool, Error> {
        let mut entry = self.entry(id)?;
        let is_new = entry.join(collection);
        if is_new {
            self.save_entry(id, &entry)?;
        }
        Ok(is_new)
    }

    /// Gives a kept game whatever a copy has more, and says whether that was anything.
    fn update(&self, kept: &Game, copy: &Incoming) -> Result<bool, Error> {
        if kept.is_written_as(&copy.pgn) {
            return Ok(false);
        }
        let mut record = kept.record();
        let mut board = kept.board();
        let copied = tree_of(&copy.pgn);
        if goes_further(&copied, &record) {
            let mut merged = merge::union(&copied, &board);
            merged.tags = merge::tags(&record.tags, &copied.tags, &board.tags);
            self.replace_record(kept, copy)?;
            self.put_board(kept.id, &copied, &merged)?;
            return Ok(true);
        }

        // A shorter copy's tags may be out of date, and only its players describe a game that was played here.
        let takes_tags = !kept.is_played && !goes_further(&record, &copied);
        let has_more_tags = takes_tags && fill_in_tags(&mut record, &mut board, &copied);
        if has_more_tags {
            self.rewrite_record(kept.id, &Incoming::of_tree(&record)?)?;
        }
        let merged = merge::union(&board, &copied);
        let is_richer = has_more_tags || merged.to_string() != board.to_string();
        if is_richer {
            self.put_board(kept.id, &record, &merged)?;
        }
        Ok(is_richer)
    }
}

/// Gives a record and its board the tags that only a copy knows, and says whether there were any. A tag that the user
/// has written on the board stays as it is.
fn fill_in_tags(record: &mut GameTree, board: &mut GameTree, copy: &GameTree) -> bool {
    let mut has_filled_in = false;
    for (name, value) in copy.tags.iter() {
        let is_missing = record.tags.known(name).is_none() && board.tags.known(name).is_none();
        if is_missing && copy.tags.known(name).is_some() {
            record.tags.set(name, value);
            board.tags.set(name, value);
            has_filled_in = true;
        }
    }
    has_filled_in
}
