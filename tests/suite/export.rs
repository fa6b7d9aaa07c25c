//! `export` to PGN, JSON and FEN, and the care that `-o` takes.

use std::fs;

use crate::program::{command, rookroll, rookroll_with};

const GAME: &str = "[Result \"1-0\"] [White \"W\"] {Start} 1. e4! e5 ({Or} 1... c5 2. Nf3 (2. c3) (2. --) ; a } b\n) 2. Nf3 {[%clk 0:01:00]} 1-0";

#[test]
fn the_formats() {
    let export = |to| rookroll_with(&["export", "-", "--to", to], GAME).success();
    insta::assert_snapshot!(["pgn", "json", "fen"].map(export).join("\n"));
}

#[test]
fn json_is_read_indented_and_each_fault_stays_in_its_game() {
    let json = rookroll_with(&["export", "-", "--to", "json"], GAME).success();
    let indented = serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(&json).unwrap()).unwrap();
    assert_eq!(
        rookroll_with(&["export", "-", "--to", "json"], format!("\u{feff}{indented}\r\n{json}")).success(),
        json.repeat(2)
    );
    for (from, to, message) in [
        ("\"version\":1", "\"version\":2", "the JSON has version 2"),
        ("\"version\":1,", "", "the JSON has no \"version\""),
        ("\"c5\"", "\"c4\"", "Black has no pawn that can go to c4"),
        ("c7c5", "c7c6", "the move is c7c5, but"),
        ("\"line\":1", "\"line\":3", "variation 3 replaces a move that no earlier line has"),
        ("\"result\":\"1-0\"", "\"result\":\"0-1\"", "the result is 0-1, but the Result tag says 1-0"),
        ("\"White\"", "\"Wh]te\"", "the JSON is not that of a game: this tag's name"),
        ("]}\n", "\n", "the JSON is not that of a game: EOF"),
    ] {
        let games = rookroll_with(&["replay", "-", "--json"], format!("{json}{}{json}", json.replace(from, to))).json();
        assert!(games[1]["error"]["message"].as_str().unwrap().starts_with(message), "{}", games[1]);
        assert_eq!((games.len(), &games[1]["error"]["line"], &games[2]["plies"]), (3, &2.into(), &3.into()));
    }
}

#[test]
fn a_game_that_outgrows_a_limit_is_written_and_reported() {
    // Each of these letters takes two bytes in UTF-8.
    let latin = [&b"[Event \""[..], &[0xe9; 40_000], b"\"]\n1. e4 *"].concat();
    let run = rookroll_with(&["export", "-", "--to", "pgn"], latin);
    assert_eq!((run.status, run.stdout.matches('é').count()), (1, 40_000));
    assert!(run.stderr.contains("is written, but cannot be read back"), "{}", run.stderr);
    let long = format!("1. e4 {{{}}} *", "word ".repeat(20_000));
    assert_eq!(rookroll_with(&["export", "-", "--to", "pgn"], long).status, 0);
}

#[test]
fn faulty_games_are_left_out() {
    let run = rookroll(&["export", "cases/pgn/error-illegal-move.pgn", "--to", "fen"]);
    assert_eq!((run.status, run.stdout.lines().count()), (1, 2));
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.fen");
    let export = |input: &str, more: &[&str]| {
        let run = rookroll_with(&[&["export", "-", "--to", "fen", "-o", out.to_str().unwrap()], more].concat(), input);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        (run.status, fs::read_to_string(&out).unwrap())
    };
    fs::write(&out, "old").unwrap();
    assert_eq!(export("1. e5 *", &[]), (1, "old".to_owned()));
    assert_eq!(export("1. e4 *", &["--game", "2"]), (2, "old".to_owned()));
    assert_eq!(export("1. e4 *", &["--ply", "0"]), (0, format!("{}\n", rookroll_core::Chess::new())));
}

#[test]
fn the_input_is_never_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("in.pgn");
    let link = folder.path().join("link.pgn");
    fs::write(&input, GAME).unwrap();
    fs::hard_link(&input, &link).unwrap();
    for out in [&input, &link] {
        let run = rookroll(&["export", input.to_str().unwrap(), "--to", "fen", "-o", out.to_str().unwrap()]);
        assert!(run.refusal().contains("is the input"));
    }
    let mut piped = command(&["export", "-", "--to", "fen", "-o", input.to_str().unwrap()]);
    assert_eq!(piped.stdin(fs::File::open(&input).unwrap()).output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(&input).unwrap(), GAME);
}

#[test]
fn a_game_that_is_cut_short_has_not_ended() {
    let game = "[Termination \"time forfeit\"] [PlyCount \"2\"] 1. e4 e5 0-1";
    let export = |ply| rookroll_with(&["export", "-", "--to", "pgn", "--ply", ply], game).success();
    assert!(!export("1").contains("Termination") && !export("1").contains("PlyCount") && export("1").contains("e4 *"));
    assert!(export("2").contains("Termination"));
}
