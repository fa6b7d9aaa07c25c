//! `practice`

use std::fs;

use tempfile::TempDir;

use crate::program::{rookroll, rookroll_with};
#[cfg(unix)]
use crate::pty::Pty;

const PUZZLES: &str = r#"[Event "Ladder"] [FEN "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"] [Termination "mate in 2"]
1. Ra7 Kg8 2. Rb8# *

[Event "Back rank"] [FEN "r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1"]
1... Ra1# {No air.} *
"#;

fn file(text: &str) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn").to_str().unwrap().to_owned();
    fs::write(&path, text).unwrap();
    (folder, path)
}

#[test]
fn puzzles_read_as_a_dialogue() {
    let (_folder, path) = file(PUZZLES);
    let run = rookroll_with(&["practice", &path], "Ra9\nRa7\nRb8\nhint\nhint\nRa1\nRa1\n");
    insta::assert_snapshot!(format!("{}\n{}", run.stdout, run.stderr));
    let filtered = rookroll_with(&["practice", &path, "--tag", "Event=rank"], "Ra1\n").success();
    assert!(filtered.ends_with("Score: 1 of 1 at the first try.\n"), "{filtered}");
}

#[test]
fn a_review_leads_to_the_players_own_mistakes() {
    let chess = "[White \"Anna\"] [Black \"Ben\"] 1. e4 e5 2. Nf3 Qh4 3. a3 0-1";
    let dice = "[White \"Ben\"] [Black \"Anna\"] [Variant \"Dice Chess\"] [DiceRule \"reroll\"]
1. e4 f5 2. Qh5 a6 {[%roll 1]} 3. Qxe8 1-0";
    let (_folder, games) = file(&format!("{chess}\n\n{dice}\n"));
    assert!(rookroll(&["practice", &games]).stderr.contains("rookroll analyze"));
    let (_folder, reviewed) = file(&rookroll(&["analyze", &games, "--depth", "3", "--pgn", "-"]).success());
    let out = rookroll_with(&["practice", &reviewed, "--player", "anna"], "Nxh4\nsolution\n").success();
    assert!(
        out.contains("Nxh4 is right.") && out.contains("Black rolled a pawn") && !out.contains("played Qh4"),
        "{out}"
    );
}

#[cfg(unix)]
#[test]
fn the_screen_hides_the_answer_and_takes_the_mouse() {
    let (_folder, path) = file(PUZZLES);
    let mut pty = Pty::start(&["practice", &path]);
    assert!(!pty.sees("White to move: mate in 2.").text().contains("Ra7"));
    pty.drag((4, 15), (4, 5))
        .sees("Black replies Kg8.")
        .send("Rb8\r")
        .sees("Solved!")
        .send("\r")
        .sees("Position 2 of 2");
    pty.send("Kf7\r").sees("Kf7 is not it.").send("quit\r");
    assert_eq!(pty.ends(), 0);
    assert!(pty.text().contains("Score: 1 of 2 at the first try."));
}

#[test]
fn a_repertoire_is_drilled_for_the_colour_that_is_named() {
    let (_folder, path) = file("1. e4 c6 2. d4 (2. Sc3 d5 3. Sf3) 2... d5 3. e5 Lf5 *");
    let run =
        |color: &str, typed: &str| rookroll_with(&["practice", &path, "--color", color, "--letters", "de"], typed);
    let out = run("black", "c6\nd5\nLf5\nc6\nd5\n").success();
    assert!(out.ends_with("Score: 2 of 2 at the first try.\n"), "{out}");
    assert!(run("white", "d4\n").success().contains("d4 is not it."));
    assert!(run("green", "").refusal().contains("white or black"));
}
