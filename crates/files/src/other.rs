//! Systems without locks or limits, such as wasm.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

pub(crate) fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

pub(crate) fn rename(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}

pub(crate) fn lock_folder(_: &Path) -> Option<File> {
    None
}

pub(crate) fn is_on_disk(_: &File) -> bool {
    true
}

pub(crate) fn allow_open_files(_: u64) {}
