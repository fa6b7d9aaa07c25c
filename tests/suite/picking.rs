//! Players, duplicates, splits, and what pages and tables add to a game.

use std::fs;

use tempfile::TempDir;

use crate::library::Data;
use crate::program::rookroll_with;

#[test]
fn a_note_lists_the_names_that_fit() {
    let pgn = "[White \"Tarr, Ida\"] 1. e4 1-0\n\n[Black \"Tarr, Ola\"] 1. e4 1-0\n\n[Black \"ola tarr\"] 1. d4 1-0";
    for command in [&["find"][..], &["stats", "--json"], &["export", "--to", "html"]] {
        let run = |player| rookroll_with(&[command, &["-", "--player", player]].concat(), pgn);
        let said = run("tarr").stderr;
        assert!(said.contains("Tarr, Ola (2 games); Tarr, Ida (1 game)"), "{said}");
        assert_eq!(run("tarr ola").stderr, "");
    }
}

#[test]
fn the_finished_copy_takes_the_place_of_the_live_one() {
    let tags = "[White \"A\"] [Black \"B\"] [Date \"2024.02.03\"]";
    let pgn = format!("{tags} 1. d4 *\n\n[White \"C\"] 1. e4 *\n\n{tags} 1. d4 d5 1-0\n\n{tags} 1. d4 d5 *");
    let expected = format!("{tags} 1. d4 d5 1-0\n\n[White \"C\"] 1. e4 *\n\n");
    assert_eq!(rookroll_with(&["find", "-", "--unique"], &pgn).success(), expected);
    assert_eq!(rookroll_with(&["find", "-", "--unique", "--sample", "2", "--seed", "1"], &pgn).success(), expected);
    assert_eq!(rookroll_with(&["find", "-", "--unique", "--count"], &pgn).success(), "2\n");
}

#[test]
fn a_split_keeps_long_values_apart_and_refuses_a_tag_that_no_game_has() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().display().to_string();
    let pgn: String =
        ["A", "B", "A"].map(|group| format!("[Event \"{} {group}\"] 1. e4 *\n\n", "я".repeat(120))).concat();
    let split = |tag| rookroll_with(&["find", "-", "--split-by", tag, "-o", &path], &pgn);
    assert!(split("Evnet").refusal().contains("Evnet"));
    assert_eq!(split("Event").status, 0);
    let games =
        |entry: std::io::Result<fs::DirEntry>| fs::read_to_string(entry.unwrap().path()).unwrap().matches('*').count();
    let mut games: Vec<usize> = fs::read_dir(&folder).unwrap().map(games).collect();
    games.sort_unstable();
    assert_eq!(games, [1, 2]);
}

#[test]
fn a_page_has_the_openings_one_name_and_clocks_in_hours() {
    let pgn = "[Opening \"Franzoesisch\"] [TimeControl \"5400+30\"] 1. e4 {[%clk 1:30]} e6 {[%clk 1:29]} *";
    let page = rookroll_with(&["export", "-", "--to", "html"], pgn).success();
    assert!(page.contains(r#"opening="C00 French Defense""#) && page.contains("1:29:00"));
}

#[test]
fn a_table_has_the_same_review_from_the_notes_and_from_the_library() {
    let pgn = "[White \"Ann\"] [Black \"Bo\"] 1. f3 e5 2. g4 Qh4# 0-1";
    let data = Data::new();
    let third_move = |pgn: &str| {
        let table = data.run("export - --to csv --rows moves --columns san,mark,flaw,loss", pgn).success();
        table.lines().nth(3).unwrap().to_owned()
    };
    assert_eq!(third_move(pgn), "g4,,,");
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("reviewed.pgn").display().to_string();
    rookroll_with(&["analyze", "-", "--nodes", "500", "--pgn", &path], pgn).success();
    assert!(third_move(&fs::read_to_string(path).unwrap()).starts_with("g4,blunder,allows-mate,0."));
    data.run("insights - --me ann --nodes 500", pgn).success();
    assert!(third_move(pgn).starts_with("g4,blunder,allows-mate,0."));
}
