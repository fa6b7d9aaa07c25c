//! `analyze`.

use crate::program::{rookroll, rookroll_with};

const ANNOTATED: &str =
    "{Mine.} 1. e4 e5 2. Qh5 $5 {Bold. [%eval 0.1]} (2. Nf3 {Sound.}) 2... Nc6 3. Bc4 Nf6 {Oops} 4. Qxf7# 1-0";

fn annotate(record: &str, depth: &str) -> String {
    rookroll_with(&["analyze", "-", "--depth", depth, "--pgn", "-"], record).success()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_reports() {
    insta::assert_snapshot!("chess", rookroll(&["analyze", "samples/opera-game.pgn", "--depth", "6"]).success());
    insta::assert_snapshot!(
        "dice",
        rookroll(&["analyze", "samples/dice-reroll.pgn", "--depth", "2", "--ascii"]).success()
    );
}

#[test]
fn the_json_adds_up_and_does_not_depend_on_threads() {
    let run = |threads| {
        rookroll(&[
            "analyze",
            "samples/dice-pawn.pgn",
            "--game",
            "1",
            "--nodes",
            "2000",
            "--json",
            "--threads",
            threads,
        ])
    };
    assert_eq!(run("1"), run("3"));
    let game = run("1").json().remove(0);
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    for (side, skip) in [("white", 0), ("black", 1)] {
        for field in ["luck", "loss"] {
            let sum: f64 =
                game["moves"].as_array().unwrap().iter().skip(skip).step_by(2).map(|turn| number(&turn[field])).sum();
            assert!((sum - number(&game[side][field])).abs() < 1e-3);
        }
    }
    let points = if game["result"] == "1-0" { 1.0 } else { 0.0 };
    assert!(
        (points - number(&game["white"]["luck"]) + number(&game["black"]["luck"]) - number(&game["adjusted"])).abs()
            < 1e-4
    );
}

#[test]
fn a_faulty_game_is_reported_and_the_rest_are_reviewed() {
    let run = rookroll_with(
        &["analyze", "-", "--depth", "2", "--json"],
        "[Event \"a\"]\n\n1. e5 *\n\n[Event \"b\"]\n\n1. e4 *\n\n[Event \"c\"]\n\n*",
    );
    let games = run.json();
    assert_eq!(
        (run.status, &games[0]["error"]["token"], &games[1]["moves"][0]["luck"]),
        (1, &"e5".into(), &0.0.into())
    );
    assert!(games[1]["adjusted"].is_null() && games[2]["start"].is_number());
}

#[test]
fn our_notes_are_replaced_and_the_users_stay() {
    let first = annotate(ANNOTATED, "5");
    for kept in
        ["{Mine. [%review", "Qh5 $5 {Bold. [%eval 0.1]", "(2. Nf3 {Sound.})", "Nf6 $4 {Oops [%review $4] A blunder"]
    {
        assert!(one_line(&first).contains(kept), "{kept} in {first}");
    }
    assert_eq!(annotate(&first, "5"), first);
    assert_eq!(annotate(&annotate(&first, "1"), "5"), first);

    // Words after ours stay, and so does a line of ours that the user has written in.
    let edited = annotate(&one_line(&first).replace("[%endreview]}", "[%endreview] Later.}"), "1");
    assert_eq!(edited.matches("Later.").count(), first.matches("[%endreview]}").count());

    let dice = rookroll(&["analyze", "samples/dice-pass.pgn", "--depth", "2", "--pgn", "-"]).success();
    assert_eq!(annotate(&dice, "2"), dice);
}

#[test]
fn files_are_written_but_never_over_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let [input, page] = ["game.pgn", "review.html"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&input, ANNOTATED).unwrap();
    assert!(rookroll(&["analyze", &input, "--pgn", &input]).refusal().contains("is the input"));
    rookroll(&["analyze", &input, "--depth", "3", "--html", &page]).success();
    assert!(std::fs::read_to_string(page).unwrap().contains("White won and played better"));
}

#[test]
fn words_typed_inside_our_notes_stay_and_ours_never_double() {
    let first = one_line(&annotate(ANNOTATED, "4"));
    let again = one_line(&annotate(&first.replace("[%endreview]", "I agree. [%endreview]"), "4"));
    assert_eq!(again.matches("I agree.").count(), first.matches("[%endreview]").count());
    for ours in ["was better.", "White won", "[%eval"] {
        assert_eq!(again.matches(ours).count(), first.matches(ours).count(), "{ours} in {again}");
    }
    let stray = annotate("1. e4 {[%endreview] [%reviewer Mine]} *", "2");
    assert!(one_line(&stray).contains("[%reviewer Mine]"));
    assert_eq!(annotate(&stray, "2"), stray);
}

#[test]
fn a_game_that_is_left_out_is_named() {
    let run = rookroll_with(&["analyze", "-", "--depth", "1", "--pgn", "-"], "1. e4 *\n\n[Event \"b\"]\n\n1. e5 *");
    assert!(run.status == 1 && run.stderr.contains("game 2 is left out"), "{}", run.stderr);
}

#[test]
fn a_bad_move_comes_with_its_reason_and_the_worst_is_named() {
    let game = rookroll_with(&["analyze", "-", "--depth", "4", "--json"], ANNOTATED).json().remove(0);
    let blunder = &game["moves"][5];
    assert_eq!((&blunder["flaw"], &blunder["refutation"][0]), (&"allows-mate".into(), &"Qxf7#".into()));
    assert_eq!((&blunder["why"], &game["black"]["worst_move"]), (&"it allows mate in 1 (Qxf7#)".into(), &6.into()));
    assert!(one_line(&annotate(ANNOTATED, "4")).contains("This was Black's worst move."));
}

#[test]
fn a_null_move_is_nobodys_fault_and_the_review_goes_on_after_it() {
    let record = "1. e4 -- 2. Bc4 -- 3. Qh5 Nf6 4. Qxf7# 1-0";
    let game = rookroll_with(&["analyze", "-", "--depth", "3", "--json"], record).json().remove(0);
    let moves = game["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &moves[1]["loss"], &moves[5]["flaw"]), (7, &0.0.into(), &"allows-mate".into()));
    let annotated = annotate(record, "3");
    assert_eq!(annotate(&annotated, "3"), annotated);
}

#[test]
fn no_margin_is_wider_than_its_scale() {
    let games = "[White \"A\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n[White \"A\"]\n\n1. e4 e5 1-0";
    let report = rookroll_with(&["analyze", "-", "--depth", "2"], games).success();
    let row = report.lines().rfind(|line| line.starts_with("A ")).unwrap();
    let margins: Vec<&str> = row.split_whitespace().filter_map(|word| word.strip_prefix('±')).collect();
    assert!(!margins.is_empty(), "{row}");
    for margin in margins {
        let share =
            margin.strip_suffix('%').map_or_else(|| margin.parse().unwrap(), |n| n.parse::<f64>().unwrap() / 100.0);
        assert!(share <= 1.0, "{row}");
    }
}
