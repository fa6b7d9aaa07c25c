#![doc = include_str!("../README.md")]

mod paths;
mod replacement;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(unix, windows)), path = "other.rs")]
mod system;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::path::Path;

pub use crate::paths::{descriptor, is_special};
pub use crate::replacement::{Replacement, abandon_all, replace};

/// Keeps two programs that save to one file from undoing each other's work. The system lets go of it if the program dies.
#[derive(Debug)]
#[must_use = "the lock lasts only until it is dropped"]
pub struct Lock {
    _held: Option<File>,
}

/// Waits for the right to read a file and then replace it. Where there is no lock to be had, this goes ahead without.
pub fn lock(path: &Path) -> Lock {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    // Each save replaces the file, so the lock cannot be on the file itself.
    Lock { _held: path.and_then(|path| system::lock_folder(path.parent()?)) }
}

/// Whether an open file, such as a standard stream, is a regular one, and no pipe or device.
#[must_use]
pub fn is_regular(file: &File) -> bool {
    system::is_on_disk(file) && file.metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Lets this program have 10,240 files and sockets open, or as many as the system allows. macOS starts it with 256.
pub fn allow_many_open_files() {
    system::allow_open_files(10_240);
}
