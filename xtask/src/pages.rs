//! The script of the exported pages: its lints, its types, and its tests in Chromium.

use std::process::Command;

use anyhow::Result;

use crate::cargo::{cargo, root, run, target};

pub(crate) fn check() -> Result<()> {
    run(&mut cargo("build --quiet --package rookroll"))?;
    for words in ["ci --no-audit --no-fund", "run lint", "run types", "test"] {
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        npm.args(words.split(' ')).current_dir(root().join("tests/pages"));
        run(npm.env("ROOKROLL", target().join("debug/rookroll")))?;
    }
    Ok(())
}
