//! The scripts of the web page and of the exported pages: their lints, their types, and their tests in two browsers.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::cargo::{cargo, release_program, root, run, target};
use crate::site;

pub(crate) fn check() -> Result<()> {
    // This builds just what the tests do, the program among it.
    run(&mut cargo("test --quiet --workspace --no-run"))?;
    npm(&target().join("debug/rookroll-under-test"), &["run lint", "run types", "test", "run test-firefox"])
}

pub(crate) fn measure() -> Result<()> {
    npm(&release_program()?, &["run bench"])
}

fn npm(program: &Path, scripts: &[&str]) -> Result<()> {
    let site = site::build(&site::Args::default())?;
    for words in ["ci --no-audit --no-fund"].iter().chain(scripts) {
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        npm.args(words.split(' ')).current_dir(root().join("tests/pages"));
        run(npm.env("ROOKROLL", program).env("ROOKROLL_SITE", &site))?;
    }
    Ok(())
}
