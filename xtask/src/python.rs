//! The Python package: its build, lints, types and tests.

use std::path::{self, PathBuf};
use std::{env, fs, process::Command};

use anyhow::{Context, Result};

use crate::cargo::{root, run, target};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Also compare with python-chess on the PGN files in this folder
    #[arg(long, value_name = "FOLDER")]
    games: Option<PathBuf>,
}

pub(crate) fn check(args: &Args) -> Result<()> {
    let environment = Environment::new("python", "tests/requirements.txt")?;
    environment.install_package("dev")?;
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
        if !environment.python().exists() {
            let python = env::var_os("PYTHON").unwrap_or("python3".into());
            run(Command::new(python).args(["-m", "venv"]).arg(&environment.folder))?;
        }
        run(environment.module("pip install --quiet --no-compile --requirement").arg(requirements))?;
        Ok(environment)
    }

    fn python(&self) -> PathBuf {
        self.folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
    }

    /// Its Python, in the package's folder.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(self.python());
        command.current_dir(root().join("crates/python"));
        command
    }

    fn module(&self, words: &str) -> Command {
        let mut command = self.command();
        command.arg("-m").args(words.split(' '));
        command
    }

    /// Builds the wheel with this profile of Cargo's, and installs it.
    pub(crate) fn install_package(&self, profile: &str) -> Result<()> {
        let wheels = emptied(self.folder.join("wheels"))?;
        let mut build = self.module("maturin build --locked --strip --compatibility linux --profile");
        run(build.args([profile, "--out"]).arg(&wheels).env("CARGO_TARGET_DIR", target()))?;
        let wheel = fs::read_dir(&wheels)?.next().context("maturin has made no wheel")??;
        run(self.module("pip install --quiet --no-deps --force-reinstall").arg(wheel.path()))
    }
}

/// Empties a folder, as it may hold the wheel of another version.
fn emptied(folder: PathBuf) -> Result<PathBuf> {
    fs::create_dir_all(&folder)?;
    fs::remove_dir_all(&folder)?;
    Ok(folder)
}
