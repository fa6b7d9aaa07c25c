//! Keeps two programs that save to one file from undoing each other's work.
//!
//! Each save replaces the file, so the lock cannot be on the file itself. The system lets go of it if the program dies.

use std::fs::{self, File};
use std::path::Path;

/// Waits for the lock, which lasts until it is dropped. Where there is none to be had, the save goes ahead.
pub(super) fn take(path: &Path) -> Option<File> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok()?;
    lock_folder(path.parent()?)
}

#[cfg(not(windows))]
fn lock_folder(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    #[cfg(unix)]
    rustix::io::retry_on_intr(|| rustix::fs::flock(&folder, rustix::fs::FlockOperation::LockExclusive)).ok()?;
    Some(folder)
}

/// Windows locks no folders. The lock is a file there that nobody else can open, and that goes when it is closed.
#[cfg(windows)]
fn lock_folder(folder: &Path) -> Option<File> {
    use std::os::windows::fs::OpenOptionsExt;
    use std::time::{Duration, Instant};

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let start = Instant::now();
    loop {
        let patience = match options.open(folder.join(".rookroll.lock")) {
            Ok(lock) => return Some(lock),
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Duration::from_secs(60),
            // A file that is being deleted answers as a folder does that may not be written.
            Err(error) if error.raw_os_error() == Some(ERROR_ACCESS_DENIED) => Duration::from_secs(2),
            Err(_) => return None,
        };
        if start.elapsed() > patience {
            return None;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}
