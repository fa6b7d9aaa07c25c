//! The licences of the crates that a build links, most of which ask to be passed on with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::cargo::{cargo, output};

/// The name of their file in a package or an archive.
pub(crate) const NOTICES: &str = "LICENSE-THIRD-PARTY";

/// One text for a package of ours, with all its features. A licence that several crates share stands once.
pub(crate) fn of(package: &str) -> Result<String> {
    let edges = "--edges normal,no-proc-macro --prefix none";
    let tree = output(&mut cargo(&format!("tree --locked --all-features {edges} --package {package}")))?;
    let linked: BTreeSet<(&str, &str)> = tree.lines().filter_map(name_and_version).collect();
    let metadata: Value = serde_json::from_str(&output(&mut cargo("metadata --all-features --format-version 1"))?)?;

    let mut notices = String::from("Rookroll holds code of these crates. Their licences follow.\n\n");
    let mut licences: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let is_ours = package["source"].is_null();
        if is_ours || !linked.contains(&(field("name"), field("version"))) {
            continue;
        }
        writeln!(notices, "{} {}: {}", field("name"), field("version"), field("license"))?;
        for text in texts_in(&Path::new(field("manifest_path")).with_file_name(""))? {
            licences.entry(text).or_default().insert(field("name"));
        }
    }
    for (text, crates) in licences {
        writeln!(notices, "\n\n==== {} ====\n\n{text}", Vec::from_iter(crates).join(", "))?;
    }
    Ok(notices)
}

/// Reads a line such as `memchr v2.7.4 (*)`.
fn name_and_version(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.split_once(" v")?;
    Some((name, rest.split(' ').next()?))
}

fn texts_in(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_licence = ["licen", "copying", "copyright", "notice"].iter().any(|start| name.starts_with(start));
        if is_licence && entry.path().is_file() {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).replace('\r', "").trim().to_owned());
        }
    }
    Ok(texts)
}
