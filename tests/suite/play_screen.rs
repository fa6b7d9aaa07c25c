//! `play` on a terminal.

use std::fs;

use crate::pty::{Pty, UP};

const PEOPLE: [&str; 5] = ["play", "--white", "human", "--black", "human"];

fn people<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&PEOPLE, more].concat()
}

/// The middle of a square at 80 by 24, in colour.
fn cell(square: &str) -> (u16, u16) {
    let &[file, rank] = square.as_bytes() else { panic!() };
    (4 + 5 * u16::from(file - b'a'), 3 + 2 * u16::from(b'8' - rank))
}

/// The screen without its title, which has today's date.
fn undated(pty: &Pty) -> String {
    pty.text().split_once('\n').unwrap().1.to_owned()
}

#[test]
fn moves_by_typing_clicking_dragging_and_the_cursor() {
    let mut pty = Pty::start(&PEOPLE);
    pty.sees("White to move").send("ke2\r").sees("Cannot play ke2").send("f2-f3\r").sees("White plays 1. f3.");
    pty.click(cell("e7")).sees("●");
    insta::assert_snapshot!(undated(&pty));
    pty.click(cell("e5")).sees("Black plays 1... e5.").drag(cell("g2"), cell("g5")).sees("cannot move from g2 to g5");
    pty.drag(cell("g2"), cell("g4")).sees("White plays 2. g4.").send("Qh4\r").sees("Black wins by checkmate (0-1).");
    pty.send("undo\r").sees("2... Qh4# is taken back.").send("d6\r").sees("White to move");
    pty.send(&format!("{UP}\r{UP}{UP}\r")).sees("White plays 3. e4.");
    pty.send("quit\r").sees("Save the game").send("n");
    assert_eq!(pty.ends(), 0);
    assert!(!pty.text().contains("[Event"));
}

#[test]
fn castles_promotes_and_announces_check() {
    let mut pty = Pty::start(&people(&["--fen", "3k4/P7/8/8/8/8/8/4K2R w K -"]));
    pty.sees("White to move").drag(cell("e1"), cell("g1")).sees("1. O-O").send("Ke8\r").sees("White to move");
    pty.drag(cell("a7"), cell("a8")).click_text("R rook").sees("a8=R+. Check!").sees("Black is in check");
}

#[test]
fn a_dice_game_shows_the_roll_and_holds_the_player_to_it() {
    let mut pty = Pty::without_color(&people(&["--dice", "reroll", "--own-dice", "--ascii"]));
    pty.sees("White's roll").send("5\r").sees("roll again").send("2\r").sees("White to move");
    pty.send("e4\r").sees("you rolled a knight");
    insta::assert_snapshot!(undated(&pty));
}

#[test]
fn the_ai_answers_and_quitting_offers_to_save() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my game.pgn");
    let mut pty = Pty::start(&["play", "--nodes", "500"]);
    pty.sees("White to move").send("e4\r").sees("Black plays").send("quit\r").sees("Save the game").send("y");
    pty.sees("[rookroll.pgn]").send("missing/folder.pgn\r").sees("Cannot write missing/folder.pgn");
    assert_eq!(pty.send(&format!("{}\r", file.display())).ends(), 0);
    assert!(pty.text().contains("Saved in") && fs::read_to_string(file).unwrap().contains("1. e4 "));
}

#[test]
fn ctrl_c_restores_the_terminal_and_prints_an_unsaved_game() {
    let mut pty = Pty::start(&PEOPLE);
    pty.sees("White to move").send("d4\r").sees("Black to move").send("\x03").ends();
    assert!(pty.text().contains("1. d4 *"));
}

#[test]
fn ctrl_c_in_plain_lines_prints_an_unsaved_game() {
    let mut pty = Pty::start(&people(&["--plain"]));
    assert_eq!(pty.sees("White to move").send("d4\r").sees("Black to move").send("\x03").ends(), 130);
    assert!(pty.text().contains("1. d4 *"));
}

#[test]
fn a_killed_game_resumes_with_its_roll() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    let file = file.to_str().unwrap();
    let mut pty = Pty::start(&people(&["--dice", "pass", "--own-dice", "--save", file]));
    pty.sees("White's roll").send("1\re4\r6\r").sees("Black rolled a king").signal("KILL").wait();
    Pty::start(&["play", "--resume", file]).sees("[1] e4").sees("Black passes.").sees("White's roll");
}

#[test]
fn a_fallen_flag_ends_the_game() {
    let mut pty = Pty::start(&people(&["--clock", "0.002"]));
    pty.sees("White to move").send("e4\r").sees("White wins on time (1-0).");
}

#[test]
fn a_finished_game_offers_its_review() {
    let mut pty = Pty::start(&people(&["--fen", "6k1/5ppp/8/8/8/8/r7/1R4K1 w - -"]));
    pty.sees("White to move").send("Rc1\rRb2\rRc8\r").sees("Type review").send("review\r").sees("Press Enter");
    pty.send("\r").sees("e engine").sees("Rb2??").sees("was better").send("q").sees("Game over");
    assert_eq!(pty.signal("TERM").ends(), 0);
}

#[test]
fn plain_lines_on_a_terminal_offer_the_review_too() {
    let mut pty = Pty::start(&people(&["--plain", "--fen", "6k1/5ppp/8/8/8/8/r7/1R4K1 w - -"]));
    pty.sees("White to move").send("Rc1\rRb2\rRc8\r").sees("Review the game?").send("yes\r").sees("Save the game?");
    assert!(pty.text().contains("Rb2??"), "{}", pty.text());
    assert_eq!(pty.send("no\r").ends(), 0);
}
