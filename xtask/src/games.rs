//! Real PGN files against the values that other programs read from them.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use rookroll_notation::Reader;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

/// The folder's `expected.json` gives, for each file, its games, its plies and the SHA-256 of its final FENs.
pub(crate) fn check(folder: &Path) -> Result<()> {
    let expected: Map<String, Value> = serde_json::from_slice(&fs::read(folder.join("expected.json"))?)?;
    ensure!(!expected.is_empty(), "no files are listed");
    for (name, expected) in &expected {
        let found = summarise(&folder.join(name)).with_context(|| format!("cannot read {name}"))?;
        ensure!(found == *expected, "{name} gives {found}, not {expected}");
    }
    println!("{} real files give the expected games", expected.len());
    Ok(())
}

fn summarise(path: &Path) -> Result<Value> {
    let mut fens = Vec::new();
    let mut plies = 0;
    for record in Reader::new(fs::File::open(path)?)? {
        let tree = record?.into_tree()?;
        plies += tree[tree.end()].ply();
        fens.push(tree[tree.end()].position().to_string());
    }
    Ok(json!({"games": fens.len(), "plies": plies, "fens_sha256": format!("{:x}", Sha256::digest(fens.join("\n")))}))
}
