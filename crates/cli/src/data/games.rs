//! The games of a [`Source`].

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{anyhow, bail};
use rookroll_library::{Error, GameId, Library};

use super::accounts;
use crate::source::Source;

/// The games that each source had when it was first read, so that a game's number means one game for the whole run.
static GAMES: Mutex<BTreeMap<Source, Arc<[GameId]>>> = Mutex::new(BTreeMap::new());

impl Source {
    /// Its games as PGN. A site is asked once in a run.
    pub(crate) fn open(&self) -> anyhow::Result<Box<dyn Read + Send>> {
        if let Self::Study(text) = self {
            return Ok(Box::new(Cursor::new(accounts::study(&text.parse()?)?)));
        }
        let ids = self.ids()?;
        Ok(match super::open_existing()? {
            Some(library) => Box::new(library.pgn_of(ids)?),
            None => Box::new(io::empty()),
        })
    }

    /// The id of each of its games, in order. A study's have none.
    pub(crate) fn ids(&self) -> anyhow::Result<Arc<[GameId]>> {
        let mut games = GAMES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(ids) = games.get(self) {
            return Ok(Arc::clone(ids));
        }
        let ids = match self {
            Self::Library(name) => match (super::open_existing()?, name) {
                (Some(library), _) => library.ids(name.as_deref()).map_err(|error| with_names(error, &library))?,
                (None, Some(name)) => {
                    let error = Error::NoSuchCollection(name.clone());
                    bail!("{error}; nothing is kept in {}", super::folder()?.display())
                }
                (None, None) => Vec::new(),
            },
            Self::Account(text) => accounts::fetch(&text.parse()?)?,
            Self::Study(_) => Vec::new(),
        };
        Ok(Arc::clone(games.entry(self.clone()).or_insert(ids.into())))
    }
}

/// Says which collections there are, if the one that was asked for is not among them.
fn with_names(error: Error, library: &Library) -> anyhow::Error {
    const MOST_NAMES: usize = 10;
    let collections = library.collections().unwrap_or_default();
    let names: Vec<&str> = collections.iter().map(|collection| collection.name.as_str()).collect();
    match error {
        Error::NoSuchCollection(_) if names.len() > MOST_NAMES => anyhow!("{error}; `rookroll library` lists them"),
        Error::NoSuchCollection(_) if !names.is_empty() => anyhow!("{error}; it has {}", names.join(", ")),
        error => error.into(),
    }
}
