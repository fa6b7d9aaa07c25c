//! Files that a stopped run must never leave half written.

use std::{fs, path::Path};

use anyhow::{Context, Result};

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))
        .and_then(|()| rookroll_files::replace(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}
