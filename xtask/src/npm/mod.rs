//! The npm package: `crates/js/package`, with the page's elements, two wasm modules, the networks and its types.

mod programs;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo::{emptied, root, run, target};
use crate::notices::{self, NOTICES};
use crate::site::{Files, fill, gzip, read_folder, take_text, without_comments};

/// What the import `rookroll` may weigh, with each of its files gzipped.
const MOST_RULES_BYTES: usize = 150_000;
const INSTALL: &str = "install --no-save --no-audit --no-fund --loglevel error";

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Also lint the package, install it, and test it in Node, TypeScript and Chromium
    #[arg(long)]
    test: bool,
    /// Also time it beside chess.js
    #[arg(long)]
    bench: bool,
}

/// Gives the tarball.
pub(crate) fn build(args: &Args) -> Result<PathBuf> {
    let out = emptied(target().join("npm"))?;
    let folder = emptied(target().join("npm-package"))?;
    let files = files()?;
    for (name, bytes) in &files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(path, bytes).with_context(|| format!("cannot write {name}"))?;
    }
    run(&mut npm(INSTALL))?;
    write_types(&folder)?;
    let weight = lighten_rules(&files, &folder)?;
    run(npm("pack --silent --pack-destination").arg(&out).arg(&folder))?;

    let tarball = out.join(concat!("rookroll-", env!("CARGO_PKG_VERSION"), ".tgz"));
    println!("The package is {}. Its rules and PGN are {} kB gzipped.", tarball.display(), weight.div_ceil(1000));
    ensure!(weight <= MOST_RULES_BYTES, "that is more than {} kB", MOST_RULES_BYTES / 1000);

    if args.test || args.bench {
        run(npm(INSTALL).arg(&tarball))?;
    }
    if args.test {
        run(&mut npm("run lint-package"))?;
        run(&mut npm("run test-package"))?;
    }
    if args.bench {
        run(&mut npm("run bench-package"))?;
    }
    Ok(tarball)
}

/// npm in `tests/pages`, where the tools of the package and of the pages are installed.
pub(crate) fn npm(words: &str) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.args(words.split(' ')).current_dir(root().join("tests/pages"));
    npm
}

fn files() -> Result<Files> {
    let mut files = Files::new();
    for folder in ["", "rules/", "engine/", "board/"] {
        let own = read_folder(&root().join("crates/js/package").join(folder))?;
        files.extend(own.into_iter().map(|(name, bytes)| (format!("{folder}{name}"), bytes)));
    }
    let manifest = take_text(&mut files, "package.json")?;
    files.insert("package.json".to_owned(), fill(&manifest, "0.0.0", env!("CARGO_PKG_VERSION"))?.into());
    for (name, source) in [
        ("README.md", "docs/javascript.md"),
        ("LICENSE-APACHE", "LICENSE-APACHE"),
        ("LICENSE-MIT", "LICENSE-MIT"),
        ("engine/worker.js", "crates/web/site/worker.js"),
        ("elements/messages.d.ts", "crates/web/page/messages.d.ts"),
    ] {
        files.insert(name.to_owned(), fs::read(root().join(source)).with_context(|| format!("cannot read {source}"))?);
    }
    files.insert(NOTICES.to_owned(), notices::of("rookroll-js")?.into());
    let worker = String::from_utf8(files["engine/worker.js"].clone())?;
    files.insert("generated/worker.js".to_owned(), text_module(&worker)?);
    add_elements(&mut files)?;
    programs::add(&mut files)?;
    Ok(files)
}

fn add_elements(files: &mut Files) -> Result<()> {
    for (name, text) in rookroll_render::html::shared_files() {
        let (name, bytes) = match name {
            "artwork.svg" => ("generated/artwork.js".to_owned(), text_module(&text)?),
            "elements.css" => ("generated/elements-style.js".to_owned(), text_module(&text)?),
            // The package's element takes this name, and holds the page's board under another.
            "board-element.js" => {
                let renamed = fill(&text, r#"define("rookroll-board""#, r#"define("rookroll-squares""#)?;
                (format!("elements/{name}"), renamed.into())
            }
            "tokens.css" => continue,
            _ => (format!("elements/{name}"), text.into()),
        };
        files.insert(name, bytes);
    }
    Ok(())
}

fn text_module(text: &str) -> Result<Vec<u8>> {
    Ok(format!("export default /** @type {{string}} */ ({});\n", serde_json::to_string(text)?).into())
}

/// One run checks the source's JSDoc types, and writes them out as declarations.
fn write_types(folder: &Path) -> Result<()> {
    let settings = serde_json::json!({
        "extends": root().join("tests/pages/tsconfig.json"),
        "compilerOptions": { "noEmit": false, "declaration": true, "emitDeclarationOnly": true, "types": [], "rootDirs": [] },
        "include": ["**/*.js", "board/types.d.ts"],
        "exclude": [],
    });
    let path = folder.join("tsconfig.json");
    fs::write(&path, settings.to_string())?;
    run(Command::new("node")
        .arg(root().join("tests/pages/node_modules/typescript/bin/tsc"))
        .arg("--project")
        .arg(&path))?;
    Ok(fs::remove_file(path)?)
}

/// Takes the comments out of the import `rookroll`, whose declarations now hold its JSDoc. Gives its weight, gzipped.
fn lighten_rules(files: &Files, folder: &Path) -> Result<usize> {
    let is_needed =
        |name: &str| name.starts_with("rules/") || ["index.js", "bytes.js", "generated/rules.js"].contains(&name);
    let mut weight = 0;
    for (name, bytes) in files.iter().filter(|(name, _)| is_needed(name)) {
        let text = without_comments(std::str::from_utf8(bytes)?);
        weight += gzip(text.as_bytes())?.len();
        fs::write(folder.join(name), text)?;
    }
    Ok(weight)
}
