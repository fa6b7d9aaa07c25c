//! Opening books: `export --to book`, `play --book` and `OwnBook`.

use tempfile::TempDir;

use crate::program::{rookroll, rookroll_with};

/// A folder with a book of lines that no engine would play, and the book's path.
fn odd_book() -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("odd.bin").display().to_string();
    let games = "1. Na3 h5 2. Nb1 a5 *\n\n1. Na3 h5 2. Nb1 (2. f3) *\n";
    rookroll_with(&["export", "-", "--to", "book", "--min-games", "2", "-o", &path], games).success();
    assert_eq!(std::fs::read(&path).unwrap().len(), 3 * 16);
    (folder, path)
}

#[test]
fn the_ai_plays_from_the_book_and_then_by_itself() {
    let (_folder, book) = odd_book();
    let args = ["play", "--white", "ai", "--black", "human", "--nodes", "100", "--book", &book];
    let said = rookroll_with(&args, "h5\ne5\n").success();
    assert!(said.contains("Na3") && said.contains("Nb1") && said.contains("3."), "{said}");
    assert!(rookroll(&["play", "--dice", "pass", "--book", &book]).refusal().contains("Dice Chess"));
    assert!(rookroll(&["play", "--book", "samples/classics.pgn"]).refusal().contains("not a Polyglot book"));
}

#[test]
fn the_uci_engine_uses_its_book_only_when_asked() {
    let (_folder, book) = odd_book();
    let answer = |commands: &str| {
        rookroll_with(&["uci"], format!("setoption name BookFile value {book}\n{commands}\n")).success()
    };
    assert!(answer("setoption name OwnBook value true\ngo depth 3").ends_with("bestmove b1a3\n"));
    assert!(!answer("go depth 3").contains("bestmove b1a3"));
    assert!(answer("setoption name OwnBook value true\ngo depth 1 searchmoves e2e4").contains("bestmove e2e4"));
    assert!(answer("setoption name BookFile value none.bin").starts_with("info string cannot read the book none.bin"));
}

#[test]
fn a_compressed_book_of_one_player_is_read_back() {
    let folder = TempDir::new().unwrap();
    let games = "[White \"heron\"] 1. Na3 h5 *\n\n[Black \"heron\"] 1. Nh3 *\n\n[Black \"heron\"] 1. Nh3 a5 *";
    for name in ["book.bin.gz", "book.bin.zst", "book.bin.bz2"] {
        let path = folder.path().join(name).display().to_string();
        rookroll_with(&["export", "-", "--player", "heron", "--to", "book", "-o", &path], games).success();
        let options = format!("setoption name BookFile value {path}\nsetoption name OwnBook value true\n");
        assert!(rookroll_with(&["uci"], options + "go depth 1\n").success().ends_with("bestmove b1a3\n"));
    }
}
