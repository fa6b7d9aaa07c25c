//! What a path stands for.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf, Prefix};

/// The path, and then each path that its symbolic link leads to, up to as many as Linux follows.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(std::path::absolute(path).ok(), follow).take(40)
}

/// The folder and the one true name of the file behind a path, even if there is no such file yet.
pub(crate) fn resolve(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let invalid = |why| io::Error::new(ErrorKind::InvalidInput, why);
    let last = links(path).last().ok_or_else(|| invalid("the name is empty"))?;
    if last.is_symlink() {
        return Err(invalid("its symbolic links go round in a circle"));
    }
    let names_folder = last.to_string_lossy().ends_with(std::path::is_separator);
    let (folder, name) =
        last.parent().zip(last.file_name()).filter(|_| !names_folder).ok_or_else(|| invalid("it names a folder"))?;
    // The rename would tell only when all the work is done.
    if cfg!(windows) && name.to_string_lossy().contains(|c: char| c < ' ' || r#"<>:"|?*"#.contains(c)) {
        return Err(invalid(r#"Windows allows none of < > : " | ? * in a name"#));
    }
    let folder = match fs::canonicalize(folder) {
        // Some of Windows's RAM disks and shared folders cannot tell a true name.
        Err(_) if folder.is_dir() => folder.to_owned(),
        found => found?,
    };
    let target = folder.join(name);
    Ok((folder, target))
}

/// Whether a path names something other than a regular file: a folder, a pipe or a device. It opens no pipe.
#[must_use]
pub fn is_special(path: &Path) -> bool {
    is_windows_device(path) || fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// `NUL`, `CON` or `\\.\pipe\name`. Windows gives no metadata of a device, and says that a pipe is a file.
fn is_windows_device(path: &Path) -> bool {
    let Some(path) = cfg!(windows).then(|| std::path::absolute(path).ok()).flatten() else { return false };
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    // `\\.\C:\name` is a file.
    matches!(prefix.kind(), Prefix::DeviceNS(device) if !device.as_encoded_bytes().ends_with(b":"))
}

/// The open file descriptor that a path such as `/dev/stdout` or `/dev/fd/3` stands for. Whoever opened it has chosen
/// how it is written, so the file behind it is never replaced.
#[must_use]
pub fn descriptor(path: &Path) -> Option<u32> {
    if !cfg!(unix) {
        return None;
    }
    links(path).find_map(|link| {
        let folder = fs::canonicalize(link.parent()?).ok()?;
        let holds_descriptors = folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd");
        link.file_name().filter(|_| holds_descriptors)?.to_str()?.parse().ok()
    })
}
