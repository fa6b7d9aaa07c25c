//! The folder of games. A change goes into a journal at once, which costs microseconds and outlasts a killed server.
//! Every few seconds another thread replaces the games' own files and flushes them, and the journal starts afresh.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use fs4::{FileExt, TryLockError};

const JOURNAL: &str = ".journal";
/// The journal of the changes that are being filed.
const OLD_JOURNAL: &str = ".journal-old";
const FILING_INTERVAL: Duration = Duration::from_secs(2);

/// Each name's last text, or none if it is to go.
type Changes = BTreeMap<String, Option<Arc<str>>>;

/// A folder that one server has to itself. Each game is a PGN file there.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    _lock: File,
    journal: File,
    /// What the journal holds.
    changes: Changes,
    /// What the old journal holds.
    old_changes: Changes,
    filing: Option<JoinHandle<io::Result<()>>>,
    filed: Instant,
}

impl Folder {
    /// Opens a folder, or makes one that only this user can read, and files what a killed server left in its journal.
    ///
    /// # Errors
    ///
    /// If it cannot be written, and with [`ErrorKind::WouldBlock`] if another server has it.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path)?;
        let lock = File::options().create(true).append(true).open(path.join(".lock"))?;
        FileExt::try_lock(&lock).map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::new(ErrorKind::WouldBlock, "another server is using it"),
            TryLockError::Error(error) => error,
        })?;
        let mut left = read_journal(&path.join(OLD_JOURNAL))?;
        left.extend(read_journal(&path.join(JOURNAL))?);
        file_changes(path, &left)?;
        Ok(Self {
            path: path.to_owned(),
            _lock: lock,
            journal: File::create(path.join(JOURNAL))?,
            changes: Changes::new(),
            old_changes: Changes::new(),
            filing: None,
            filed: Instant::now(),
        })
    }

    /// Each text by its name. Whatever else somebody has put there is left alone.
    pub(super) fn read(&self) -> io::Result<BTreeMap<String, String>> {
        let mut texts = BTreeMap::new();
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let is_id = |id: &str| {
                id == "owner"
                    || id.len() >= 13 && id.trim_start_matches('x').bytes().all(|byte| byte.is_ascii_hexdigit())
            };
            let is_ours = |name: &String| name.split_once('.').is_some_and(|(id, _)| is_id(id));
            if let Some(name) = entry.file_name().into_string().ok().filter(is_ours) {
                texts.insert(name, String::from_utf8_lossy(&fs::read(entry.path())?).into_owned());
            }
        }
        Ok(texts)
    }

    pub(super) fn put(&mut self, name: String, text: Option<Arc<str>>) -> io::Result<()> {
        // The line feed comes first, so that a line that a full disk cut short spoils no other.
        let line = format!("\n{}", serde_json::to_string(&(&name, text.as_deref()))?);
        self.changes.insert(name, text);
        self.journal.write_all(line.as_bytes())
    }

    /// Call it often. It starts a round of filing when one is due, and gives the error of the last, which it repeats.
    pub(super) fn tend(&mut self) -> io::Result<()> {
        if let Some(filing) = self.filing.take_if(|filing| filing.is_finished()) {
            filing.join().map_err(|_| io::Error::other("filing failed"))??;
            self.old_changes.clear();
        }
        let is_all_filed = self.changes.is_empty() && self.old_changes.is_empty();
        if is_all_filed || self.filing.is_some() || self.filed.elapsed() < FILING_INTERVAL {
            return Ok(());
        }
        self.filed = Instant::now();
        if self.old_changes.is_empty() {
            fs::rename(self.path.join(JOURNAL), self.path.join(OLD_JOURNAL))?;
            self.journal = File::create(self.path.join(JOURNAL))?;
            self.old_changes = std::mem::take(&mut self.changes);
        }
        let path = self.path.clone();
        let changes = self.old_changes.clone();
        self.filing = Some(thread::Builder::new().spawn(move || file_changes(&path, &changes))?);
        Ok(())
    }
}

/// A line that was cut short was never shown to a page, and is passed over.
fn read_journal(path: &Path) -> io::Result<Changes> {
    let bytes = unless_missing(fs::read(path))?;
    let lines = bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
    Ok(lines.map(|(name, text): (String, Option<String>)| (name, text.map(Arc::from))).collect())
}

fn file_changes(folder: &Path, changes: &Changes) -> io::Result<()> {
    for (name, text) in changes {
        match text {
            Some(text) => rookroll_files::replace(&folder.join(name), text.as_bytes())?,
            None => unless_missing(fs::remove_file(folder.join(name)))?,
        }
    }
    unless_missing(fs::remove_file(folder.join(OLD_JOURNAL)))
}

fn unless_missing<T: Default>(result: io::Result<T>) -> io::Result<T> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(T::default()) } else { Err(error) })
}
