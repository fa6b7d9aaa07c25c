//! The coach: cards, repertoires, insights, and games that the page fetches.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rookroll_web::ClientId;
use serde_json::{Value, json};

use crate::{Host, assert_refused};

fn coach(action: Value) -> Value {
    json!({"type": "coach", "action": action})
}

fn count(host: &mut Host) -> [u64; 2] {
    let (_, overview) = host.visit(coach(json!({"type": "overview"})));
    ["due", "total"].map(|name| overview["count"][name].as_u64().unwrap())
}

fn keep_repertoire(host: &mut Host, pgn: &str) -> (ClientId, Value) {
    host.send_file(pgn, coach(json!({"type": "keep-repertoire", "name": "Mine", "color": "white"})))
}

#[test]
fn what_is_trained_is_no_longer_due_here_or_on_another_device() {
    let mut host = Host::new();
    let (owner, kept) = keep_repertoire(&mut host, "1. e4 *");
    assert_eq!(kept["positions"], 1);
    assert_refused(keep_repertoire(&mut host, "1. e4 e5 2. Ke3 *").1, "cannot be read");
    assert_eq!(count(&mut host), [1, 1]);
    let due = json!({"type": "practise", "syllabus": {"type": "due"}});
    host.ask(owner, due.clone());
    host.try_move(owner, "e4");
    assert_eq!(count(&mut host), [0, 1]);
    assert_refused(host.ask(owner, due), "Nothing is due");
    assert_eq!(count(&mut host.another(100 * 86_400)), [1, 1]);

    let file = host.ask(owner, coach(json!({"type": "export-progress"})));
    let mut other = Host::new();
    other.send_file(file["json"].as_str().unwrap(), coach(json!({"type": "import-progress"})));
    assert_eq!(count(&mut other), [0, 1]);
}

#[test]
fn lines_from_the_board_add_up() {
    let mut host = Host::new();
    for (line, positions) in [("e2e4", 1), ("e2e4.e7e5.g1f3", 2), ("e2e4.c7c5.c2c3", 3)] {
        let (owner, _) = host.visit(json!({"type": "analyze", "line": line}));
        assert_eq!(host.ask(owner, coach(json!({"type": "add-line", "color": "white"})))["positions"], positions);
    }
}

#[test]
fn insights_show_at_once_keep_their_reviews_and_give_cards() {
    let mut host = Host::new();
    keep_repertoire(&mut host, "1. e4 *");
    let pgn = r#"[White "Me"] [Black "A"] 1. f3 e5 2. g4 Qh4# 0-1 [White "B"] [Black "C"] 1. e4 1-0"#;
    let (owner, _) = host.send_file(pgn, json!({"type": "import", "name": "club"}));
    let insights = json!({"type": "insights", "collection": "club", "player": "me"});
    let first = host.ask(owner, insights.clone());
    assert_eq!([&first["waiting"], &first["departures"]["mine"][0]["played"]], [&json!(1), &json!("f3")]);
    assert_eq!(host.ask(owner, json!({"type": "survey", "is_on": false}))["is_reviewing"], false);
    assert!(host.jobs.is_empty());
    host.ask(owner, json!({"type": "survey", "is_on": true}));
    host.think();
    let mut host = host.another(1);
    let (owner, again) = host.visit(insights.clone());
    assert!(again["waiting"] == 0 && host.jobs.is_empty());
    let added = host.ask(owner, json!({"type": "train-mistakes"}))["positions"].as_u64().unwrap();
    assert!((1..=2).contains(&added));
    assert_eq!(count(&mut host)[1], 1 + added);

    host.ask(owner, json!({"type": "analyze", "source": again["sources"][0]}));
    assert_eq!(host.latest(owner, "analysis")["is_review_quick"], true);
    host.ask(owner, json!({"type": "review"}));
    host.think();
    assert_eq!(host.latest(owner, "analysis")["is_review_quick"], false);
    assert_eq!(host.ask(owner, insights)["waiting"], 0);
}

#[test]
fn without_a_server_the_page_is_told_what_to_ask_a_site() {
    let mut host = Host::new();
    let fetch = |action: Value| json!({"type": "fetch", "action": action});
    let (owner, refused) = host.visit(fetch(json!({"type": "start", "account": "chesscom:../x"})));
    assert_refused(refused, "name");
    let month = "https://api.chess.com/pub/player/me/games/2024/03";
    let game =
        json!({"pgn": "[White \"Me\"]\n[Black \"A\"]\n\n1. e4 1-0", "rules": "chess", "end_time": 1, "url": "u"});
    let mut state = host.ask(owner, fetch(json!({"type": "start", "account": "chesscom:Me"})));
    for (url, body) in [
        (month.replace("2024/03", "archives"), json!({"archives": [month]})),
        (month.to_owned(), json!({"games": [game]})),
    ] {
        assert_eq!(state["request"]["url"], url);
        host.ask(owner, fetch(json!({"type": "head", "status": 200})));
        host.ask(owner, fetch(json!({"type": "body", "base64": BASE64_STANDARD.encode(body.to_string())})));
        state = host.ask(owner, fetch(json!({"type": "end", "is_whole": true})));
    }
    assert!(state["is_done"] == true && state["kept"] == 1, "{state}");
}
