//! The data folder, with the library's file in it.

use std::fs::{self, DirBuilder, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;

use crate::released::folder as released;
use crate::store::Sqlite;
use crate::{Error, Library};

const FILE_NAME: &str = "library.sqlite";

/// The folder that all of Rookroll's front ends share: `ROOKROLL_DATA`, or else `rookroll/web` in the user's folder of
/// application data. There is none for a user without a home. No other function here reads the environment.
#[must_use]
pub fn default_folder() -> Option<PathBuf> {
    let named = std::env::var_os("ROOKROLL_DATA").filter(|folder| !folder.is_empty());
    let usual = || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("rookroll").join("web"));
    named.map(PathBuf::from).or_else(usual)
}

impl Library {
    /// Opens the library of a folder, or makes one that only this user can read. The files that an earlier release's
    /// server left there are taken in once, and stay as they are.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(FILE_NAME);
        create(folder, &path)?;
        unprotect_log(&path);
        let mut library = Self::new(Box::new(Sqlite::open(&path)?), since_1970)?;
        released::migrate(&mut library, folder)?;
        Ok(library)
    }

    /// As [`open`](Self::open), but it makes nothing, and gives none, if nothing was ever kept in the folder.
    pub fn open_existing(folder: &Path) -> Result<Option<Self>, Error> {
        let has_file = folder.join(FILE_NAME).try_exists().map_err(|error| Error::read(folder.display(), error))?;
        if has_file || released::has_files(folder)? { Self::open(folder).map(Some) } else { Ok(None) }
    }
}

/// SQLite gives its log the permissions of the file, which holds the keys of links.
fn create(folder: &Path, path: &Path) -> Result<(), Error> {
    let mut builder = DirBuilder::new();
    let mut options = File::options();
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    builder.recursive(true).create(folder).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Error::write(folder.display(), "it is a file, not a folder"),
        _ => Error::write(folder.display(), error),
    })?;
    // A file that exists is never opened here: closing it would drop the locks that SQLite holds on it.
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(Error::write(path.display(), error)),
        _ => Ok(()),
    }
}

/// A log that was made while the file was read-only is so too, and would keep it so for ever.
fn unprotect_log(path: &Path) {
    let permissions = |path: &Path| fs::metadata(path).ok().map(|metadata| metadata.permissions());
    let Some(own) = permissions(path).filter(|own| !own.readonly()) else { return };
    for log in ["sqlite-wal", "sqlite-shm"].map(|extension| path.with_extension(extension)) {
        if permissions(&log).is_some_and(|permissions| permissions.readonly()) {
            // If this fails, the first write says that the library is read-only.
            let _ = fs::set_permissions(log, own.clone());
        }
    }
}

fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
