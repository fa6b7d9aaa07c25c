//! The static site: the page, with the hub and the engines as wasm.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use crate::cargo::{root, run, target};
use crate::openings;
use crate::targets::{WASM, wasm_cargo};

/// The network of the game that is two taps away. It is kept for offline play from the first visit on.
const FIRST_NETWORK: &str = "reroll.net.pack";
const OPENINGS: &str = "openings.tsv.pack";
/// What a first visit may transfer, from a host that compresses nothing.
const MOST_BYTES: usize = 1_500_000;

type Files = BTreeMap<String, Vec<u8>>;

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Where the site goes [default: target/web]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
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
    files.insert("index.html".to_owned(), fill(&index, "<!-- site -->\n", &head)?.into());
    files.insert("rookroll.wasm.pack".to_owned(), pack(&compile()?)?);
    for (name, bytes) in read_folder(&root().join("crates/ai/weights"))? {
        files.insert(format!("{name}.pack"), pack(&in_planes(&bytes))?);
    }
    files.insert(OPENINGS.to_owned(), pack(openings::catalogue()?.as_bytes())?);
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

fn compile() -> Result<Vec<u8>> {
    let mut cargo = wasm_cargo("rustc --quiet --package rookroll-web --lib --crate-type cdylib --profile site")?
        .with_context(|| format!("the toolchain has no wasm: run rustup target add {WASM}, or see docs/web.md"))?;
    run(cargo.env("RUSTFLAGS", "-C target-feature=+simd128 --cfg rookroll_supplied_networks"))?;
    Ok(fs::read(target().join(format!("wasm/{WASM}/site/rookroll_web.wasm")))?)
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

fn read_folder(folder: &Path) -> Result<Files> {
    let read = |entry: fs::DirEntry| Ok((entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?));
    fs::read_dir(folder)?.map(|entry| read(entry?)).collect()
}

fn take_text(files: &mut Files, name: &str) -> Result<String> {
    Ok(String::from_utf8(files.remove(name).with_context(|| format!("{name} is missing"))?)?)
}

fn fill(text: &str, blank: &str, value: &str) -> Result<String> {
    ensure!(text.contains(blank), "there is no {blank} to fill in");
    Ok(text.replacen(blank, value, 1))
}

/// The even bytes and then the odd ones. Weights have 16 bits, and their high bytes pack well on their own.
fn in_planes(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().step_by(2).chain(bytes.iter().skip(1).step_by(2)).copied().collect()
}

fn pack(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(bytes)?;
    Ok(packer.finish()?)
}
