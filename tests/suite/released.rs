//! What users stored with a release still opens whole. `released/README.md` says how the files were made.

use std::fs;

use rookroll_notation::{GameTree, Reader};
use serde_json::Value;

use crate::program::{path, rookroll, rookroll_with};

fn read(name: &str) -> String {
    fs::read_to_string(path("released").join(name)).unwrap()
}

/// Whether `new` says all that `old` does. An object may have gained fields.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => old.iter().all(|(key, value)| holds(&new[key], value)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn records_and_json_trees_open_whole() {
    for name in ["records", "reviewed", "endings"] {
        let trees = read(&format!("{name}.json"));
        let old: Value = trees.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
        for extension in ["pgn", "json"] {
            let run = rookroll(&["export", &format!("released/{name}.{extension}"), "--to", "json"]);
            assert_eq!((run.status, run.stderr.as_str()), (0, ""));
            assert!(holds(&run.json().into(), &old), "{name}.{extension} reads as {}", run.stdout);
        }
    }
}

#[test]
fn a_new_review_replaces_the_old_notes_and_keeps_the_players_own() {
    let review = |file, game| rookroll(&["analyze", file, "--game", game, "--depth", "1", "--pgn", "-"]).success();
    assert_eq!(review("released/reviewed.pgn", "1"), review("released/records.pgn", "2"));
    assert_eq!(review("released/reviewed.pgn", "2"), review("released/records.pgn", "4"));
}

#[test]
fn old_endings_are_still_told() {
    let text = rookroll(&["replay", "released/endings.pgn"]).success();
    for ending in ["Black wins by resignation", "Draw by agreement", "Draw by threefold repetition"] {
        assert!(text.contains(ending), "{text}");
    }
}

/// The one game in a file, after `play` has resumed it there and been given these lines.
fn resumed(name: &str, typed: &str) -> GameTree {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    fs::write(&file, read(&format!("saved/{name}.pgn"))).unwrap();
    let name = file.to_str().unwrap();
    rookroll_with(&["play", "--resume", name, "--save", name], typed).success();
    let mut games: Vec<_> = Reader::new(fs::File::open(&file).unwrap()).unwrap().collect();
    assert_eq!(games.len(), 1);
    games.remove(0).unwrap().into_tree().unwrap()
}

#[track_caller]
fn assert_same_game(new: &GameTree, old: &GameTree) {
    let turns =
        |tree: &GameTree| -> Vec<_> { tree.main_line().map(|id| (tree[id].rolls().to_vec(), tree[id].mv())).collect() };
    assert_eq!(turns(new), turns(old));
    assert_eq!(new.result(), old.result());
    for tag in ["White", "Black", "Date", "WhitePlayer", "BlackPlayer", "Seed", "OwnDice", "PendingRoll", "TimeControl"]
    {
        assert_eq!(new.tags.get(tag), old.tags.get(tag), "{tag}");
    }
}

#[test]
fn saved_games_go_on_with_the_same_dice() {
    for name in ["pass", "reroll", "pawn", "own-dice", "chess960"] {
        let continued = resumed(name, &read(&format!("saved/{name}.typed")));
        assert_same_game(&continued, &read(&format!("saved/{name}.continued.pgn")).parse().unwrap());
    }
}

#[test]
fn a_game_against_the_ai_keeps_its_level_its_clock_and_its_roll() {
    let game = resumed("against-ai", "");
    assert_same_game(&game, &read("saved/against-ai.pgn").parse().unwrap());
    assert_eq!(game[game.end()].notes.clock().unwrap().as_secs(), 605);
}

#[test]
fn a_network_loads_and_judges_as_it_did() {
    let dice = "setoption name UCI_Variant value dice\nsetoption name DiceNetwork value released/dice.net";
    let said = rookroll_with(&["uci"], format!("{dice}\ngo roll 1 depth 1 searchmoves e2e4\n")).success();
    assert!(said.contains("score cp 10 ") && !said.contains("info string"), "{said}");
}
