//! The calls of Windows, where a file that somebody has open is hard to rename or to replace.

use std::fs::{self, File};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;

/// Virus scanners and indexers hold a new file open for a moment.
const SCAN: Duration = Duration::from_secs(2);
/// How long another program may take over its save.
const SAVE: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(5);

pub(crate) fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

pub(crate) fn rename(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    // Unlike `persist`, the standard library's rename replaces a file that is being read.
    let draft = draft.into_temp_path().keep().map_err(|failure| failure.error)?;
    let renamed = patiently(SCAN, || fs::rename(&draft, target).or_else(|error| step_aside(&draft, target, error)));
    renamed.map_err(|error| {
        let _ = fs::remove_file(&draft);
        match error.raw_os_error() {
            Some(ERROR_SHARING_VIOLATION) => io::Error::new(io::ErrorKind::ResourceBusy, "another program has it open"),
            _ => error,
        }
    })
}

/// On FAT and on network shares, a file that is being read cannot be replaced, but it can be moved and deleted.
fn step_aside(draft: &Path, target: &Path, refusal: io::Error) -> io::Result<()> {
    if refusal.raw_os_error() != Some(ERROR_ACCESS_DENIED) || !target.is_file() {
        return Err(refusal);
    }
    let aside = draft.with_extension("old");
    fs::rename(target, &aside)?;
    let renamed = fs::rename(draft, target);
    let _ = match renamed {
        Ok(()) => fs::remove_file(&aside),
        Err(_) => patiently(SCAN, || fs::rename(&aside, target)),
    };
    renamed
}

/// Windows locks no folders. The lock is a file there that nobody else can open, and that goes when it is closed.
pub(crate) fn lock_folder(folder: &Path) -> Option<File> {
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    patiently(SAVE, || options.open(folder.join(".rookroll.lock"))).ok()
}

/// Tries again while somebody else has the file open.
fn patiently<T>(patience: Duration, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    let mut last_shared = start;
    loop {
        let result = attempt();
        match result.as_ref().err().and_then(io::Error::raw_os_error) {
            Some(ERROR_SHARING_VIOLATION) if start.elapsed() < patience => last_shared = Instant::now(),
            // A file that is being deleted answers as a folder does that may not be written.
            Some(ERROR_ACCESS_DENIED) if last_shared.elapsed() < SCAN => {}
            _ => return result,
        }
        thread::sleep(PAUSE);
    }
}

/// By its metadata, a pipe is a file, and all pipes are the same one.
pub(crate) fn is_on_disk(file: &File) -> bool {
    winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk())
}

/// The limit is in the millions.
pub(crate) fn allow_open_files(_: u64) {}
