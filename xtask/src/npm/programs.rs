//! The package's binary files, each as a JavaScript module: two wasm modules and the networks.

use std::fs;
use std::path::Path;

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::text_module;
use crate::cargo::{root, run, target};
use crate::site::{Files, Unit, gzip, pack, read_folder, site_cargo, site_output};

/// The site's package has no program to build. Naming it gives the libraries its features, so one build serves both.
const BUILD: &str = "build --package rookroll-js --package rookroll-web --bins --features";

const SMALL_PROFILE: [&str; 3] = [
    r#"profile.site.lto="fat""#,
    r#"profile.site.package.rookroll-core.opt-level="z""#,
    r#"profile.site.package.rookroll-dice.opt-level="z""#,
];

pub(super) fn add(files: &mut Files) -> Result<()> {
    files.insert("generated/rules.js".to_owned(), bytes_module(&pack(&small_rules()?, Unit::Byte)?)?);
    run(&mut site_cargo(&format!("{BUILD} rookroll-js/engine"))?)?;
    files.insert("generated/engine.js".to_owned(), bytes_module(&gzip(&site_output("js-engine")?)?)?);

    let mut list = "/** @type {Record<string, () => Promise<{ default: string }>>} */\nexport default {\n".to_owned();
    for (name, bytes) in read_folder(&root().join("crates/ai/weights"))? {
        let name = name.trim_end_matches(".net");
        files.insert(format!("generated/{name}-network.js"), bytes_module(&gzip(&bytes)?)?);
        list += &format!("  {name}: () => import(\"./{name}-network.js\"),\n");
    }
    files.insert("generated/networks.js".to_owned(), (list + "};\n").into());
    Ok(())
}

fn bytes_module(bytes: &[u8]) -> Result<Vec<u8>> {
    text_module(&STANDARD.encode(bytes))
}

/// Hot code is `#[inline(always)]` for the sake of the CPU's fast paths. That makes this module half as large again,
/// and no flag of the compiler's turns it off. So it is built from a copy of the crates that leaves inlining to rustc.
fn small_rules() -> Result<Vec<u8>> {
    let copy = target().join("npm-rules");
    copy_sources(&root().join("crates"), &copy.join("crates"))?;
    let manifest = fs::read_to_string(root().join("Cargo.toml"))?;
    let lines =
        manifest.lines().map(|line| if line.starts_with("members") { r#"members = ["crates/*"]"# } else { line });
    fs::write(copy.join("Cargo.toml"), lines.collect::<Vec<_>>().join("\n"))?;
    fs::copy(root().join("Cargo.lock"), copy.join("Cargo.lock"))?;

    let mut cargo = site_cargo(&format!("{BUILD} rookroll-js/rules"))?;
    cargo.args(SMALL_PROFILE.into_iter().flat_map(|setting| ["--config", setting]));
    run(cargo.current_dir(copy))?;
    site_output("js-rules")
}

/// A file that is the same keeps its time, so that it is not compiled again.
fn copy_sources(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(to)? {
        let entry = entry?;
        if !from.join(entry.file_name()).exists() {
            if entry.path().is_dir() { fs::remove_dir_all(entry.path())? } else { fs::remove_file(entry.path())? }
        }
    }
    for entry in fs::read_dir(from)? {
        let source = entry?.path();
        let copy = to.join(source.file_name().unwrap_or_default());
        if source.is_dir() {
            copy_sources(&source, &copy)?;
        } else if source.extension().is_some_and(|kind| kind == "rs" || kind == "toml" || kind == "md") {
            let text = fs::read_to_string(&source)?.replace("#[inline(always)]", "#[inline]");
            if fs::read_to_string(&copy).ok().as_ref() != Some(&text) {
                fs::write(&copy, text)?;
            }
        }
    }
    Ok(())
}
