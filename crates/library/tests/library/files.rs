use std::fs;

use rookroll_library::{Error, Library, Shelf};

use crate::{game, import, tree};

#[test]
fn looking_makes_no_folder_and_opening_a_private_one() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path().join("a/b");
    assert!(Library::open_existing(&folder).unwrap().is_none());
    assert!(!temporary.path().join("a").exists());

    let id = Library::open(&folder).unwrap().add("A", &tree("1. e4 *")).unwrap();
    assert_eq!(Library::open_existing(&folder).unwrap().unwrap().ids(None).unwrap(), [id]);
    #[cfg(unix)]
    for path in [folder.join("library.sqlite"), folder] {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(path).unwrap()) & 0o077, 0);
    }
}

#[test]
fn a_refusal_names_the_file_and_the_cause_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("library.sqlite");
    let refusal = |folder| Library::open(folder).unwrap_err().to_string();

    drop(Library::open(folder.path()).unwrap());
    let connection = rusqlite::Connection::open(&path).unwrap();
    connection.execute("UPDATE meta SET value = '2' WHERE key = 'format'", []).unwrap();
    drop(connection);
    assert!(refusal(folder.path()).starts_with(&format!("{} was written by a later release", path.display())));

    let junk = "Not a library at all. ".repeat(100);
    fs::write(&path, &junk).unwrap();
    assert_eq!(refusal(folder.path()), format!("cannot read {}: file is not a database", path.display()));
    assert_eq!(fs::read_to_string(&path).unwrap(), junk);
    assert_eq!(refusal(&path), format!("cannot write to {}: it is a file, not a folder", path.display()));
}

#[test]
fn writers_at_once_lose_nothing_and_double_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let count_up = |library: &mut Library| {
        let count: u32 = library.get(Shelf::Settings, "count")?.unwrap_or(0);
        library.put(Shelf::Settings, "count", &(count + 1))
    };
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let mut library = Library::open(folder.path()).unwrap();
                for n in 0..10 {
                    import(&mut library, None, &game(&format!("P{n}"), "1. e4 1-0"));
                    library.transaction(count_up).unwrap();
                }
            });
        }
    });
    let library = Library::open(folder.path()).unwrap();
    assert_eq!((library.count(None).unwrap(), library.get(Shelf::Settings, "count").unwrap()), (10, Some(40)));
}

#[test]
fn a_failed_part_of_a_transaction_leaves_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    for mut library in [Library::open(folder.path()).unwrap(), crate::in_memory()] {
        let fail = |library: &mut Library| library.put(Shelf::Cards, "a/lost", &0).and(Err::<(), _>(Error::Stale));
        let both = library.transaction(|library| {
            library.put(Shelf::Cards, "a/é", &1)?;
            assert!(library.transaction(fail).is_err());
            library.put(Shelf::Cards, "b", &2)
        });
        both.unwrap();
        assert!(library.transaction(fail).is_err());
        assert_eq!(library.all(Shelf::Cards, "a/").unwrap(), [("a/é".to_owned(), 1)]);
    }
}

// Only on Unix does SQLite give its log the permissions of the file.
#[cfg(unix)]
#[test]
fn a_file_that_is_no_longer_read_only_frees_its_log() {
    let folder = tempfile::tempdir().unwrap();
    let _reader = Library::open(folder.path()).unwrap();
    let log = folder.path().join("library.sqlite-shm");
    let mut permissions = fs::metadata(&log).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&log, permissions).unwrap();

    Library::open(folder.path()).unwrap().add("A", &tree("*")).unwrap();
    assert!(!fs::metadata(&log).unwrap().permissions().readonly());
}
