use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::{Replacement, is_regular, is_special, lock, replace};

const NULL_DEVICE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

fn refusal(path: &Path) -> ErrorKind {
    Replacement::begin(path).unwrap_err().kind()
}

#[test]
fn a_file_that_is_being_read_is_replaced_and_its_reader_keeps_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Réti.pgn");
    replace(&path, b"one").unwrap();
    let reader = File::open(&path).unwrap();
    for text in ["two", "three"] {
        replace(&path, text.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    assert_eq!(io::read_to_string(reader).unwrap(), "one");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_path_may_be_longer_than_260_characters() {
    let folder = tempfile::tempdir().unwrap();
    let deep = folder.path().join("a".repeat(150)).join("b".repeat(150));
    fs::create_dir_all(&deep).unwrap();
    replace(&deep.join("file"), b"one").unwrap();
    assert_eq!(fs::read(deep.join("file")).unwrap(), b"one");
}

#[test]
fn a_file_has_one_replacement_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let first = Replacement::begin(&folder.path().join("new")).unwrap();
    assert_eq!(refusal(&folder.path().join("./new")), ErrorKind::AlreadyExists);
    let in_capitals = Replacement::begin(&folder.path().join("NEW")).map(drop);
    assert_eq!(in_capitals.is_err(), cfg!(any(windows, target_os = "macos")));
    drop(first);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    replace(&folder.path().join("./new"), b"").unwrap();
}

#[test]
fn what_is_no_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().join("missing/"), folder.path().join("."), NULL_DEVICE.into()] {
        assert_eq!(refusal(&path), ErrorKind::InvalidInput, "{path:?}");
    }
    assert!(!is_special(&folder.path().join("missing")));
}

#[test]
fn a_pipe_and_a_device_are_not_regular() {
    let (reader, _writer) = io::pipe().unwrap();
    #[cfg(unix)]
    let pipe = std::os::fd::OwnedFd::from(reader);
    #[cfg(windows)]
    let pipe = std::os::windows::io::OwnedHandle::from(reader);
    assert!(!is_regular(&pipe.into()));
    assert!(!is_regular(&File::open(NULL_DEVICE).unwrap()));
    assert!(is_regular(&tempfile::tempfile().unwrap()));
}

#[test]
fn savers_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tally");
    replace(&path, b"").unwrap();
    let add_one = || {
        let _lock = lock(&path);
        let tally = fs::read_to_string(&path).unwrap() + "|";
        replace(&path, tally.as_bytes()).unwrap();
    };
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..5).for_each(|_| add_one()));
        }
    });
    assert_eq!(fs::read(&path).unwrap().len(), 20);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(windows)]
mod windows {
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    #[test]
    fn a_file_that_another_program_holds_stays_as_it_is() {
        const FILE_SHARE_READ: u32 = 1;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.csv");
        replace(&path, b"one").unwrap();
        let _spreadsheet = File::options().read(true).share_mode(FILE_SHARE_READ).open(&path).unwrap();
        assert_eq!(replace(&path, b"two").unwrap_err().to_string(), "another program has it open");
        assert_eq!(fs::read(&path).unwrap(), b"one");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_name_that_cannot_be_is_refused_before_any_work() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["12:30.pgn", "what?.pgn", r"\\.\pipe\games"] {
            assert_eq!(refusal(&folder.path().join(name)), ErrorKind::InvalidInput, "{name}");
        }
    }
}

#[cfg(unix)]
mod unix {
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
        assert_eq!(refusal(&link), ErrorKind::PermissionDenied);
    }

    #[test]
    fn a_link_is_no_way_to_a_second_replacement() {
        let folder = tempfile::tempdir().unwrap();
        symlink(".", folder.path().join("here")).unwrap();
        let _first = Replacement::begin(&folder.path().join("new")).unwrap();
        assert_eq!(refusal(&folder.path().join("here/new")), ErrorKind::AlreadyExists);
    }

    #[test]
    fn a_loop_and_a_descriptor_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        symlink("loop", folder.path().join("loop")).unwrap();
        for name in ["loop", "/dev/stdout"] {
            assert_eq!(refusal(&folder.path().join(name)), ErrorKind::InvalidInput, "{name}");
        }
        assert_eq!(crate::descriptor(Path::new("/dev/stderr")), Some(2));
    }
}
