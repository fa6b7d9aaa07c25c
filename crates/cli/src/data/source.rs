//! What stands where a file may, and is none: `library:`, an account or a study.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{anyhow, bail};
use rookroll_library::{Error, GameId, Library};
use rookroll_sync::{Account, Site, Study};

use super::accounts;

const LIBRARY: &str = "library:";

/// The games that each source had when it was first read, so that a game's number means one game for the whole run.
static GAMES: Mutex<BTreeMap<Source, Arc<[GameId]>>> = Mutex::new(BTreeMap::new());

/// Games that are in no file. A name in it is as it was typed, and is checked when it is used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    /// All kept games, or those of one collection.
    Library(Option<String>),
    Account(String),
    Study(String),
}

impl Source {
    /// None for a file. `./library:` is one.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let text = path.to_str()?;
        match text.strip_prefix(LIBRARY) {
            Some(name) => Some(Self::Library(Some(name.trim().to_owned()).filter(|name| !name.is_empty()))),
            None if Study::is_meant_by(text) => Some(Self::Study(text.to_owned())),
            None => Site::split(text).map(|_| Self::Account(text.to_owned())),
        }
    }

    /// The account, if it is one and has a proper name.
    pub(crate) fn account(&self) -> Option<Account> {
        if let Self::Account(text) = self { text.parse().ok() } else { None }
    }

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
