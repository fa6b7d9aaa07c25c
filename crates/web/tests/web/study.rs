use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rookroll_web::{ClientId, limits};
use serde_json::{Value, json};

use crate::{Host, assert_refused, plies};

fn import(host: &mut Host, owner: ClientId, text: &str) -> Value {
    host.ask(owner, json!({"type": "import", "name": "games.pgn", "base64": BASE64_STANDARD.encode(text)}))
}

fn analyze(host: &mut Host, owner: ClientId, id: &Value, number: Option<usize>) -> Value {
    host.ask(owner, json!({"type": "analyze", "source": {"id": id, "number": number}}))
}

#[test]
fn each_row_opens_its_own_game() {
    let mut host = Host::new();
    let owner = host.hub.connect_owner();
    let games = "\u{feff}[White \"Réti\"]\r\n1. e4 *\r\n\r\n[White \"Bird\"]\n1. e4 Ke3 2. d4 1-0\n\n[White \"C\"] 1. e4 e5 2. f4 0-1";
    let id = import(&mut host, owner, games)["id"].clone();
    for (query, length, is_faulty) in [("reti", 1, false), ("bird", 1, true), ("plies:3", 3, false)] {
        let found = host.ask(owner, json!({"type": "find", "file": id, "query": query, "skip": 0}));
        assert_eq!(found["count"], 1, "{query}");
        let board = host.ask(owner, json!({"type": "analyze", "source": found["rows"][0]["source"]}));
        assert_eq!((plies(&board), board["fault"].is_string()), (length, is_faulty), "{query}");
    }
    assert_refused(analyze(&mut host, owner, &id, Some(0)), "no such game");

    let fens = ["8/8/8/8/8/2k5/8/K6R w - - 0 1", "8/8/8/8/8/3k4/8/K6Q w - - 0 1"];
    let id = import(&mut host, owner, &fens.join("\n"))["id"].clone();
    assert_eq!(analyze(&mut host, owner, &id, Some(2))["view"]["board"]["fen"], fens[1]);
}

#[test]
fn files_past_the_limits_are_refused() {
    let mut host = Host::new();
    let owner = host.hub.connect_owner();
    assert_refused(import(&mut host, owner, " "), "no game");
    assert_refused(import(&mut host, owner, &" ".repeat(limits::OPENED_FILE_BYTES + 1)), "8 MiB");
    let last = (0..=limits::OPENED_FILES)
        .map(|round| import(&mut host, owner, &format!("[Round \"{round}\"] 1. e4 *")))
        .last();
    assert_refused(last.unwrap(), "10 open files");
}

#[test]
fn two_pages_that_save_one_game_lose_neither_edit() {
    let mut host = Host::new();
    let (first, game) = host.start(json!({"game": "chess", "opponent": "beside"}));
    host.act(first, "resign");
    let second = host.hub.connect_owner();
    for page in [first, second] {
        analyze(&mut host, page, &game["id"], None);
    }
    for (page, text) in [(first, "One."), (second, "Two.")] {
        host.ask(page, json!({"type": "edit", "action": {"type": "comment", "text": text}}));
        assert_eq!(host.ask(page, json!({"type": "save"}))["view"]["is_changed"], false);
    }
    let all = host.ask(first, json!({"type": "download"}))["pgn"].to_string();
    assert!(all.contains("One.") && all.contains("Two.") && all.matches("[Event").count() == 2, "{all}");
    assert!(!host.stored.keys().any(|name| name.ends_with(".draft")));
}
