use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rookroll_notation::Decoded;
use rookroll_web::{ClientId, GameFile, limits};
use serde_json::{Value, json};

use crate::{Host, assert_refused, plies};

const GAMES: &str = "\u{feff}[White \"Réti\"]\r\n1. e4 *\r\n\r\n[White \"Bird\"]\n1. e4 Ke3 2. d4 1-0\n\n[White \"Łukasz\"] 1. e4 e5 2. f4 0-1";

pub(crate) fn import(host: &mut Host, owner: ClientId, name: &str, text: &str) -> Value {
    for (index, piece) in text.as_bytes().chunks(limits::PIECE_BYTES).enumerate() {
        host.ask(owner, json!({"type": "upload", "base64": BASE64_STANDARD.encode(piece), "is_first": index == 0}));
    }
    host.ask(owner, json!({"type": "import", "name": name}))
}

pub(crate) fn give(host: &mut Host, text: &str) {
    host.hub.add_file(GameFile::read("given.pgn", Decoded::new(text.as_bytes()).unwrap(), None, None).unwrap());
}

fn find(host: &mut Host, owner: ClientId, collection: Option<&str>, query: &str) -> Value {
    host.ask(owner, json!({"type": "find", "collection": collection, "query": query, "skip": 0}))
}

#[test]
fn each_row_opens_its_own_game_among_its_neighbours() {
    let mut host = Host::new();
    give(&mut host, GAMES);
    let owner = host.hub.connect_owner();
    let imported = import(&mut host, owner, "games.pgn", GAMES);
    assert_eq!([&imported["added"], &imported["faulty"]], [3, 1]);
    for collection in ["given-001", "games.pgn"] {
        for (index, (query, length)) in [("reti", 1), ("bird", 1), ("lukasz plies:3", 3)].into_iter().enumerate() {
            let found = find(&mut host, owner, Some(collection), query);
            assert_eq!(found["count"], 1, "{query}");
            let source = &found["rows"][0]["source"];
            let board = host.ask(owner, json!({"type": "analyze", "source": source}));
            assert_eq!(plies(&board), length, "{query}");
            assert_eq!(board["chapters"]["index"], index);
            assert_eq!(board["chapters"]["rows"][index]["source"], *source);
        }
    }
    let missing = json!({"type": "analyze", "source": {"id": "given-001", "number": 0}});
    assert_eq!(host.ask(owner, missing)["type"], "gone");
}

#[test]
fn every_paste_is_kept_but_junk_is_not() {
    let mut host = Host::new();
    let owner = host.hub.connect_owner();
    for junk in [
        " ",
        "hello, world",
        "https://example.org/game/123",
        "<html><body>Not found</body></html>",
        "{a}",
        "\0\u{1}\u{2}",
    ] {
        assert_eq!(import(&mut host, owner, "Pasted", junk)["type"], "refused", "{junk}");
    }
    assert_eq!(find(&mut host, owner, None, "")["collections"], json!([]));
    for round in 0..12 {
        assert!(import(&mut host, owner, "Pasted", &format!("[White \"{round}\"] 1. e4 *"))["only"].is_object());
    }
    let fen = "8/8/8/8/8/2k5/8/K6R w - - 0 1";
    let source = import(&mut host, owner, "Pasted", fen)["only"].clone();
    assert_eq!(host.ask(owner, json!({"type": "analyze", "source": source}))["view"]["board"]["fen"], fen);
    assert_eq!(find(&mut host, owner, Some("Pasted"), "")["count"], 13);
}

#[test]
fn a_large_file_comes_and_goes_in_pieces() {
    let mut host = Host::new();
    let owner = host.hub.connect_owner();
    let game = |round| format!("[White \"{round}\"]\n\n1. e4 {{{}}} *\n\n", "größer ".repeat(1_000));
    let text: String = (0..150).map(game).collect();
    assert_eq!(import(&mut host, owner, "large", &text)["added"], 150);
    let mut pieces = vec![host.ask(owner, json!({"type": "download", "collection": "large"}))];
    while pieces.last().unwrap()["is_last"] == false {
        pieces.push(host.ask(owner, json!({"type": "download-more"})));
    }
    let whole: String = pieces.iter().map(|piece| piece["pgn"].as_str().unwrap()).collect();
    assert_eq!((pieces.len(), whole.matches("größer").count()), (3, 150_000));
}

#[test]
fn a_file_that_has_lost_a_piece_is_not_imported() {
    let mut host = Host::new();
    let (owner, _) = host.visit(json!({"type": "upload", "base64": BASE64_STANDARD.encode("1. e4"), "is_first": true}));
    assert_refused(host.ask(owner, json!({"type": "upload", "base64": "?", "is_first": false})), "cannot be read");
    assert_eq!(host.ask(owner, json!({"type": "import", "name": "torn"}))["type"], "refused");
}

#[test]
fn collections_are_renamed_filled_and_deleted() {
    let mut host = Host::new();
    let owner = host.hub.connect_owner();
    import(&mut host, owner, "old", GAMES);
    let source = find(&mut host, owner, None, "reti")["rows"][0]["source"].clone();
    let (board, _) = host.visit(json!({"type": "analyze", "source": source}));
    host.ask(owner, json!({"type": "rename-collection", "collection": "old", "name": "new"}));
    assert_eq!(find(&mut host, owner, Some("old"), "")["type"], "gone");
    host.ask(owner, json!({"type": "move-game", "game": source["id"], "name": "best"}));
    host.ask(owner, json!({"type": "delete-collection", "collection": "new"}));
    assert_eq!(find(&mut host, owner, None, "")["count"], 1);
    assert_eq!(host.last(board)["type"], "analysis");
    host.ask(owner, json!({"type": "delete-collection", "collection": "best"}));
    assert_eq!(host.last(board)["type"], "gone");
}

#[test]
fn the_chapters_of_a_study_are_listed_in_their_order_among_the_newest_games_first() {
    let mut host = Host::new();
    let owner = host.hub.connect_owner();
    let chapter = |number| {
        let fen = format!("[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - {number} 70\"]");
        format!("[Event \"Endings: {number}\"]\n[ChapterName \"{number}\"]\n{fen}\n\n70. e4 *\n\n")
    };
    let study: String = (1..=60).map(chapter).collect();
    import(&mut host, owner, "Pasted", &format!("[White \"Old\"]\n\n1. d4 *\n\n{study}[White \"New\"]\n\n1. c4 *"));
    let mut titles = Vec::new();
    for skip in [0, 50] {
        let found = host.ask(owner, json!({"type": "find", "query": "", "skip": skip}));
        let title = |row: &Value| row["title"].as_str().or(row["names"][0].as_str()).unwrap().to_owned();
        titles.extend(found["rows"].as_array().unwrap().iter().map(title));
    }
    let chapters: Vec<String> = (1..=60).map(|number| number.to_string()).collect();
    assert_eq!(titles.join(" "), format!("New {} Old", chapters.join(" ")));
}
