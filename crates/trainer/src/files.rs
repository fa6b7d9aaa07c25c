//! Files that a stopped run must never leave half written.

use std::{fs, path::Path};

use anyhow::{Context, Result, anyhow};
use rookroll_ai::NetworkError;

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))
        .and_then(|()| rookroll_files::replace(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Reads a file of weights.
pub(crate) fn load<T>(path: &Path, parse: fn(&[u8]) -> Result<T, NetworkError>) -> Result<T> {
    let read = || -> Result<T> { Ok(parse(&fs::read(path)?)?) };
    // Of an error in an argument, clap shows only the outermost message.
    read().map_err(|error| anyhow!("cannot load {}: {error}", path.display()))
}
