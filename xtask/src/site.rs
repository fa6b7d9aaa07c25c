//! The static site: the page, with the hub and the engines as wasm.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use lzma_rust2::{LzmaOptions, LzmaWriter};
use sha2::{Digest, Sha256};

use crate::cargo::{root, run, target};
use crate::openings;
use crate::targets::{WASM, wasm_cargo};

/// The network of the game that is two taps away. It is kept for offline play from the first visit on.
const FIRST_NETWORK: &str = "reroll.net.pack";
const OPENINGS: &str = "openings.tsv.pack";
/// The scripts that a browser has to fetch by their names. All others go into one pack.
const LOOSE_SCRIPTS: [&str; 4] = ["boot.js", "offline.js", "unpack.js", "worker.js"];
/// All style sheets in their order, which go into that pack too.
const STYLE: &str = "style.css";
/// The one that also stays by itself, for the moment before the pack is open.
const FIRST_STYLE: &str = "tokens.css";
/// What a first visit may transfer, from a host that compresses nothing.
const MOST_BYTES: usize = 1_500_000;

pub(crate) type Files = BTreeMap<String, Vec<u8>>;

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Where the site goes [default: target/web]
    #[arg(long, value_name = "FOLDER")]
    pub(crate) out: Option<PathBuf>,
}

pub(crate) fn build(args: &Args) -> Result<PathBuf> {
    let mut files = Files::new();
    // The site's `link.js` takes the place of the page's.
    for folder in ["page", "site"] {
        files.extend(read_folder(&root().join("crates/web").join(folder))?);
    }
    files.extend(rookroll_render::html::shared_files().into_iter().map(|(name, text)| (name.to_owned(), text.into())));
    files.remove("messages.d.ts");
    let head = take_text(&mut files, "head.html")?;
    let index = take_text(&mut files, "index.html")?;
    let index = fill(&fill(&index, "<!-- site -->\n", &head)?, "\"app.js\"", "\"boot.js\"")?;
    let index = join_styles(&index, &mut files)?;
    files.insert("index.html".to_owned(), index.into());
    pack_modules(&mut files)?;
    files.insert("unpack.wasm.pack".to_owned(), gzip(&compile("site-unpack")?)?);
    files.insert("rookroll.wasm.pack".to_owned(), pack(&compile("rookroll-web")?, Unit::Byte)?);
    for (name, bytes) in read_folder(&root().join("crates/ai/weights"))? {
        files.insert(format!("{name}.pack"), pack(&bytes, Unit::Weight)?);
    }
    files.insert(OPENINGS.to_owned(), pack(openings::catalogue()?.as_bytes(), Unit::Byte)?);
    add_service_worker(&mut files)?;

    let out = args.out.clone().unwrap_or_else(|| target().join("web"));
    fs::create_dir_all(&out)?;
    for (name, bytes) in &files {
        fs::write(out.join(name), bytes).with_context(|| format!("cannot write {name}"))?;
    }
    let first_visit: usize = files.iter().filter(|(name, _)| is_needed_first(name)).map(|(_, bytes)| bytes.len()).sum();
    println!("The site is in {}. A first visit transfers {} kB.", out.display(), first_visit / 1000);
    ensure!(first_visit <= MOST_BYTES, "that is more than {} kB", MOST_BYTES / 1000);
    Ok(out)
}

fn compile(package: &str) -> Result<Vec<u8>> {
    run(&mut site_cargo(&format!("rustc --package {package} --lib --crate-type cdylib"))?)?;
    site_output(&package.replace('-', "_"))
}

/// Cargo as it builds the site's wasm. The npm package's is built so too, which lets both use the same libraries.
pub(crate) fn site_cargo(words: &str) -> Result<Command> {
    let mut cargo = wasm_cargo(&format!("{words} --quiet --profile site"))?
        .with_context(|| format!("the toolchain has no wasm: run rustup target add {WASM}, or see docs/web.md"))?;
    cargo.env("RUSTFLAGS", "-C target-feature=+simd128 --cfg rookroll_supplied_networks");
    Ok(cargo)
}

pub(crate) fn site_output(name: &str) -> Result<Vec<u8>> {
    Ok(fs::read(target().join(format!("wasm/{WASM}/site/{name}.wasm")))?)
}

