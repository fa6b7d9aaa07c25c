//! The kept games as one stream of PGN.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use crate::{Error, GameId, Library};

/// So many games are read in one transaction.
const AT_ONCE: usize = 128;

/// Some kept games with their notes, as a file of PGN would give them. It holds only a few in memory.
#[derive(Debug)]
pub struct Pgn {
    library: Library,
    ids: Arc<[GameId]>,
    /// How many of them have been read.
    done: usize,
    text: Cursor<String>,
}

impl Library {
    /// The games of a collection, or with `None` of the library, [annotated](crate::Game::annotated) and oldest first.
    pub fn pgn(&self, collection: Option<&str>) -> Result<Pgn, Error> {
        self.pgn_of(self.ids(collection)?)
    }

    /// As [`pgn`](Self::pgn), for these games in this order. It reads what has been committed.
    pub fn pgn_of(&self, ids: impl Into<Arc<[GameId]>>) -> Result<Pgn, Error> {
        Ok(Pgn { library: self.reopen()?, ids: ids.into(), done: 0, text: Cursor::default() })
    }
}

impl Pgn {
    /// The id of each of its games, in order. Reading fails if one is deleted before its turn, so the Nth game is always
    /// the Nth of these.
    #[must_use]
    pub fn ids(&self) -> &Arc<[GameId]> {
        &self.ids
    }

    fn read_games(&self, ids: &[GameId]) -> Result<String, Error> {
        let mut text = String::new();
        for &id in ids {
            text.push_str(&self.library.game(id)?.annotated());
            text.push('\n');
        }
        Ok(text)
    }
}

impl Read for Pgn {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 && self.done < self.ids.len() {
            let end = self.ids.len().min(self.done + AT_ONCE);
            let text = self.library.snapshot(|| self.read_games(&self.ids[self.done..end]));
            self.text = Cursor::new(text.map_err(|error| match error {
                Error::NoSuchGame => io::Error::other("a game was deleted while the library was being read"),
                error => io::Error::other(error),
            })?);
            self.done = end;
        }
        self.text.read(bytes)
    }
}
