//! The analysis board of `replay`.

use std::fs;

use tempfile::TempDir;

use crate::program::rookroll;
use crate::pty::Pty;

const BEFORE: &[u8] = b"[White \"J\xf6rg\"]\r\n\r\n1. f3  e5 {odd  spacing} 0-1\r\n\r\n";
const OURS: &[u8] = b"[White \"Tal\"]\r\n\r\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
const AFTER: &[u8] = b"\r\n\r\n[White \"Last\"]\r\n1. Ke2 1-0";

fn file() -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn").to_str().unwrap().to_owned();
    fs::write(&path, [BEFORE, OURS, AFTER].concat()).unwrap();
    (folder, path)
}

#[test]
fn edits_are_saved_in_place_and_outlive_a_kill() {
    let (_folder, path) = file();
    let mut pty = Pty::start(&["replay", &path, "--game", "2", "--ply", "1"]);
    pty.sees("1. e4").drag((14, 5), (14, 9)).sees("1... c5 is added").sees("not saved");
    pty.send("mNf3\r\r").sees("2. Nf3 is added").send("cBest.\r!!?\r").sees("Nf3!? Best.");
    pty.send("d").sees("is deleted").send("us").sees("as game 2");
    pty.send("p").sees("game 1").send("n").sees("Nf3!? Best.").send("ld").sees("is deleted").signal("KILL").wait();
    let saved = fs::read(&path).unwrap();
    let ours = String::from_utf8_lossy(saved.strip_prefix(BEFORE).unwrap().strip_suffix(AFTER).unwrap());
    assert!(ours.contains("1. e4 e5 (1... c5 2. Nf3 $5 {Best.}) 2. Bc4"), "{ours}");
}

#[test]
fn leaving_with_changes_asks_first() {
    let (_folder, path) = file();
    let mut pty = Pty::start(&["replay", &path, "--game", "2"]);
    pty.sees("Start").send("md4\r\r").sees("not saved").send("p").sees("Save your changes?").send("n").sees("game 1");
    pty.send("mc4\r\rq").sees("Save your changes?").send("\x03").ends();
    assert!(pty.text().contains("1. f3 (1. c4)"), "{}", pty.text());
    assert_eq!(fs::read(&path).unwrap(), [BEFORE, OURS, AFTER].concat());
}

#[test]
fn a_faulty_game_is_never_replaced() {
    let (_folder, path) = file();
    let mut pty = Pty::start(&["replay", &path, "--game", "3"]);
    pty.sees("Start").send("md4\r\rs").sees("as game 4");
    assert!(fs::read(&path).unwrap().starts_with(&[BEFORE, OURS, AFTER].concat()));
}

#[test]
fn a_fresh_board_takes_rolls_and_is_saved_to_a_new_file() {
    let (folder, _) = file();
    let path = folder.path().join("new.pgn");
    let mut pty = Pty::start(&["replay", "--dice", "pass"]);
    pty.sees("No moves yet").send("2me4\r").sees("you rolled a knight").send("Nf3\r\r4").sees("Black rolled a rook");
    pty.send("\rF").sees("RNBQKB1R w KQkq - 1 2").send("qy").sees("Save in").send(&format!("{}\r", path.display()));
    assert_eq!(pty.ends(), 0);
    assert!(fs::read_to_string(path).unwrap().ends_with("1. Nf3 {[%roll 2]} 1... -- {[%roll 4]} *\n"));
}

#[test]
fn reviews_jumps_to_the_mistake_and_plays_on() {
    let (_folder, path) = file();
    fs::write(&path, "[FEN \"6k1/5ppp/8/8/8/8/r7/1R4K1 b - - 0 1\"] 1... Rc2 2. Rb8+ Rc8 3. Rxc8# 1-0").unwrap();
    let mut pty = Pty::start(&["replay", &path]);
    pty.sees("Start").send("r").sees("is reviewed").send("]").sees("  1... Rc2??");
    pty.send("vbeginner\r").sees("White to move").send("Rb8\r").sees("Black plays 2... Rc8.").send("quit\rn");
    pty.sees("  1... Rc2??").send("e").sees("#2 2. Rb8+").send("qn");
    assert_eq!(pty.ends(), 0);
}

#[test]
fn a_position_is_printed_off_a_terminal() {
    let fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";
    assert_eq!(rookroll(&["replay", "--fen", fen, "--json"]).json()[0]["fen"], fen);
    assert!(rookroll(&["replay"]).refusal().contains("FILE"));
}
