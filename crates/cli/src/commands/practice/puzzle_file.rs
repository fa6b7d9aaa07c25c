//! Lichess's puzzles, of which there may be millions. A large file is sifted once, into the data folder.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::Context;
use rookroll_coach::cards::Deck;
use rookroll_coach::puzzles::{LONGEST_ROW, Pool, RUN, Row, Sieve, Wish, pick_rows};

use crate::input::{Input, ReadArgs, cannot_read};
use crate::{data, diagnostics, words};

/// A smaller file is read whole each time.
const WORTH_SIFTING: u64 = 1 << 20;

/// The wished puzzles, if the file is Lichess's CSV and holds more than one run.
pub(super) fn pool(path: &Path, read: ReadArgs, wish: &Wish, deck: &Deck<'_>) -> anyhow::Result<Option<Pool>> {
    let Some(metadata) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else { return Ok(None) };
    if !holds_many(path, read) {
        return Ok(None);
    }
    if metadata.len() < WORTH_SIFTING {
        return Ok(Some(Pool::of_csv(rows(path, read, |row| wish.fits_row(row))?.lines(), wish)));
    }
    let sifted = sifted(path, &metadata, read)?;
    let pool = Pool::of_csv(sifted.lines(), wish);
    if pool.has_new(deck)? || !sieve_of(&sifted).may_have_dropped(wish) {
        return Ok(Some(pool));
    }
    let mut sieve = Sieve::default();
    Ok(Some(Pool::of_csv(rows(path, read, |row| wish.fits_row(row) && sieve.keeps(row))?.lines(), wish)))
}

/// Whatever is wrong with any other file, the reader of games will say.
fn holds_many(path: &Path, read: ReadArgs) -> bool {
    let mut head = Vec::new();
    let text = File::open(path).and_then(|file| read.decode(file));
    text.and_then(|text| text.take(16 * LONGEST_ROW).read_to_end(&mut head)).ok();
    String::from_utf8_lossy(&head).lines().filter_map(Row::read).count() > RUN
}

fn sieve_of(sifted: &str) -> Sieve {
    let mut sieve = Sieve::default();
    for row in sifted.lines().filter_map(Row::read) {
        sieve.keeps(&row);
    }
    sieve
}

/// The rows that a sieve keeps of the file, after a line that says which version of it they are from.
fn sifted(path: &Path, metadata: &fs::Metadata, read: ReadArgs) -> anyhow::Result<String> {
    let changed = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    let stamp = format!("# Sifted from a file of {} bytes that changed at {}\n", metadata.len(), changed.as_nanos());
    let place = place_for(path);
    let kept = place.as_ref().ok().and_then(|place| fs::read_to_string(place).ok());
    if let Some(kept) = kept.filter(|kept| kept.starts_with(&stamp)) {
        return Ok(kept);
    }
    let mut sieve = Sieve::default();
    let mut text = rows(path, read, |row| sieve.keeps(row))?;
    text.insert_str(0, &stamp);
    if let Err(error) = place.and_then(|place| keep(&place, &text)) {
        diagnostics::note(format_args!("the puzzles will have to be read again next time: {error:#}"));
    }
    Ok(text)
}

fn place_for(path: &Path) -> anyhow::Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    fs::canonicalize(path)?.hash(&mut hasher);
    Ok(data::folder()?.join("puzzles").join(format!("{:016x}.csv", hasher.finish())))
}

fn keep(place: &Path, text: &str) -> anyhow::Result<()> {
    // This makes the data folder a private one.
    data::open()?;
    place.parent().map(fs::create_dir_all).transpose()?;
    Ok(rookroll_files::replace(place, text.as_bytes())?)
}

/// The wanted rows of the file, a line each.
fn rows(path: &Path, read: ReadArgs, mut is_wanted: impl FnMut(&Row<'_>) -> bool) -> anyhow::Result<String> {
    let mut input = Input::open(path)?;
    let _bar = input.watch();
    let picked = read.decode(input.bytes).and_then(|mut text| pick_rows(&mut text, &mut is_wanted));
    let (wanted, unreadable) = picked.with_context(|| cannot_read(&input.name))?;
    if unreadable > 0 {
        diagnostics::note(format_args!("passed over {} with no rated puzzle", words::count(unreadable, "line")));
    }
    Ok(wanted)
}
