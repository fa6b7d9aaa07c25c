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

/// A table with one value for each side to move. For a rook against a bare king the results are then true, as captures
/// and stalemates are not stored; the distances are made up.
fn rook_tables() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, mut bytes) in [
        ("KRvK.rtbw", vec![0x71, 0xe8, 0x23, 0x5d, 0x31, 0, 0x66, 0x44, 0xee, 0, 0x80, 4, 0x80, 0]),
        ("KRvK.rtbz", vec![0xd7, 0x66, 0x0c, 0xa5, 0x31, 0, 0x06, 0x04, 0x0e, 0, 0x80, 0]),
    ] {
        bytes.resize(80, 0);
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

#[cfg(unix)]
#[test]
fn the_viewer_shows_what_the_tables_say() {
    let folder = rook_tables();
    let arguments = ["replay", "--fen", "8/8/8/3k4/8/8/8/KR6 b - -", "--syzygy", folder.path().to_str().unwrap()];
    crate::pty::Pty::start(&arguments).sees("a    b    c").send("e").sees("White wins, DTZ");
}

#[test]
fn tables_decide_at_the_root_and_inside_the_search() {
    let folder = rook_tables();
    let tables = folder.path().to_str().unwrap();
    let best = |fen: &str| rookroll(&["best", "--syzygy", tables, "--fen", fen, "--depth", "3", "--json"]);
    let root = best("8/8/8/3k4/8/8/8/KR6 b - -").json().remove(0);
    assert_eq!(root["wdl"], -2);
    assert!(root["cp"].as_i64().unwrap() < -19_000, "{root}");
    assert_eq!(best("8/8/8/3k4/8/8/8/KR6 b - - 99 80").json()[0]["wdl"], -1);
    assert_eq!(best("7k/8/6K1/8/8/8/8/1R6 w - -").json()[0]["mate"], 1);
    let above = best("1n6/8/8/3k4/8/8/8/KR6 w - -").json().remove(0);
    assert!(above["wdl"].is_null() && above["cp"].as_i64().unwrap() > 19_000, "{above}");
    assert!(best("8/8/8/3k4/8/8/8/KQ6 b - -").refusal().contains("KQvK.rtbw is missing"));

    let commands =
        format!("setoption name SyzygyPath value {tables}\nposition fen 8/8/8/3k4/8/8/8/KR6 w - -\ngo depth 2\n");
    assert!(rookroll_with(&["uci"], commands).success().contains("score cp 1999"));

    let game = "[FEN \"8/8/8/3k4/8/8/8/KR6 w - - 0 1\"]\n\n1. Rb2 Kd4 2. Rb4+ Kc3 3. Rb3+ *";
    let review = rookroll_with(&["analyze", "-", "--syzygy", tables, "--depth", "1", "--json"], game).json().remove(0);
    let losses: Vec<f64> = review["moves"].as_array().unwrap().iter().map(|mv| mv["loss"].as_f64().unwrap()).collect();
    assert_eq!(losses, [0.0, 0.0, 0.0, 0.0, 0.5]);
}

#[test]
fn a_table_that_is_cut_off_is_named() {
    let folder = rook_tables();
    let tables = folder.path().to_str().unwrap();
    std::fs::File::options().write(true).open(folder.path().join("KRvK.rtbz")).unwrap().set_len(16).unwrap();
    assert!(rookroll(&["best", "--syzygy", tables]).refusal().contains("KRvK.rtbz is cut off"));
    let said = rookroll_with(&["uci"], format!("setoption name SyzygyPath value {tables}\ngo depth 1\n")).success();
    assert!(said.contains("KRvK.rtbz is cut off") && said.contains("bestmove"), "{said}");
}
