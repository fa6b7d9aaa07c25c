//! Checking the libraries on targets other than this machine's.

use std::{env, fs, path::Path, process::Command};

use anyhow::Result;

use crate::cargo::{self, output, run};
use crate::ci::step;

pub(crate) const WASM: &str = "wasm32-unknown-unknown";

pub(crate) fn check() -> Result<()> {
    let installed = installed()?;
    match installed.iter().find(|target| lacks_std(target)) {
        Some(target) => {
            for features in ["", " --features alloc,serde,rookroll-dice/rand"] {
                let packages = "--package rookroll-core --package rookroll-dice";
                step(&format!("check --target {target} {packages} --no-default-features{features}"))?;
            }
        }
        None => {
            eprintln!("== SKIPPED: the check without std, as no such target is installed (try thumbv7em-none-eabi)")
        }
    }
    match wasm_cargo(&format!("check --package {}", cargo::libraries()?.join(" --package ")))? {
        Some(mut check) => {
            eprintln!("== cargo check on wasm");
            run(&mut check)
        }
        None => {
            eprintln!("== SKIPPED: the check on wasm, as the target {WASM} is not installed");
            Ok(())
        }
    }
}

/// Cargo for wasm: of the toolchain whose folder `WASM_TOOLCHAIN` names, or else of this one if it has the target.
pub(crate) fn wasm_cargo(words: &str) -> Result<Option<Command>> {
    let mut command = match env::var_os("WASM_TOOLCHAIN") {
        Some(folder) => {
            let programs = std::path::absolute(folder)?.join("bin");
            let path = env::var_os("PATH").unwrap_or_default();
            let mut command = Command::new(programs.join("cargo"));
            command.env("PATH", env::join_paths([programs].into_iter().chain(env::split_paths(&path)))?);
            command.args(words.split(' ')).current_dir(cargo::root());
            command
        }
        None if installed()?.iter().any(|target| target == WASM) => cargo::cargo(words),
        None => return Ok(None),
    };
    // A folder of its own, so that two toolchains do not rebuild each other's work.
    command.args(["--target", WASM, "--target-dir"]).arg(cargo::target().join("wasm"));
    Ok(Some(command))
}

/// The targets whose libraries the toolchain has. It may not come from rustup.
fn installed() -> Result<Vec<String>> {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let sysroot = output(Command::new(rustc).args(["--print", "sysroot"]).current_dir(cargo::root()))?;
    let mut targets = Vec::new();
    for entry in fs::read_dir(Path::new(sysroot.trim_end()).join("lib/rustlib"))? {
        let entry = entry?;
        if entry.path().join("lib").is_dir() {
            targets.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    targets.sort();
    Ok(targets)
}

/// Such a target names no system.
fn lacks_std(target: &str) -> bool {
    target.split('-').any(|part| part == "none")
}
