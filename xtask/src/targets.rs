//! Checking the libraries on targets other than this machine's.

use std::{env, fs, path::Path, process::Command};

use anyhow::Result;

use crate::cargo::{self, output};
use crate::ci::step;

const WASM: &str = "wasm32-unknown-unknown";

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
    if installed.iter().any(|target| target == WASM) {
        step(&format!("check --target {WASM} --package {}", cargo::libraries()?.join(" --package ")))
    } else {
        eprintln!("== SKIPPED: the check on wasm, as the target {WASM} is not installed");
        Ok(())
    }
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
