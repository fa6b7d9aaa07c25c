//! The scripts of the web page and of the exported pages: their lints, their types, and their tests in two browsers.

use std::path::Path;

use anyhow::Result;

use crate::cargo::{cargo, release_program, run, target};
use crate::npm::npm;
use crate::site;

pub(crate) fn check() -> Result<()> {
    // This builds just what the tests do, the program among it.
    run(&mut cargo("test --quiet --workspace --no-run"))?;
    run_scripts(&target().join("debug/rookroll-under-test"), &["run lint", "run types", "test", "run test-firefox"])
}

pub(crate) fn measure() -> Result<()> {
    run_scripts(&release_program()?, &["run bench"])
}

fn run_scripts(program: &Path, scripts: &[&str]) -> Result<()> {
    let site = site::build(&site::Args::default())?;
    for words in ["ci --no-audit --no-fund"].iter().chain(scripts) {
        run(npm(words).env("ROOKROLL", program).env("ROOKROLL_SITE", &site))?;
    }
    Ok(())
}
