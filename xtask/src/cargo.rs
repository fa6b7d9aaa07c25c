//! Running Cargo and the programs that it builds.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."))
}

/// Where builds and scratch files go.
pub(crate) fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Empties a folder, as it may hold what was made for another version.
pub(crate) fn emptied(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Cargo in the workspace, with these words as its first arguments.
pub(crate) fn cargo(words: &str) -> Command {
    in_workspace(env::var_os("CARGO").unwrap_or("cargo".into()), words)
}

/// As [`cargo`], for any toolchain's.
pub(crate) fn in_workspace(cargo: impl AsRef<OsStr>, words: &str) -> Command {
    let mut command = Command::new(cargo);
    command.args(words.split(' ')).current_dir(root());
    // PyO3 then lets the Python crate be linted where there is no Python.
    command.env("PYO3_NO_PYTHON", "1").env("PYO3_BUILD_EXTENSION_MODULE", "1");
    command
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// What a command prints, if it succeeds.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.stdin(Stdio::null()).output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// The published crates, but for the program.
pub(crate) fn libraries() -> Result<Vec<String>> {
    let metadata: Value = serde_json::from_str(&output(&mut cargo("metadata --no-deps --format-version 1"))?)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let published = packages.iter().filter(|package| package["publish"].is_null());
    let names = published.filter_map(|package| package["name"].as_str());
    Ok(names.filter(|&name| name != "rookroll").map(str::to_owned).collect())
}

/// Builds `rookroll` as a user would, and returns its path.
pub(crate) fn release_program() -> Result<PathBuf> {
    run(&mut cargo("build --quiet --release --package rookroll"))?;
    Ok(target().join(format!("release/rookroll{EXE_SUFFIX}")))
}

/// Builds the referee in that folder, and returns its path.
pub(crate) fn referee_program(folder: &Path) -> Result<PathBuf> {
    let manifest = std::path::absolute(folder.join("Cargo.toml"))?;
    let target = target().join("referee");
    run(cargo("build --quiet --release --manifest-path").arg(manifest).arg("--target-dir").arg(&target))?;
    Ok(target.join(format!("release/referee{EXE_SUFFIX}")))
}
