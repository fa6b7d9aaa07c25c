//! The Python package: its build, lints, types and tests.

use std::path::{self, Path, PathBuf};
use std::{env, fs, process::Command};

use anyhow::{Context, Result};

use crate::cargo::{emptied, root, run, target};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Also compare with python-chess on the PGN files in this folder
    #[arg(long, value_name = "FOLDER")]
    games: Option<PathBuf>,
}

pub(crate) fn check(args: &Args) -> Result<()> {
    let environment = Environment::new("python", "tests/requirements.txt")?;
    environment.install_package("--profile dev --features extension,like-tests")?;
    for words in [
        "ruff format --check",
        "ruff check",
        "mypy",
        "mypy.stubtest rookroll._native --mypy-config-file pyproject.toml",
    ] {
        eprintln!("== {words}");
        run(&mut environment.module(words))?;
    }
    let games = args.games.as_ref().map(path::absolute).transpose()?;
    run(environment.module("pytest --quiet").envs(games.map(|folder| ("ROOKROLL_REAL_GAMES", folder))))
}

/// A virtual environment in the target folder.
pub(crate) struct Environment {
    folder: PathBuf,
}

impl Environment {
    pub(crate) fn new(name: &str, requirements: &str) -> Result<Self> {
        let environment = Self { folder: target().join(name) };
        if !environment.program("python").exists() {
            let python = env::var_os("PYTHON").unwrap_or(if cfg!(windows) { "python" } else { "python3" }.into());
            run(Command::new(python).args(["-m", "venv"]).arg(&environment.folder))?;
        }
        run(environment.module("pip install --quiet --no-compile --requirement").arg(requirements))?;
        Ok(environment)
    }

    /// A command that a package has installed.
    pub(crate) fn program(&self, name: &str) -> PathBuf {
        self.folder.join(if cfg!(windows) { format!("Scripts/{name}.exe") } else { format!("bin/{name}") })
    }

    /// Its Python, in the package's folder.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(self.program("python"));
        command.current_dir(root().join("crates/python"));
        command
    }

    pub(crate) fn module(&self, words: &str) -> Command {
        let mut command = self.command();
        command.arg("-m").args(words.split(' '));
        command
    }

    pub(crate) fn maturin(&self, words: &str) -> Command {
        let mut command = self.module(&format!("maturin {words}"));
        command.env("CARGO_TARGET_DIR", target());
        command
    }

    /// Builds the wheel with these options of maturin's, and gives its path.
    pub(crate) fn build_wheel(&self, options: &str) -> Result<PathBuf> {
        let wheels = emptied(self.folder.join("wheels"))?;
        run(self.maturin(&format!("build --locked --strip {options} --out")).arg(&wheels))?;
        Ok(fs::read_dir(&wheels)?.next().context("maturin has made no wheel")??.path())
    }

    pub(crate) fn install(&self, wheel: &Path) -> Result<()> {
        run(self.module("pip install --quiet --no-deps --force-reinstall").arg(wheel))
    }

    /// Builds a wheel for this machine alone, with these options of maturin's, and installs it.
    pub(crate) fn install_package(&self, options: &str) -> Result<()> {
        self.install(&self.build_wheel(&format!("--compatibility linux {options}"))?)
    }
}
