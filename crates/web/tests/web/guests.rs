use rookroll_web::{ClientId, Error, limits};
use serde_json::{Value, json};

use crate::{Host, assert_refused, plies};

/// The owner as White, the guest and a watcher, and the two keys.
fn invite(host: &mut Host, game: &str, clock: Option<&str>) -> ([ClientId; 3], [String; 2]) {
    let (owner, screen) = host.start(json!({"game": game, "opponent": "invited", "color": "white", "clock": clock}));
    let keys: [String; 2] = serde_json::from_value(screen["remote"]["keys"].clone()).unwrap();
    let [guest, watcher] = keys.each_ref().map(|key| join(host, key).0);
    ([owner, guest, watcher], keys)
}

fn join(host: &mut Host, key: &str) -> (ClientId, Value) {
    let client = host.hub.connect(key).unwrap();
    (client, host.ask(client, json!({"type": "open", "id": ""})))
}

#[test]
fn a_seat_moves_only_its_side_and_gets_no_help() {
    let mut host = Host::new();
    let ([owner, guest, watcher], _) = invite(&mut host, "chess", None);
    assert_refused(host.play(guest, "e4"), "not your turn");
    assert_refused(host.play(watcher, "e4"), "only watching");
    assert_refused(host.act(owner, "hint"), "no help");
    assert_refused(host.ask(guest, json!({"type": "analyze"})), "still being played");
    host.play(owner, "e4");
    assert_refused(host.play(owner, "e5"), "not your turn");
    host.act(owner, "take-back");
    assert_refused(host.act(owner, "accept"), "offered");
    assert_eq!(plies(&host.last(watcher)), 1);
    assert_eq!(plies(&host.act(guest, "accept")), 0);
    host.act(guest, "resign");
    assert_refused(host.act(guest, "take-back"), "over");
}

#[test]
fn a_guest_sees_no_other_game_and_nobody_sees_the_seed() {
    let mut host = Host::new();
    let (_, private) = host.start(json!({"game": "chess", "opponent": "beside", "color": "white", "name": "Private"}));
    let id = &private["id"];
    let ([owner, guest, watcher], keys) = invite(&mut host, "dice", None);
    for client in [guest, watcher] {
        for kind in ["find", "import", "delete", "save"] {
            let request = json!({"type": kind, "id": id, "query": "", "skip": 0, "name": "", "base64": ""});
            assert_refused(host.ask(client, request), "nly ");
        }
        for kind in ["open", "download", "analyze", "practise"] {
            host.ask(client, json!({"type": kind, "id": id, "source": {"id": id}}));
        }
        let heard = json!(host.inboxes[&client]).to_string();
        assert!(!heard.contains("Private") && !keys.iter().any(|key| heard.contains(key)));
    }
    assert!(host.ask(owner, json!({"type": "download"}))["pgn"].as_str().unwrap().contains("Private"));
    let secrets = host.stored.values().find(|text| text.contains(&keys[0])).unwrap();
    let seed = serde_json::from_str::<Value>(secrets).unwrap()["seed"].to_string();
    assert!(!json!(host.inboxes).to_string().contains(&seed));
}

#[test]
fn links_lead_to_the_rematch_even_after_a_restart() {
    let mut host = Host::new();
    let ([owner, guest, _], keys) = invite(&mut host, "chess", None);
    host.act(owner, "resign");
    assert_eq!(host.ask(owner, json!({"type": "rematch"}))["view"]["phase"], "over");
    let screen = host.ask(guest, json!({"type": "rematch"}));
    let mut host = Host::with(host.stored);
    let (_, again) = join(&mut host, &keys[0]);
    assert_eq!((&again["id"], &again["sides"]), (&screen["id"], &json!(["white"])));
    assert_eq!(again["view"]["seats"][0]["name"], "Guest");
}

#[test]
fn a_flag_falls_while_both_are_away() {
    let mut host = Host::new();
    let (clients, keys) = invite(&mut host, "chess", Some("60+0"));
    host.play(clients[0], "e4");
    clients.into_iter().for_each(|client| host.hub.disconnect(client, host.now));
    host.wait();
    assert_eq!(join(&mut host, &keys[0]).1["view"]["ending"], "White wins on time (1-0).");
}

#[test]
fn a_link_must_be_known_and_takes_only_so_many() {
    let mut host = Host::new();
    let (_, keys) = invite(&mut host, "chess", None);
    assert!(matches!(host.hub.connect(""), Err(Error::UnknownKey)));
    assert_eq!((0..99).filter(|_| host.hub.connect(&keys[1]).is_ok()).count(), limits::WATCHERS - 1);
}
