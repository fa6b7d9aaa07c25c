//! Writing beside a file, and then renaming.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use crate::paths::{descriptor, is_special, resolve};
use crate::system;

/// The temporary file of each target that is being replaced, by the [`key`] of its name.
static DRAFTS: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());

fn drafts() -> MutexGuard<'static, BTreeMap<PathBuf, PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The disks of Windows and macOS usually take `a` and `A` for one file.
fn key(target: &Path) -> PathBuf {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    if ignores_case { target.to_string_lossy().to_lowercase().into() } else { target.to_owned() }
}

/// Makes `bytes` the contents of the file at `path`.
///
/// # Errors
///
/// As [`Replacement::begin`] and [`Replacement::commit`]. The old file is then as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut replacement = Replacement::begin(path)?;
    replacement.write_all(bytes)?;
    replacement.commit()
}

/// Removes the temporary files of all replacements, for a program that is about to end without running destructors.
/// No replacement begins or is committed afterwards: a thread that tries waits for that end.
pub fn abandon_all() {
    let drafts = drafts();
    for draft in drafts.values() {
        let _ = fs::remove_file(draft);
    }
    std::mem::forget(drafts);
}

/// The next contents of a file, unbuffered. Dropped without a [`commit`](Self::commit), it leaves no trace.
#[derive(Debug)]
#[must_use = "nothing is replaced until it is committed"]
pub struct Replacement {
    draft: NamedTempFile,
    target: Target,
}

/// A path's entry in [`DRAFTS`].
#[derive(Debug)]
struct Target(PathBuf);

impl Drop for Target {
    fn drop(&mut self) {
        drafts().remove(&key(&self.0));
    }
}

impl Replacement {
    /// Starts to replace the file at `path`, which need not exist.
    ///
    /// # Errors
    ///
    /// If its folder cannot be written, or it is read-only, is no regular file or is already being replaced.
    pub fn begin(path: &Path) -> io::Result<Self> {
        if descriptor(path).is_some() || is_special(path) {
            return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a file"));
        }
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let (folder, target) = resolve(path)?;
        let mut drafts = drafts();
        if drafts.contains_key(&key(&target)) {
            return Err(io::Error::new(ErrorKind::AlreadyExists, "two outputs name the same file"));
        }
        let draft = create_draft(&folder, old.as_ref())?;
        drafts.insert(key(&target), draft.path().to_owned());
        Ok(Self { draft, target: Target(target) })
    }

    /// Puts what was written in the file's place.
    ///
    /// # Errors
    ///
    /// If the system cannot store or rename it. The old file is then as it was.
    pub fn commit(self) -> io::Result<()> {
        let Self { draft, target } = self;
        system::sync(draft.as_file())?;
        let held = drafts();
        let renamed = system::rename(draft, &target.0);
        drop(held);
        renamed
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn create_draft(folder: &Path, old: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".rookroll-").suffix(".tmp");
    // A temporary file is private, but a new file should get what the umask allows.
    #[cfg(unix)]
    if old.is_none() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    // The full message would name the temporary file, which means nothing to a user.
    let draft = builder.tempfile_in(folder).map_err(|error| io::Error::from(error.kind()))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only some users may give a file away.
            let _ = fchown(draft.as_file(), None, Some(old.gid()));
            let _ = fchown(draft.as_file(), Some(old.uid()), None);
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}
