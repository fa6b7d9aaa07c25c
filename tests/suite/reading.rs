//! The flags that say how to read a file, and files that are not PGN.

use crate::program::{rookroll, rookroll_with};

const POSITIONS: &str = "\
# Two endings
4k3/8/8/8/8/8/8/4K2R w K - bm Rh8+; id \"rook\";

8/8/8/4k3/8/8/4P3/4K3 b
4k3/8/8/8/8/8/8/4K2 w - - 0 1
";

#[test]
fn a_list_of_positions_is_a_file_of_games_without_moves() {
    let run = rookroll_with(&["export", "-", "--to", "fen"], POSITIONS);
    assert_eq!(run.stdout, "4k3/8/8/8/8/8/8/4K2R w K - 0 1\n8/8/8/4k3/8/8/4P3/4K3 b - - 0 1\n");
    assert!(run.status == 1 && run.stderr.starts_with("<stdin>:5:1: error: the FEN is wrong"), "{run:?}");
    let pgn = rookroll_with(&["export", "-", "--to", "pgn", "--game", "1", "--dice", "pawn"], POSITIONS).success();
    assert!(
        ["[Event \"rook\"]", "[DiceRule \"pawn\"]", "{bm Rh8+; id \"rook\";} *"].iter().all(|text| pgn.contains(text)),
        "{pgn}"
    );
}

#[test]
fn a_fen_on_the_command_line_is_forgiven_as_a_tag_is() {
    let moves = |fen| rookroll(&["moves", "--fen", fen]).stdout;
    let exact = moves("4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    assert!(exact.contains("O-O"));
    for fen in [
        "4k3/8/8/8/8/8/8/4K2R w K",
        "4k3/8/8/8/8/8/8/4K2R_w_K_-_0_1",
        "4k3/8/8/8/8/8/8/4K2R\u{a0}w KQkq – 0 1",
        "https://lichess.org/analysis/standard/4k3/8/8/8/8/8/8/4K2R_w_K_-_0_1?color=white",
        "https://www.chess.com/analysis?fen=4k3%2F8%2F8%2F8%2F8%2F8%2F8%2F4K2R+w+K+-+0+1&flip=false",
    ] {
        assert_eq!(moves(fen), exact, "{fen}");
    }
}

#[test]
fn salvage_keeps_a_faulty_game_and_all_of_its_text() {
    let games = "[White \"A\"]\n1. e4 e5 2. Nf3 (2. f4 Ke2 {odd}) Nc6 1-0\n\n[Variant \"Dice Chess\"]\n[DiceRule \"pass\"]\n\
                 1. e4 {[%roll 1]} Ke4 {[%roll 6]} *\n\n[White \"C\"]\n1. d4 d5 2. Ke4 1/2-1/2";
    let run = rookroll_with(&["export", "-", "--to", "pgn", "--salvage"], games);
    assert_eq!((run.status, run.stderr.matches("error:").count()), (1, 3));
    for text in ["2. Nf3 ; Not read: Ke2 {odd}) Nc6 1-0\n(2. f4) 1-0", "d5 {Not read: Ke4 1/2-1/2} 1/2-1/2"] {
        assert!(run.stdout.contains(text), "{text} in {}", run.stdout);
    }
    assert_eq!(rookroll_with(&["check", "-"], &run.stdout).success(), "3 games, 6 plies: 0 faulty, 0 warnings\n");
}

#[test]
fn windows_1252_is_named_once_and_another_encoding_can_be() {
    let games = b"[White \"\xd2\xe0\xeb\xfc\"]\n1. \xcaf3 *\n\n".repeat(3);
    let run = rookroll_with(&["check", "-"], &games);
    assert_eq!(run.stderr.matches("--encoding").count(), 1, "{run:?}");
    let run = rookroll_with(&["replay", "-", "--json", "--encoding", "cp1251", "--letters", "ru"], &games);
    let game = &run.json()[2];
    assert_eq!(
        (game["tags"]["White"].as_str(), game["moves"][0]["san"].as_str(), &*run.stderr),
        (Some("Таль"), Some("Nf3"), "")
    );
    assert!(rookroll_with(&["check", "-", "--encoding", "klingon"], &games).refusal().contains("windows-1251"));
}

#[test]
fn every_command_takes_a_null_move_in_the_main_line() {
    let file = "cases/pgn/null-move-unrecorded.pgn";
    for args in [
        &["replay", file][..],
        &["analyze", file, "--depth", "2"],
        &["export", file, "--to", "html"],
        &["export", file, "--to", "svg"],
    ] {
        let run = rookroll(args);
        assert!(run.status == 0 && run.stderr.contains("null move") && !run.stdout.is_empty(), "{args:?}: {run:?}");
    }
    assert_eq!(rookroll(&["check", file, "--strict"]).status, 1);
}
