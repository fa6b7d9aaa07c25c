//! Toolchains for other targets. They need not come from rustup.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::cargo::{self, output};

pub(crate) struct Toolchain {
    /// The folder of its programs, unless it is the toolchain that runs this task.
    programs: Option<PathBuf>,
    /// The folder of its targets.
    rustlib: PathBuf,
}

impl Toolchain {
    /// The one in the folder that this variable names, or else the one that runs this task.
    pub(crate) fn named_by(variable: &str) -> Result<Self> {
        let folder = env::var_os(variable).map(std::path::absolute).transpose()?;
        let programs = folder.map(|folder| folder.join("bin"));
        let own_rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
        let rustc = programs.as_ref().map_or(own_rustc, |programs| programs.join("rustc").into());
        let sysroot = output(Command::new(rustc).args(["--print", "sysroot"]).current_dir(cargo::root()))?;
        Ok(Self { programs, rustlib: Path::new(sysroot.trim_end()).join("lib/rustlib") })
    }

    /// The one for type checks and tests of other systems.
    pub(crate) fn cross() -> Result<Self> {
        Self::named_by("CROSS_TOOLCHAIN")
    }

    /// Whether a variable has named it.
    pub(crate) fn is_named(&self) -> bool {
        self.programs.is_some()
    }

    /// Whether it has the target's standard library, ready built.
    pub(crate) fn has(&self, target: &str) -> bool {
        self.rustlib.join(target).join("lib").is_dir()
    }

    /// Its Cargo, with these words as the first arguments.
    pub(crate) fn cargo(&self, words: &str) -> Result<Command> {
        let Some(programs) = &self.programs else { return Ok(cargo::cargo(words)) };
        let path = env::var_os("PATH").unwrap_or_default();
        let mut command = cargo::in_workspace(programs.join("cargo"), words);
        command.env("PATH", env::join_paths([programs.clone()].into_iter().chain(env::split_paths(&path)))?);
        Ok(command)
    }

    /// Its Cargo for a target, if it has that target's standard library or the source to build one from.
    /// All targets share a folder, so that macros and build scripts are compiled once.
    pub(crate) fn cargo_for(&self, target: &str, words: &str) -> Result<Option<Command>> {
        let mut command = self.cargo(words)?;
        command.args(["--target", target, "--target-dir"]).arg(cross_folder());
        // This allows `build-std`. It is set for every target, because a change of it rebuilds the macros.
        command.env("RUSTC_BOOTSTRAP", "1");
        if self.has(target) {
            return Ok(Some(command));
        }
        command.arg(if target.contains("-none") { "-Zbuild-std=core,alloc" } else { "-Zbuild-std" });
        Ok(self.rustlib.join("src/rust/library").is_dir().then_some(command))
    }
}

/// Apart from other builds, so that two toolchains do not rebuild each other's work.
pub(crate) fn cross_folder() -> PathBuf {
    cargo::target().join("cross")
}
