//! `replay`, `check`, `moves`, `perft`, and what all commands share.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::json;

use crate::program::{command, rookroll, rookroll_with};

#[test]
fn replay_as_text() {
    insta::assert_snapshot!("chess", rookroll(&["replay", "samples/opera-game.pgn"]).success());
    let dice = "[DiceRule \"reroll\"] 1. e4 {[%roll 1]} f5 {[%roll 5,3,1]} 2. Qh5 a6 3. Qxe8# {[%roll 5]} 1-0\n\
                [DiceRule \"pass\"] 1. -- {[%roll 6]} e5 2. Ke2 *";
    insta::assert_snapshot!("dice", rookroll_with(&["replay", "-"], dice).stdout);
}

#[test]
fn replay_says_how_a_game_ended() {
    for (game, ending) in [
        ("1. e4 e5 0-1", "Black wins (0-1)."),
        ("[Termination \"Time forfeit\"] 1. e4 1-0", "White wins on time (1-0)."),
        ("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 1/2-1/2", "Draw by threefold repetition (1/2-1/2)."),
        ("[FEN \"7k/8/4Q1K1/8/8/8/8/8 w - -\"] Qf7 1/2-1/2", "Draw by stalemate (1/2-1/2)."),
        ("1. e4 f6 2. Qh5+", "The game is unfinished (*): Black to move, in check."),
    ] {
        assert_eq!(rookroll_with(&["replay", "-"], game).success().lines().last(), Some(ending));
    }
}

#[test]
fn the_game_object() {
    let run = rookroll_with(&["replay", "-", "--json", "--dice", "reroll"], "[White \"W\"] 1. e4 Nf6 {[%roll 5,3,2]}");
    let fen = "rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2";
    let expected = json!({
        "game": 1, "tags": {"White": "W"}, "variant": "dice", "rule": "reroll", "plies": 2, "result": "*",
        "ending": null, "fen": fen,
        "moves": [
            {"san": "e4", "uci": "e2e4", "rolls": [], "fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"},
            {"san": "Nf6", "uci": "g8f6", "rolls": [5, 3, 2], "fen": fen},
        ],
    });
    assert_eq!(run.json(), [expected]);
}

#[test]
fn a_game_and_a_ply_can_be_picked() {
    let pick = |game, ply| rookroll(&["replay", "samples/classics.pgn", "--json", "--game", game, "--ply", ply]);
    let game = pick("4", "1").json().remove(0);
    assert_eq!((&game["game"], &game["moves"][0]["san"], &game["plies"]), (&json!(4), &json!("d4"), &json!(1)));
    assert_eq!(pick("6", "1").refusal(), "error: there is no game 6: samples/classics.pgn has 5 games\n");
    assert_eq!(pick("1", "46").refusal(), "error: there is no ply 46: the game ends at ply 45\n");
}

#[test]
fn the_samples_are_standard() {
    let samples = std::fs::read_dir(crate::program::path("samples")).unwrap().map(|entry| entry.unwrap().path());
    for sample in samples.filter(|path| path.extension().is_some_and(|extension| extension == "pgn")) {
        rookroll(&["check", "--strict", sample.to_str().unwrap()]).success();
    }
}

#[test]
fn check_caps_warnings_and_gives_the_same_on_any_number_of_threads() {
    let games = format!("[Event \"{}\"]\n1. e4+ *\n[Event \"B\"]\n1. e5 *\n", "x".repeat(3000)).repeat(400);
    let check = |more: &[&str]| rookroll_with(&[&["check", "-", "--json"], more].concat(), &games);
    let one = check(&["--threads", "1"]);
    assert_eq!(one.json().pop(), Some(json!({"games": 800, "plies": 400, "errors": 400, "warnings": 400})));
    assert_eq!((one.stderr.matches("warning: ").count(), one.stderr.matches("error: ").count()), (10, 400));
    assert_eq!(check(&["--threads", "5"]), one);
    assert_eq!(check(&["--all-warnings"]).stderr.matches("warning: ").count(), 400);
    assert_eq!(check(&["--strict"]).json().pop().unwrap()["errors"], 800);
}

#[test]
fn check_goes_on_past_a_file_that_it_cannot_read() {
    let run = rookroll(&["check", "samples", "samples/opera-game.pgn"]);
    assert_eq!((run.status, run.stdout.as_str()), (2, "1 game, 33 plies: 0 faulty, 0 warnings\n"));
}

#[test]
fn escape_codes_are_shown_and_not_obeyed() {
    let run = rookroll_with(&["replay", "-"], "[White \"\x1b[2J\"] 1. e4 {\x1b]0;title\x07} \u{9b}31m");
    for text in [run.stdout, run.stderr] {
        assert!(text.contains("\\u001b[2J") && !text.contains(|c: char| c.is_control() && c != '\n'), "{text}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in [&["replay", "-"][..], &["replay", "-", "--json"], &["export", "-", "--to", "json"]] {
        let mut child =
            command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all("1. e4 e5 *\n".repeat(4000).as_bytes()).unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{args:?}");
    }
}

#[test]
fn moves_and_perft() {
    let fen = "4k3/8/8/8/8/8/r7/4K2R w K -";
    let moves = |more: &[&str]| rookroll(&[&["moves", "--fen", fen], more].concat()).success().replace('\n', " ");
    assert!(moves(&[]).starts_with("Kd1 Kf1 O-O Rf1 ") && moves(&[]).ends_with("Rh8+ "));
    assert!(moves(&["--uci"]).contains("e1g1") && moves(&["--uci", "--chess960"]).contains("e1h1"));
    assert_eq!(moves(&["--dice", "pass", "--roll", "2"]), "-- ");

    assert_eq!(rookroll(&["perft", "0"]).success(), "1\n");
    assert_eq!(rookroll(&["perft", "4", "--threads", "2", "--hash", "1"]).success(), "197281\n");
    let divided = rookroll(&["perft", "3", "--divide"]).success();
    assert!(divided.starts_with("a2a3: 380\n") && divided.ends_with("\nh2h4: 420\n8902\n"), "{divided}");
}

#[test]
fn bad_usage_is_refused() {
    assert!(rookroll(&["perft", "1", "--fen", "8/8 w - -"]).refusal().contains("the board has 2 ranks"));
    for args in
        [&["moves", "--roll", "3"][..], &["moves", "--dice", "pass", "--roll", "7"], &["perft", "1", "--threads", "0"]]
    {
        rookroll(args).refusal();
    }
}

#[test]
fn completions_and_manual_pages_know_the_commands() {
    assert!(rookroll(&["completions", "bash"]).success().contains("--all-warnings"));
    assert!(rookroll(&["man"]).success().contains("rookroll\\-perft(1)"));
    let folder = tempfile::tempdir().unwrap();
    rookroll(&["man", "--dir", folder.path().to_str().unwrap()]).success();
    assert!(std::fs::read_to_string(folder.path().join("rookroll-check.1")).unwrap().contains(".SH EXAMPLES"));
}
