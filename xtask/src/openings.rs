//! Lichess's catalogue of openings, from the files of the crate `esca`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rookroll_query::Catalogue;
use serde_json::Value;

use crate::cargo::{cargo, output, root};

/// The text that `Catalogue::install` takes.
pub(crate) fn catalogue() -> Result<String> {
    let metadata = output(&mut cargo("metadata --format-version 1 --filter-platform wasm32-unknown-unknown"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let esca = packages.iter().find(|package| package["name"] == "esca");
    let manifest = esca.and_then(|esca| esca["manifest_path"].as_str()).context("cargo does not list esca")?;
    let folder = Path::new(manifest).with_file_name("data").join("openings");
    let read = |volume| {
        let path = folder.join(format!("{volume}.tsv"));
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    ('a'..='e').map(read).collect()
}

pub(crate) fn write_sieve() -> Result<()> {
    let path = root().join("crates/query/src/opening/sieve.bin");
    fs::write(&path, Catalogue::sieve_of(&catalogue()?)).with_context(|| format!("cannot write {}", path.display()))
}
