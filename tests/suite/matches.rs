//! `match`.

use crate::program::{PROGRAM, Run, rookroll};

fn play(first: &str, second: &str, options: &str) -> Run {
    rookroll(&[&["match", first, second, "--json"], &options.split(' ').collect::<Vec<_>>()[..]].concat())
}

fn outside(arguments: &str) -> String {
    format!("uci:'{PROGRAM}' {arguments}")
}

#[test]
fn a_seed_repeats_a_match_whose_records_are_sound() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["--dice pass", "--dice reroll", "--dice pawn", "--chess960", "--adjudicate"] {
        let [one, three] = [1, 3].map(|threads| {
            let path = folder.path().join(format!("{threads}.pgn")).display().to_string();
            let result = play(
                "ai",
                "ai:casual",
                &format!("{game} --games 5 --nodes 300 --seed 4 --threads {threads} --pgn {path}"),
            );
            assert_eq!(rookroll(&["check", "--strict", "--json", &path]).json().pop().unwrap()["errors"], 0);
            (result.success(), std::fs::read_to_string(path).unwrap())
        });
        assert_eq!(one, three);
        assert_eq!(one.1.matches("[White \"ai\"]").count(), 3);
    }
}

#[test]
fn equal_players_on_the_same_dice_split_every_pair() {
    let result = play("ai:depth 1", &outside("uci:depth 1"), "--dice pawn --games 6").json().remove(0);
    assert_eq!(
        [&result["score"], &result["margin"], &result["adjusted"], &result["forfeits"]].map(|value| value.as_f64()),
        [0.5, 0.0, 0.5, 0.0].map(Some)
    );
}

#[test]
fn a_players_own_limit_is_at_least_one() {
    for player in ["ai:nodes 0", "ai:depth=0", "ai:club:movetime 0", "ai:nodes many"] {
        assert!(rookroll(&["match", player, "random"]).refusal().contains("at least 1"), "{player}");
    }
}

#[test]
fn a_few_won_games_claim_no_margin() {
    let text =
        rookroll(&["match", "ai:depth 4", "ai:beginner", "--games", "4", "--seed", "1", "--adjudicate"]).success();
    assert!(text.contains("100.0%") && !text.contains('±'), "{text}");
}

#[test]
fn a_higher_rating_wins_and_dice_chess_has_none() {
    let result = play("ai:1400", "ai:800", "--games 10 --seed 1").json().remove(0);
    assert!(result["wins"].as_u64().unwrap() >= 8, "{result}");
    let refused = play("ai:1400", "ai", "--dice pass");
    assert!(refused.status == 2 && refused.stderr.contains("for chess only"), "{}", refused.stderr);
}

#[test]
fn a_failing_engine_forfeits_and_the_match_goes_on() {
    let mut failures =
        vec![(outside("--version"), "crashed or quit", "60"), (outside("check -"), "did not say uciok", "0.2")];
    if cfg!(unix) {
        let script = "while read c r; do case $c in uci) echo option name UCI_Variant type string; echo option name DiceRule type string; echo uciok;; isready) echo readyok;; go) echo bestmove a1a8;; esac; done";
        failures.push((format!("uci:sh -c '{script}'"), "played the illegal move a1a8", "60"));
    }
    for (engine, message, timeout) in failures {
        let run = play("ai:depth 1", &engine, &format!("--dice reroll --games 3 --timeout {timeout}"));
        assert_eq!((run.status, run.stderr.matches(message).count()), (0, 3), "{}", run.stderr);
        assert_eq!(run.json()[0]["wins"], 3);
    }
}

#[test]
fn a_sequential_test_stops_early() {
    let result = play("ai:master", "ai:beginner", "--dice reroll --games 2000 --sprt 0,50 --seed 1").json().remove(0);
    assert!(result["sprt"]["accepted"] == true && result["games"].as_u64().unwrap() < 400, "{result}");
}

#[test]
fn openings_come_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("openings").display().to_string();
    for (openings, expected) in [
        ("1. a3 h6 *\n", "1. a3 h6"),
        ("\u{feff}6k1/5ppp/8/8/8/8/8/R3K3 w - - id \"x\";\r\n", "1. Ra8#"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "1. Ra8#"),
    ] {
        std::fs::write(&path, openings).unwrap();
        let records =
            rookroll(&["match", "ai", "ai", "--games", "2", "--depth", "1", "--openings", &path, "--pgn", "-"])
                .success();
        assert_eq!(records.matches(expected).count(), 2, "{records}");
    }
    std::fs::write(&path, "1. e5").unwrap();
    assert!(play("ai", "ai", &format!("--openings {path}")).refusal().contains("game 1"));
}

#[test]
fn players_that_cannot_play_are_refused() {
    assert!(play("ai", "human", "--games 2").refusal().contains("rookroll play"));
    assert!(play("ai", "ai:genius", "--games 2").refusal().contains("beginner, casual"));
    assert!(play("ai", "uci:./no-such-engine", "--games 2").refusal().contains("cannot start"));
    assert!(play("ai", &outside("uci"), "--second-option Elo=3").refusal().contains("no option Elo"));
    assert!(play("ai", &outside("uci"), "--second-option Hash=1\nquit").refusal().contains("one line"));
}

#[test]
fn records_on_standard_output_are_only_records() {
    let run = rookroll(&["match", "ai", "ai", "--dice", "pass", "--games", "2", "--depth", "1", "--pgn", "-"]);
    assert!(run.stderr.contains("ai against ai"), "{}", run.stderr);
    crate::program::rookroll_with(&["check", "--strict", "-"], run.success()).success();
}

#[test]
fn a_margin_is_never_wider_than_the_scale() {
    let mut widest: f64 = 0.0;
    for seed in 1..=4 {
        let result = play("ai:beginner", "ai:casual", &format!("--dice pass --games 4 --seed {seed}")).json().remove(0);
        for (value, margin) in [("score", "margin"), ("adjusted", "adjusted_margin")] {
            let value = result[value].as_f64().unwrap();
            let margin = result[margin].as_f64().unwrap();
            assert!(margin <= value.max(1.0 - value).min(1.0) + 1e-5, "{result}");
            widest = widest.max(margin);
        }
    }
    assert!(widest >= 0.5);
}
