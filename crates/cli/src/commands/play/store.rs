//! One game's place in a file. Every other byte of the file stays as it is.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use rookroll_dice::Rule;
use rookroll_notation::{Decoded, GameResult, GameTree, Record};

use crate::input::is_standard_stream;
use crate::output;
use crate::select::GamesArgs;

/// The whole file is written again after every turn, so it must not be a database.
const LARGEST_FILE: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub(super) struct Store {
    pub(super) path: PathBuf,
    /// The game as it stands in the file, which is empty before the first save, and where it was last seen.
    text: Vec<u8>,
    offset: usize,
}

impl Store {
    /// A place after the games of a file, which need not exist.
    pub(super) fn at_end_of(path: &Path) -> Self {
        Self { path: path.to_owned(), text: Vec::new(), offset: 0 }
    }

    pub(super) fn is_in(&self, path: &Path) -> bool {
        self.path == path || same_file::is_same_file(&self.path, path).unwrap_or(false)
    }

    /// Replaces the game in the file as it is now. If somebody has changed it there, theirs stays and ours is added.
    pub(super) fn save(&mut self, tree: &GameTree) -> anyhow::Result<()> {
        let _lock = lock(&self.path);
        let mut file = read(&self.path).with_context(|| format!("cannot save to {}", self.path.display()))?;
        let has_crlf = file.iter().position(|&byte| byte == b'\n').is_some_and(|end| file[..end].ends_with(b"\r"));
        let line_end = if has_crlf { "\r\n" } else { "\n" };
        let text = tree.to_string().trim_end().replace('\n', line_end).into_bytes();
        let offset = match self.find(&file) {
            Some(offset) => {
                file.splice(offset..offset + self.text.len(), text.iter().copied());
                offset
            }
            None => {
                while !file.is_empty() && !file.ends_with(line_end.repeat(2).as_bytes()) {
                    file.extend(line_end.bytes());
                }
                let offset = file.len();
                file.extend(text.iter().copied().chain(line_end.bytes()));
                offset
            }
        };
        output::replace_pgn(&self.path, &file)?;
        (self.text, self.offset) = (text, offset);
        Ok(())
    }

    fn find(&self, file: &[u8]) -> Option<usize> {
        if self.text.is_empty() {
            return None;
        }
        if file.get(self.offset..).is_some_and(|rest| rest.starts_with(&self.text)) {
            return Some(self.offset);
        }
        // It has moved. Among equal games there is no telling which is ours.
        let mut places = memchr::memmem::find_iter(file, &self.text);
        places.next().filter(|_| places.next().is_none())
    }
}

/// Keeps two programs that save to one file from undoing each other's turns. The file itself is replaced by each
/// save, so the lock is on its folder. Where that cannot be locked, the save goes ahead.
fn lock(path: &Path) -> Option<File> {
    let folder = File::open(fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok()?.parent()?).ok()?;
    #[cfg(unix)]
    rustix::fs::flock(&folder, rustix::fs::FlockOperation::LockExclusive).ok()?;
    Some(folder)
}

/// The bytes of a file that PGN can be added to. A file that does not exist has none.
fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    match fs::metadata(path) {
        _ if is_standard_stream(path) => bail!("a game is saved in a file, not on standard output"),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Ok(metadata) if !metadata.is_file() => bail!("it is not a file"),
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

/// The game to go on with, and its place if it can be updated there.
pub(super) fn resume(path: &Path, game: Option<usize>, rule: Option<Rule>) -> anyhow::Result<(Record, Option<Store>)> {
    let name = path.display().to_string();
    let mut games = GamesArgs::of_file(path, game, rule).open()?;
    let is_open = |record: &Record| {
        record.tree.result() == GameResult::Unknown && record.tree.outcome(record.tree.end()).is_none()
    };
    let mut chosen: Option<Record> = None;
    while let Some(record) = games.next()? {
        if is_open(&record) || !chosen.as_ref().is_some_and(is_open) {
            chosen = Some(record);
        }
    }
    let record = chosen.with_context(|| format!("{name} holds no game to resume"))?;
    let (offset, end) = (record.report.span.start as usize, record.report.span.end as usize);
    let text = read(path).ok().and_then(|file| file.get(offset..end).map(<[u8]>::to_vec));
    Ok((record, text.map(|text| Store { path: path.to_owned(), text, offset })))
}
