//! `best`, `uci`, `match` and `analyze` with two and three dice, and matches of several players.

use serde_json::Value;

use crate::program::{PROGRAM, rookroll, rookroll_with};

fn json(command: &str) -> Value {
    rookroll(&command.split(' ').chain(["--json"]).collect::<Vec<_>>()).json().remove(0)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn best_gives_a_whole_turn_or_one_for_each_roll() {
    let taken = json("best --dice three --moves Nc3,pass --roll 2,2,2 --depth 1");
    assert_eq!((taken["san"].as_str().unwrap().split(',').count(), number(&taken["score"])), (3, 1.0));
    assert!(taken["uci"].as_str().unwrap().ends_with("e8"));

    for (rule, rolls) in [("two", 21), ("three", 56)] {
        let table = json(&format!("best --dice {rule} --depth 1"));
        let faces = table["faces"].as_array().unwrap();
        let average: f64 = faces.iter().map(|face| number(&face["chance"]) * number(&face["score"])).sum();
        assert_eq!(faces.len(), rolls);
        assert!((average - number(&table["score"])).abs() < 1e-4);
    }

    let played = json("best --dice three --roll 1,2,3 --only e4,Nf3,Bc4 --depth 1 --rollout 4");
    assert_eq!((played["uci"].as_str(), played["games"].as_u64()), (Some("e2e4,g1f3,f1c4"), Some(4)));
    assert!(rookroll(&["best", "--dice", "three", "--roll", "1"]).refusal().contains("--roll is wrong"));
    assert!(rookroll(&["best", "--dice", "two", "--roll", "2,3", "--only", "e4"]).refusal().contains("not allow e4"));
}

#[test]
fn uci_takes_turns_with_or_without_commas_and_finishes_one() {
    let answer = |position: &str, go: &str| {
        let options = "setoption name UCI_Variant value dice\nsetoption name DiceRule value three";
        let said = rookroll_with(&["uci"], format!("{options}\nposition {position}\ngo {go} depth 1\n")).success();
        said.lines().last().unwrap().strip_prefix("bestmove ").unwrap().to_owned()
    };
    for moves in ["e2e4,d1h5 0000", "e2e4 d1h5 0000"] {
        assert_eq!(answer(&format!("startpos moves {moves}"), "roll 5,5,1"), "h5f7,f7e8");
    }
    assert_eq!(answer("startpos", "roll 3,4,5"), "0000");
    assert_eq!(answer("fen 4k3/8/8/8/8/8/8/K3R3 w - - 0 1 R", ""), "e1e8");
}

#[test]
fn an_outside_engine_plays_as_ours_does() {
    for rule in ["two", "three"] {
        let outside = format!("uci:'{PROGRAM}' uci");
        let options = ["--dice", rule, "--games", "2", "--depth", "1", "--seed", "1", "--json"];
        let result = rookroll(&[&["match", "ai", &outside], &options[..]].concat()).json().remove(0);
        assert_eq!([number(&result["adjusted"]), number(&result["forfeits"])], [0.5, 0.0], "{rule}");
    }
}

#[test]
fn all_play_all_and_the_games_can_be_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn").display().to_string();
    let notes = folder.path().join("notes.pgn").display().to_string();
    for game in ["--chess960", "--dice=two", "--dice=three"] {
        let options = [game, "--games", "4", "--depth", "1", "--seed", "2", "--pgn", &path, "--json"];
        let table = rookroll(&[&["match", "random", "ai", "random"], &options[..]].concat()).json().remove(0);
        let players = table["players"].as_array().unwrap();
        assert_eq!((players[0]["name"].as_str(), table["games"].as_u64()), (Some("ai"), Some(12)), "{table}");
        assert!(players.iter().map(|player| number(&player["rating"])).sum::<f64>().abs() < 0.01);
        assert!(players.iter().all(|player| player["games"] == 8 && number(&player["margin"]) > 0.0));
        assert_eq!(rookroll(&["check", "--strict", "--json", &path]).json().pop().unwrap()["games"], 12);
    }

    let review =
        rookroll(&["analyze", &path, "--game", "1", "--depth", "1", "--json", "--pgn", &notes]).json().remove(0);
    let moves = review["moves"].as_array().unwrap();
    assert!(moves.iter().all(|ply| ply["dice"].is_array() != (ply["continues_turn"] == true)));
    assert!(moves.iter().any(|ply| ply["mark"].is_string() && ply["best"].as_str().unwrap().contains(',')));
    assert!(std::fs::read_to_string(&notes).unwrap().contains("[%review line"));
    assert_eq!(rookroll(&["check", "--strict", "--json", &notes]).json().pop().unwrap()["errors"], 0);
}
