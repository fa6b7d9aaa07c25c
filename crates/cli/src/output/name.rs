//! What a file's name promises about its contents.

use std::path::Path;

use anyhow::bail;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compression {
    Gzip,
    Zstd,
    Bzip2,
}

/// The extensions of each format that the program writes, the format's own name first.
const FORMATS: [&[&str]; 10] = [
    &["pgn"],
    &["json", "jsonl", "ndjson"],
    &["fen", "epd"],
    &["svg"],
    &["gif"],
    &["png"],
    &["html", "htm"],
    &["csv"],
    &["parquet"],
    &["book"],
];

/// Formats that it never writes.
const FOREIGN: [&str; 26] = [
    "jpg", "jpeg", "webp", "avif", "heic", "bmp", "tif", "tiff", "ico", "mp4", "webm", "mov", "pdf", "eps", "doc",
    "docx", "xls", "xlsx", "ods", "tsv", "xml", "arrow", "cbh", "cbv", "si4", "ctg",
];
const FOREIGN_PACKING: [&str; 12] = ["zip", "7z", "rar", "tar", "tgz", "txz", "xz", "lz", "lz4", "lzma", "br", "z"];

/// The compression that a name asks for. It is refused if it promises anything but `format`; an extension that says
/// nothing, such as `.txt` or `.bak`, suits all.
pub(super) fn check(path: &Path, format: &str) -> anyhow::Result<Option<Compression>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.strip_suffix(".svgz").map_or_else(|| name.clone(), |stem| format!("{stem}.svg.gz"));
    let mut extensions = name.split('.').skip(1).collect::<Vec<_>>();
    let compression = extensions.last().and_then(|extension| compression_of(extension));
    if compression.is_some() {
        extensions.pop();
    }
    let Some(extension) = extensions.pop() else { return Ok(compression) };
    if FOREIGN_PACKING.contains(&extension) || compression_of(extension).is_some() {
        bail!("the name says .{extension}, but a file can only be plain or compressed once, as .gz, .zst or .bz2");
    }
    let promised = FORMATS.iter().find(|extensions| extensions.contains(&extension));
    if promised.map_or(FOREIGN.contains(&extension), |extensions| extensions[0] != format) {
        bail!("the name says {}, but the contents would be {}", extension.to_uppercase(), format.to_uppercase());
    }
    Ok(compression)
}

fn compression_of(extension: &str) -> Option<Compression> {
    match extension {
        "gz" | "gzip" => Some(Compression::Gzip),
        "zst" | "zstd" => Some(Compression::Zstd),
        "bz2" | "bzip2" => Some(Compression::Bzip2),
        _ => None,
    }
}
