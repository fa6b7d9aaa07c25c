//! Who can still mate, and endgame tables.

use serde_json::json;

use crate::program::{rookroll, rookroll_with};

const WALL: &str = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 1";

#[test]
fn the_game_object_says_who_can_mate() {
    let object = |tags: &str| rookroll_with(&["replay", "-", "--json"], format!("{tags}\n\n*")).json().remove(0);
    let knight = object("[FEN \"3qk3/8/8/8/8/8/8/1N2K3 b - - 0 1\"]");
    assert_eq!(knight["can_mate"], json!({"white": false, "black": true}));
    let wall = object(&format!("[FEN \"{WALL}\"]"));
    assert_eq!(wall["can_mate"], json!({"white": false, "black": false}));
    assert!(wall["ending"].is_null());
    assert!(object("[Variant \"Dice Chess\"]").get("can_mate").is_none());
}

#[test]
fn a_match_does_not_play_on_in_a_dead_position() {
    let folder = tempfile::tempdir().unwrap();
    let openings = folder.path().join("wall.epd").display().to_string();
    let record = folder.path().join("games.pgn").display().to_string();
    std::fs::write(&openings, WALL).unwrap();
    rookroll(&["match", "ai", "ai", "--games", "1", "--nodes", "100", "--openings", &openings, "--pgn", &record])
        .success();
    let game = rookroll(&["replay", &record, "--json"]).json().remove(0);
    assert_eq!(game["plies"], 0);
    assert_eq!(game["result"], "1/2-1/2");
}
