//! The explorer, an opponent's report, and practice.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rookroll_web::ClientId;
use serde_json::{Value, json};

use crate::{Host, assert_refused, plies};

const GAMES: &str = r#"[White "Réti"] [Black "A"] 1. e4 f6? 2. d4 g5?? 3. a3?? e6 1-0
[White "B"] [Black "Réti"] 1. e4 e5 2. Ba6?? Nxa6 0-1
[White "Réti"] [Black "C"] 1. e4 c5 1/2-1/2"#;

const PUZZLES: &str = r#"[FEN "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"] 1. Ra8# *
[FEN "6k1/5ppp/8/8/8/8/8/1R4K1 w - - 0 1"] 1. Rb8# *"#;

impl Host {
    pub(crate) fn send_file(&mut self, text: &str, request: Value) -> (ClientId, Value) {
        let (owner, _) =
            self.visit(json!({"type": "upload", "base64": BASE64_STANDARD.encode(text), "is_first": true}));
        (owner, self.ask(owner, request))
    }

    pub(crate) fn try_move(&mut self, client: ClientId, text: &str) -> Value {
        self.ask(client, json!({"type": "try", "action": {"type": "move", "text": text}}))
    }
}

fn with_collection(pgn: &str) -> (Host, ClientId) {
    let mut host = Host::new();
    let (owner, _) = host.send_file(pgn, json!({"type": "import", "name": "club"}));
    (host, owner)
}

fn practise(query: &str) -> Value {
    json!({"type": "practise", "syllabus": {"type": "games", "collection": "club", "query": query}})
}

#[test]
fn the_explorer_follows_the_board_and_a_line_that_is_only_looked_at_is_not_kept() {
    let (mut host, owner) = with_collection(GAMES);
    assert_eq!(plies(&host.ask(owner, json!({"type": "analyze", "line": "e2e4.e7e5.nonsense"}))), 2);
    host.edit(owner, json!({"type": "step", "plies": -1}));
    let mut explore = |scope: Value| host.ask(owner, json!({"type": "explore", "scope": scope}));
    assert_eq!(explore(json!({}))["exploration"]["moves"].as_array().unwrap().len(), 3);
    let as_black = explore(json!({"collection": "club", "player": "reti", "color": "black"}));
    assert_eq!(
        [&as_black["exploration"]["games"], &as_black["exploration"]["moves"][0]["san"]],
        [&json!(1), &json!("e5")]
    );
    assert_refused(explore(json!({"collection": "other"})), "other");
    assert_eq!(host.hub.library().count(None).unwrap(), 3);
}

#[test]
fn a_report_scores_each_colour_as_the_player_sees_it() {
    let (mut host, owner) = with_collection(GAMES);
    let report = host.ask(owner, json!({"type": "report", "player": "reti"}));
    assert_eq!([&report["white"]["total"]["score"], &report["black"]["total"]["score"]], [0.75, 1.0]);
}

#[test]
fn a_search_by_player_sets_only_that_players_mistakes() {
    let (mut host, owner) = with_collection(GAMES);
    for (query, total) in [("", 4), ("reti", 1), ("player:reti", 1), ("black:a", 2)] {
        host.ask(owner, practise(query));
        host.think();
        assert_eq!(host.last(owner)["view"]["task"]["total"], total, "{query}");
    }
}

#[test]
fn practice_goes_on_after_a_restart_until_it_is_over() {
    let (mut host, owner) = with_collection(PUZZLES);
    host.ask(owner, practise(""));
    host.try_move(owner, "Ra8");
    let mut host = host.another(1);
    let (owner, screen) = host.visit(practise(""));
    assert_eq!([&screen["view"]["task"]["number"], &screen["view"]["score"]["solved"]], [2, 1]);
    host.try_move(owner, "Rb8");
    assert_eq!(host.ask(owner, json!({"type": "try", "action": {"type": "next"}}))["view"]["phase"], "over");
    assert_eq!(host.ask(owner, practise(""))["view"]["task"]["number"], 1);
}

#[test]
fn a_guest_practises_none_of_the_owners_collections() {
    let (mut host, _) = with_collection(PUZZLES);
    let ([_, guest, _], _) = host.invite("chess", None);
    for request in [practise(""), json!({"type": "explore", "scope": {}}), json!({"type": "report", "player": "a"})] {
        assert_refused(host.ask(guest, request), "owner");
    }
}
