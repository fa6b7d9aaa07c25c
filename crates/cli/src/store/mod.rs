//! One game's place in a file, whose every other byte stays as it is, or in the library.

mod splice;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf, is_separator};
use std::{fs, io};

use anyhow::{Context, bail, ensure};
use rookroll_notation::{Decoded, GameTree, Record};

use crate::data::Slot;
use crate::input::ReadArgs;
use crate::output;
use crate::source::{Source, is_standard_stream};

/// The whole file is written again by every save, so it must not be a database.
const LARGEST_FILE: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Store {
    pub(crate) path: PathBuf,
    /// The game as it was last seen in the file, unless it is not there yet.
    seen: Option<Seen>,
    /// The place in the library, if the path names that.
    slot: Option<Box<Slot>>,
}

#[derive(Clone, Debug)]
struct Seen {
    tree: GameTree,
    /// How many games stood before it.
    index: usize,
}

impl Store {
    /// A place after the games of a file, which need not exist.
    pub(crate) fn at_end_of(path: &Path) -> Self {
        Self { path: path.to_owned(), seen: None, slot: Source::of(path).map(Slot::new).map(Box::new) }
    }

    /// The place that a game was read from. A faulty game is never replaced, as its tree lacks the rest of its text.
    pub(crate) fn of(path: &Path, record: &Record) -> Self {
        let seen = || Seen { tree: record.tree.clone(), index: record.report.number as usize - 1 };
        let slot = Source::of(path).map(|source| Box::new(Slot::of(source, record)));
        Self { path: path.to_owned(), seen: record.report.error.is_none().then(seen), slot }
    }

    pub(crate) fn is_in(&self, path: &Path) -> bool {
        // A game of the library is in `library:`, whichever collection it was read from.
        let is_kept_there = self.is_kept() && Source::of(path) == Some(Source::Library(None));
        is_kept_there || self.path == path || same_file::is_same_file(&self.path, path).unwrap_or(false)
    }

    /// Whether a game could be saved there, as far as can be told without writing.
    pub(crate) fn is_usable(&self) -> bool {
        self.slot.as_ref().map_or_else(|| read(&self.path).is_ok(), |slot| slot.takes_new_games())
    }

    /// Whether its game is in the library, where each edit is saved as it is made.
    pub(crate) fn is_kept(&self) -> bool {
        self.slot.as_ref().is_some_and(|slot| slot.is_filled())
    }

    /// The game to play on from, given the one that was read. The library's is without its notes.
    pub(crate) fn resume(&mut self, read: GameTree) -> anyhow::Result<GameTree> {
        self.slot.as_mut().map_or(Ok(read), |slot| slot.resume())
    }

    /// As [`save`](Self::save), for a game in play. In the library it is the game itself that changes, not its notes.
    pub(crate) fn save_played(&mut self, tree: &GameTree) -> anyhow::Result<()> {
        match &mut self.slot {
            Some(slot) => slot.save_played(tree),
            None => self.save(tree).map(drop),
        }
    }

    /// Replaces the game in the file as it is now. If somebody has changed it there, theirs stays and ours is added.
    /// Gives the game's number in the file.
    pub(crate) fn save(&mut self, tree: &GameTree) -> anyhow::Result<usize> {
        if let Some(slot) = &mut self.slot {
            return slot.save_board(tree);
        }
        let _lock = rookroll_files::lock(&self.path);
        let compose = || splice::put(&read(&self.path)?, self.seen.as_ref(), tree);
        let (file, seen) = compose().with_context(|| format!("cannot save to {}", self.path.display()))?;
        output::replace_pgn(&self.path, &file)?;
        Ok(self.seen.insert(seen).index + 1)
    }
}

/// Whether a file that is read so can take a game, which is saved in UTF-8.
pub(crate) fn is_utf8(read: ReadArgs) -> bool {
    read.decode(&b"*"[..]).is_ok_and(|text| text.is_verbatim())
}

/// A file's name as it is typed inside the program, where no shell has seen it.
pub(crate) fn typed_path(typed: &str) -> Option<PathBuf> {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let at_home =
        typed.strip_prefix('~').and_then(|rest| Some(std::env::home_dir()?.join(rest.strip_prefix(is_separator)?)));
    (!typed.is_empty()).then(|| at_home.unwrap_or(typed.into()))
}

/// The bytes of a file that PGN can be added to. A file that does not exist has none.
fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    ensure!(!is_standard_stream(path), "a game is saved in a file, not on standard output");
    ensure!(!rookroll_files::is_special(path), "it is not a file");
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Ok(metadata) if metadata.len() > LARGEST_FILE => bail!("it is larger than {} MiB", LARGEST_FILE >> 20),
        _ => {}
    }
    let bytes = fs::read(path)?;
    let is_json = matches!(
        *bytes.iter().take(1024).filter(|byte| byte.is_ascii_graphic()).take(2).collect::<Vec<_>>(),
        [b'{', b'"'] | [b'[', b'{']
    );
    if !Decoded::new(&bytes[..])?.is_verbatim() || is_json || bytes.contains(&0) {
        bail!("it is not plain PGN (it may be compressed, UTF-16 or JSON); save to another file");
    }
    Ok(bytes)
}
