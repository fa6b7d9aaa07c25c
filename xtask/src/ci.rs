//! The checks that need nothing but Rust.

use std::{fs, path::Path};

use anyhow::{Context, Result};

use crate::cargo::{self, cargo, run};
use crate::{endings, games, perft, referee, targets};

pub(crate) fn check_all(suites: Option<&Path>) -> Result<()> {
    // The program and the page between them turn on every feature that has tests.
    step("test --workspace")?;
    lint()?;
    check_suites(suites)
}

/// All that is checked without running the code.
pub(crate) fn lint() -> Result<()> {
    step("fmt --all --check")?;
    step("fmt --check --manifest-path xtask/peers/Cargo.toml")?;
    step("clippy --workspace --all-targets --all-features -- --deny warnings")?;
    for library in cargo::libraries()? {
        // Without its tests, whose dependencies could turn on a feature that the library forgot to ask for.
        for features in ["--no-default-features", "--all-features"] {
            step(&format!("clippy --package {library} {features} -- --deny warnings"))?;
        }
    }
    targets::check()?;
    eprintln!("== cargo doc");
    run(cargo("doc --workspace --lib --no-deps --all-features").env("RUSTDOCFLAGS", "--deny warnings"))
}

pub(crate) fn check_suites(outside: Option<&Path>) -> Result<()> {
    eprintln!("== perft");
    perft::check(&perft::Args { suites: Vec::new(), nodes: perft::DEFAULT_NODES })?;
    outside.map_or(Ok(()), check_outside)
}

pub(crate) fn step(words: &str) -> Result<()> {
    eprintln!("== cargo {words}");
    run(cargo(words).env("INSTA_UPDATE", "no"))
}

fn check_outside(folder: &Path) -> Result<()> {
    eprintln!("== outside suites");
    let mut suites = vec![folder.join("dice-cases/perft.tsv"), folder.join("dice-cases/moves.tsv")];
    for entry in fs::read_dir(folder.join("positions")).context("cannot list the positions")? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with("perft-") {
            suites.push(entry.path());
        }
    }
    suites.sort();
    perft::check(&perft::Args { suites, nodes: 5_000_000 })?;
    endings::check(&folder.join("endings"))?;
    games::check(&folder.join("real-games"))?;
    referee::compare(&cargo::referee_program(&folder.join("referee"))?, 3_000)
}
