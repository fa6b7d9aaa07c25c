//! The data folder, and the library in it.

mod accounts;
mod games;
mod slot;

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Context;
use rookroll_library::Library;

pub(crate) use self::accounts::{fetch_only_newest, fetched};
pub(crate) use self::slot::Slot;

static NAMED_FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// `--data`
#[derive(Debug, clap::Args)]
pub(crate) struct DataArg {
    /// The folder of your library [default: ROOKROLL_DATA, or else rookroll/web in your folder of application data]
    #[arg(long, global = true, value_name = "FOLDER", display_order = 998)]
    data: Option<PathBuf>,
}

impl DataArg {
    /// Makes it the [`folder`] of this run.
    pub(crate) fn apply(self) {
        if let Some(folder) = self.data {
            NAMED_FOLDER.get_or_init(|| folder);
        }
    }
}

pub(crate) fn folder() -> anyhow::Result<PathBuf> {
    let folder = NAMED_FOLDER.get().cloned().or_else(rookroll_library::default_folder);
    folder.context("there is no home folder; name a folder for the library with --data")
}

/// The library, which is made if there is none.
pub(crate) fn open() -> anyhow::Result<Library> {
    Ok(Library::open(&folder()?)?)
}

/// The library, if anything was ever kept. A command that only reads makes no folder.
pub(crate) fn open_existing() -> anyhow::Result<Option<Library>> {
    Ok(Library::open_existing(&folder()?)?)
}
