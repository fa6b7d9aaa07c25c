#![doc = include_str!("../README.md")]

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// The temporary file of each target that is being replaced.
static DRAFTS: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());

fn drafts() -> MutexGuard<'static, BTreeMap<PathBuf, PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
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
        drafts().remove(&self.0);
    }
}

impl Replacement {
    /// Starts to replace the file at `path`, which need not exist.
    ///
    /// # Errors
    ///
    /// If its folder cannot be written, or it is read-only, is no regular file or is already being replaced.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if descriptor(path).is_some() || old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a file"));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let (folder, target) = resolve(path)?;
        let mut drafts = drafts();
        if drafts.contains_key(&target) {
            return Err(io::Error::new(ErrorKind::AlreadyExists, "two outputs name the same file"));
        }
        let draft = create_draft(&folder, old.as_ref())?;
        drafts.insert(target.clone(), draft.path().to_owned());
        Ok(Self { draft, target: Target(target) })
    }

    /// Puts what was written in the file's place.
    ///
    /// # Errors
    ///
    /// If the system cannot store or rename it. The old file is then as it was.
    pub fn commit(self) -> io::Result<()> {
        let Self { draft, target } = self;
        draft.as_file().sync_all()?;
        let held = drafts();
        let renamed = draft.persist(&target.0);
        drop(held);
        renamed.map(drop).map_err(|failure| failure.error)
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

/// The path, and then each path that its symbolic link leads to, up to as many as Linux follows.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(std::path::absolute(path).ok(), follow).take(40)
}

/// The folder and the one true name of the file behind a path, even if there is no such file yet.
fn resolve(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let invalid = |why| io::Error::new(ErrorKind::InvalidInput, why);
    let last = links(path).last().ok_or_else(|| invalid("the name is empty"))?;
    if last.is_symlink() {
        return Err(invalid("its symbolic links go round in a circle"));
    }
    let names_folder = last.to_string_lossy().ends_with(std::path::is_separator);
    let (folder, name) =
        last.parent().zip(last.file_name()).filter(|_| !names_folder).ok_or_else(|| invalid("it names a folder"))?;
    let folder = fs::canonicalize(folder)?;
    let target = folder.join(name);
    Ok((folder, target))
}

/// The open file descriptor that a path such as `/dev/stdout` or `/dev/fd/3` stands for. Whoever opened it has chosen
/// how it is written, so the file behind it is never replaced.
#[must_use]
pub fn descriptor(path: &Path) -> Option<u32> {
    links(path).find_map(|link| {
        let folder = fs::canonicalize(link.parent()?).ok()?;
        let holds_descriptors = folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd");
        link.file_name().filter(|_| holds_descriptors)?.to_str()?.parse().ok()
    })
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_permissions_stay() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file, plain] = ["link", "file", "plain"].map(|name| folder.path().join(name));
        let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        symlink("file", &link).unwrap();
        replace(&link, b"one").unwrap();
        fs::write(&plain, "").unwrap();
        assert_eq!(mode(&file), mode(&plain));

        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        replace(&link, b"two").unwrap();
        assert!(link.is_symlink());
        assert_eq!(mode(&file), 0o640);
        assert_eq!(fs::read(&file).unwrap(), b"two");

        fs::set_permissions(&file, PermissionsExt::from_mode(0o440)).unwrap();
        assert_eq!(replace(&link, b"three").unwrap_err().kind(), ErrorKind::PermissionDenied);
    }

    #[test]
    fn a_file_has_one_replacement_at_a_time_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        symlink(".", folder.path().join("here")).unwrap();
        let first = Replacement::begin(&folder.path().join("new")).unwrap();
        let other_name = folder.path().join("here/./new");
        assert_eq!(Replacement::begin(&other_name).unwrap_err().kind(), ErrorKind::AlreadyExists);
        drop(first);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        replace(&other_name, b"").unwrap();
    }

    #[test]
    fn what_is_no_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        symlink("loop", folder.path().join("loop")).unwrap();
        for name in ["loop", "missing/", ".", "/dev/stdout"] {
            assert_eq!(replace(&folder.path().join(name), b"").unwrap_err().kind(), ErrorKind::InvalidInput, "{name}");
        }
        assert_eq!(descriptor(Path::new("/dev/stderr")), Some(2));
    }
}
