//! The folders in `tests/released/rookroll`, which the released server wrote.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rookroll_core::Color;
use rookroll_library::{GameId, Library, Memory};

use crate::{annotated, moves, sizes};

const GUEST_KEY: &str = "06b82f7c56a7c832a9b1a8f74b0066b3";
const FOOLS_MATE: &str = "1798568368593";

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(path).unwrap())).collect()
}

fn released(name: &str) -> BTreeMap<String, Vec<u8>> {
    files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released/rookroll").join(name))
}

/// Gives the first server's folder.
fn copy_folders(to: &Path) -> PathBuf {
    for name in ["web", "web-2"] {
        let folder = to.join("rookroll").join(name);
        fs::create_dir_all(&folder).unwrap();
        released(name).iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
    }
    to.join("rookroll/web")
}

fn id(text: &str) -> GameId {
    text.parse().unwrap()
}

fn games(library: &Library, collection: &str) -> Vec<String> {
    let white = |id| library.listed(id).unwrap().row.white.unwrap_or_default();
    library
        .ids(Some(collection))
        .unwrap()
        .into_iter()
        .map(|id| format!("{}: {}", white(id), annotated(library, id)))
        .collect()
}

#[test]
fn the_folders_open_whole_and_stay_as_they_are() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = copy_folders(temporary.path());
    let library = Library::open_existing(&folder).unwrap().unwrap();
    assert_eq!(sizes(&library), ["Analysis 3", "club.pgn 2", "Played 6"]);
    assert_eq!(
        games(&library, "Played"),
        [
            "Mate: 1. f3 e5 2. g4 (2. e4 {A draft on a played game}) 2... Qh4# 0-1",
            "René: 1. d4 {Très bien} 1... d5 {A draft on a file edited by hand} *",
            "Series: 1. e4 {[%ending resignation]} 1-0",
            "Guest: 1. Nf3 *",
            "Second: 1. a3 *",
            "Journal: 1. Na3 {[%roll 2]} 1... Na6 {[%roll 2]} *",
        ]
    );
    assert_eq!(
        games(&library, "club.pgn"),
        ["Müller: 1. e4 {A draft on an opened file} 1... e5 1-0", "Faulty: 1. e4 {Not read: Ke3 2. d4 0-1} 0-1"]
    );
    let mut boards = games(&library, "Analysis");
    boards.sort();
    assert_eq!(
        boards,
        [": 1. b3 {A saved board} *", ": 1. g3 {A fresh board} *", "Given: 1. c4 {A draft on a given file} 1... e5 *"]
    );
    assert_eq!(moves(library.game(id(FOOLS_MATE)).unwrap().pgn), "1. f3 e5 2. g4 Qh4# 0-1");
    assert!(library.game(id("1798568369159")).unwrap().annotated().contains("[White \"René\"]"));

    let rematch = library.game_of_key(GUEST_KEY).unwrap().unwrap();
    assert_eq!(rematch, id("1798568369861"));
    assert_eq!(library.seat(rematch).unwrap().unwrap().invitation.unwrap().guest_side, Color::White);
    assert_eq!(library.seat(id("1798568377177")).unwrap().unwrap().seed, Some(5_513_134_745_345_083_133));

    drop(library);
    let mut left = files(&folder);
    left.remove("library.sqlite").unwrap();
    assert!(left == released("web") && files(&folder.with_file_name("web-2")) == released("web-2"));
}

#[test]
fn it_happens_once_whoever_comes_first() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = copy_folders(temporary.path());
    std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(|| Library::open(&folder).unwrap()))));
    Library::open(&folder).unwrap().delete(id(FOOLS_MATE)).unwrap();
    assert_eq!(Library::open(&folder).unwrap().count(None).unwrap(), 10);
}

#[test]
fn the_newer_journal_wins_and_stray_files_do_no_harm() {
    let temporary = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(temporary.path().join(name), text).unwrap();
    write("1700000000000.pgn", "1. e4 *");
    write(".journal-old", "\n[\"1700000000000.pgn\",\"1. e4 e5 *\"]\n[\"1700000000001.pgn\",\"1. d4 *\"]");
    write(".journal", "\n[\"1700000000000.pgn\",\"1. e4 e5 2. f4 *\"]\n[\"1700000000001.pgn\",\"1. d4 d");
    write("1700000000002.pgn", "1. c4 *\n\n1. b4 *");
    write("1700000000002.secrets", "{");
    write("1700000000003.pgn", "");
    write("1700000000004.file", "no Base64\n!");
    write("mine.pgn", "1. a4 *");
    fs::create_dir(temporary.path().join("1700000000005.pgn")).unwrap();
    let library = Library::open(temporary.path()).unwrap();
    assert_eq!(games(&library, "Analysis"), [": 1. e4 e5 2. f4 *", ": 1. d4 *", ": 1. c4 *", ": 1. b4 *"]);
}

/// The site's IndexedDB held the same names and texts as the folder.
#[test]
fn a_browsers_texts_are_taken_whole_or_not_at_all() {
    let texts = || released("web").into_iter().filter_map(|(name, bytes)| Some((name, String::from_utf8(bytes).ok()?)));
    let memory = Memory::default();
    let mut library = Library::in_memory(&memory, || Duration::ZERO).unwrap();
    memory.fail_writes_after(Some(40));
    assert!(library.migrate("indexeddb", texts()).is_err());
    assert!(!library.has_migrated("indexeddb").unwrap() && library.ids(None).unwrap().is_empty());

    memory.fail_writes_after(None);
    library.migrate("indexeddb", texts()).unwrap();
    let stored = Memory::new(memory.take_changes().into_iter().filter_map(|(name, text)| Some((name, text?))));
    let mut library = Library::in_memory(&stored, || Duration::ZERO).unwrap();
    library.migrate("indexeddb", texts()).unwrap();
    assert_eq!(sizes(&library), ["Analysis 3", "club.pgn 2", "Played 4"]);
    assert!(annotated(&library, id(FOOLS_MATE)).contains("A draft on a played game"));
}