/// Gives the page without the links to them.
fn join_styles(index: &str, files: &mut Files) -> Result<String> {
    let mut page = String::new();
    let mut style = String::new();
    for line in index.lines() {
        let name = line.strip_prefix(r#"<link rel="stylesheet" href=""#).and_then(|rest| rest.strip_suffix(r#"">"#));
        let text = name.map(|name| take_text(files, name)).transpose()?;
        style.extend(text.as_deref());
        if name == Some(FIRST_STYLE) {
            files.insert(FIRST_STYLE.to_owned(), text.unwrap_or_default().into());
        } else if name.is_some() {
            continue;
        }
        page.extend([line, "\n"]);
    }
    files.insert(STYLE.to_owned(), style.into());
    Ok(page)
}

fn pack_modules(files: &mut Files) -> Result<()> {
    let is_packed =
        |name: &&String| *name == STYLE || (name.ends_with(".js") && !LOOSE_SCRIPTS.contains(&name.as_str()));
    let mut modules = BTreeMap::new();
    for name in files.keys().filter(is_packed).cloned().collect::<Vec<_>>() {
        let text = take_text(files, &name)?;
        modules.insert(name, without_comments(&text));
    }
    files.insert("modules.json.pack".to_owned(), pack(&serde_json::to_vec(&modules)?, Unit::Byte)?);
    Ok(())
}

/// A script or a style without its indentation and the lines that are only comments. Each line keeps its number.
pub(crate) fn without_comments(text: &str) -> String {
    let mut kept = String::new();
    let mut is_in_block = false;
    for line in text.lines().map(str::trim) {
        let has_code_after = line.split_once("*/").is_some_and(|(_, rest)| !rest.is_empty());
        if is_in_block || (line.starts_with("/*") && !has_code_after) {
            is_in_block = !line.ends_with("*/");
        } else if !line.starts_with("//") {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    kept
}

fn is_needed_first(name: &str) -> bool {
    name == FIRST_NETWORK || !(name.ends_with(".net.pack") || name == OPENINGS)
}

fn add_service_worker(files: &mut Files) -> Result<()> {
    let version = files.values().fold(Sha256::new(), Digest::chain_update).finalize();
    let script = take_text(files, "offline.js")?;
    let (mut first, later): (Vec<&str>, Vec<&str>) =
        files.keys().map(String::as_str).partition(|name| is_needed_first(name));
    first.push("./");
    let script = fill(&script, "VERSION = \"\"", &format!("VERSION = \"{version:.16x}\""))?;
    let script = fill(&script, "FILES = []", &format!("FILES = {first:?}"))?;
    let script = fill(&script, "LATER = []", &format!("LATER = {later:?}"))?;
    files.insert("offline.js".to_owned(), script.into());
    Ok(())
}

pub(crate) fn read_folder(folder: &Path) -> Result<Files> {
    let read = |entry: fs::DirEntry| Ok((entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?));
    let entries: Vec<fs::DirEntry> = fs::read_dir(folder)?.collect::<Result<_, _>>()?;
    entries.into_iter().filter(|entry| entry.path().is_file()).map(read).collect()
}

pub(crate) fn take_text(files: &mut Files, name: &str) -> Result<String> {
    Ok(String::from_utf8(files.remove(name).with_context(|| format!("{name} is missing"))?)?)
}

pub(crate) fn fill(text: &str, blank: &str, value: &str) -> Result<String> {
    ensure!(text.contains(blank), "there is no {blank} to fill in");
    Ok(text.replacen(blank, value, 1))
}

/// For the unpacker itself, which the browser has to unpack.
pub(crate) fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(bytes)?;
    Ok(packer.finish()?)
}

/// What a file is made of.
pub(crate) enum Unit {
    Byte,
    /// It has 16 bits.
    Weight,
}

pub(crate) fn pack(bytes: &[u8], unit: Unit) -> Result<Vec<u8>> {
    let mut options = LzmaOptions::with_preset(9);
    options.dict_size = 4 << 20;
    // So many low bits of a byte's place say what it is likely to be.
    options.lp = match unit {
        Unit::Byte => 0,
        Unit::Weight => 1,
    };
    options.pb = options.lp;
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    packer.write_all(bytes)?;
    Ok(packer.finish()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sites_unpacker_opens_both_kinds_of_pack() {
        let network = fs::read(root().join("crates/ai/weights/chess.net")).unwrap();
        let bytes = &network[..20_000];
        for unit in [Unit::Byte, Unit::Weight] {
            assert!(site_unpack::unpack(&pack(bytes, unit).unwrap()).unwrap() == bytes);
        }
    }
}
