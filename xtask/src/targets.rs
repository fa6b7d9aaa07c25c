//! Type checks for targets other than this machine's.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::{self, run};
use crate::toolchain::{Toolchain, cross_folder};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
pub(crate) const ARM_LINUX: &str = "aarch64-unknown-linux-gnu";
const MACOS: &str = "aarch64-apple-darwin";
const WINDOWS: &str = "x86_64-pc-windows-msvc";
const NO_STD: &str = "thumbv7em-none-eabi";

/// All libraries and programs, and the tests that depend on the system.
const EVERYTHING: &str = "--workspace --lib --bins --test suite";
/// The libraries that call a Unix system themselves, or have code for one kind of processor.
const WHAT_DIFFERS: &str =
    "--package rookroll-files --package rookroll-ai --package rookroll-notation --features rookroll-ai/uci";

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Check everything for every system, the Python package too, and build a missing target without std
    #[arg(long)]
    whole: bool,
}

/// The quick check, which is part of `ci`.
pub(crate) fn check() -> Result<()> {
    check_as(&Args::default())
}

pub(crate) fn check_as(args: &Args) -> Result<()> {
    let toolchain = Toolchain::cross()?;
    let with_python = format!("{EVERYTHING} --features rookroll-python/extension");
    let mut checks = vec![(WASM, format!("--package {}", cargo::libraries()?.join(" --package ")))];
    if args.whole {
        checks.extend([WINDOWS, MACOS, ARM_LINUX].map(|target| (target, with_python.clone())));
    } else {
        checks.push((WINDOWS, EVERYTHING.to_owned()));
        checks.extend([MACOS, ARM_LINUX].map(|target| (target, WHAT_DIFFERS.to_owned())));
    }
    if args.whole || toolchain.has(NO_STD) {
        let bare = "--package rookroll-core --package rookroll-dice --no-default-features";
        checks.push((NO_STD, bare.to_owned()));
        checks.push((NO_STD, format!("{bare} --features alloc,serde,rookroll-dice/rand")));
    } else {
        eprintln!("== SKIPPED: the check without std, as the target {NO_STD} is not installed");
    }
    for (target, selection) in checks {
        let Some(mut check) = toolchain.cargo_for(target, &format!("check {selection}"))? else {
            ensure!(!toolchain.is_named(), "the toolchain has neither the target {target} nor rust-src");
            eprintln!("== SKIPPED: the check for {target}, as that target is not installed");
            continue;
        };
        eprintln!("== cargo check for {target}");
        run(without_c(&mut check, target))?;
    }
    Ok(())
}

/// A type check links nothing, so it needs none of the C libraries, nor a compiler for them.
fn without_c<'a>(check: &'a mut Command, target: &str) -> &'a mut Command {
    // Cargo skips the build script of a library that the configuration says how to link.
    for links in ["zstd", "ring_core_0_17_14_"] {
        check.arg("--config").arg(format!("target.{target}.{links}.rustc-link-lib=[]"));
    }
    // SQLite's script also writes its bindings, so it runs, and is told of a library that is there already.
    check.env("LIBSQLITE3_SYS_USE_PKG_CONFIG", "1").env("SQLITE3_LIB_DIR", cross_folder())
}

/// Cargo for a wasm that is shipped: of the toolchain in `WASM_TOOLCHAIN`, or else of this one if it has the target.
pub(crate) fn wasm_cargo(words: &str) -> Result<Option<Command>> {
    let toolchain = Toolchain::named_by("WASM_TOOLCHAIN")?;
    let mut command = toolchain.cargo(words)?;
    // A folder of its own, so that two toolchains do not rebuild each other's work.
    command.args(["--target", WASM, "--target-dir"]).arg(cargo::target().join("wasm"));
    Ok(toolchain.has(WASM).then_some(command))
}
