//! The calls of Linux, macOS and their kin.

use std::fs::File;
use std::io;
use std::path::Path;

use rustix::fs::{FlockOperation, flock, fsync};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tempfile::NamedTempFile;

pub(crate) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // On macOS that is a full flush, which network shares refuse.
        Err(error) if Errno::from_io_error(&error) == Some(Errno::NOTSUP) => Ok(fsync(file)?),
        synced => synced,
    }
}

pub(crate) fn rename(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}

pub(crate) fn lock_folder(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    retry_on_intr(|| flock(&folder, FlockOperation::LockExclusive)).ok()?;
    Some(folder)
}

/// Here the metadata tell all.
pub(crate) fn is_on_disk(_: &File) -> bool {
    true
}

pub(crate) fn allow_open_files(wanted: u64) {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let allowed = wanted.min(maximum.unwrap_or(u64::MAX));
    if current.is_some_and(|current| current < allowed) {
        // If this fails, a file too many is refused in the system's own words.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(allowed), maximum });
    }
}
