//! What stands where a file may, and is none: `-`, `library:`, an account or a study.

use std::path::Path;

use rookroll_sync::{Account, Site, Study};

const LIBRARY: &str = "library:";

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
}

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}
