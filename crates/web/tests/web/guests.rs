use std::time::Duration;

use rookroll_web::{Error, limits};
use serde_json::json;

use crate::{Host, assert_refused, plies};

#[test]
fn a_seat_moves_only_its_side_and_gets_no_help() {
    let mut host = Host::new();
    let ([owner, guest, watcher], _) = host.invite("chess", None);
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
    let ([owner, guest, watcher], keys) = host.invite("dice", None);
    for client in [guest, watcher] {
        for kind in ["find", "upload", "import", "delete", "move-game", "delete-collection", "download-more"] {
            let request = json!({"type": kind, "game": id, "query": "", "skip": 0, "name": "", "base64": "", "is_first": true, "collection": ""});
            assert_refused(host.ask(client, request), "nly ");
        }
        for kind in ["open", "download", "analyze", "practise"] {
            let syllabus = json!({"type": "game", "source": {"id": id}});
            host.ask(client, json!({"type": kind, "id": id, "game": id, "source": {"id": id}, "syllabus": syllabus}));
        }
        let heard = json!(host.inboxes[&client]).to_string();
        assert!(!heard.contains("Private") && !keys.iter().any(|key| heard.contains(key)));
    }
    assert!(host.ask(owner, json!({"type": "download"}))["pgn"].as_str().unwrap().contains("Private"));
    host.ask(owner, json!({"type": "open", "id": id}));
    host.act(owner, "resign");
    host.ask(owner, json!({"type": "download"}));
    assert!(!json!(host.inboxes).to_string().contains("Seed"));
}

#[test]
fn links_lead_to_the_rematch_even_after_a_restart() {
    let mut host = Host::new();
    let ([owner, guest, _], keys) = host.invite("chess", None);
    host.act(owner, "resign");
    assert_eq!(host.ask(owner, json!({"type": "rematch"}))["view"]["phase"], "over");
    let screen = host.ask(guest, json!({"type": "rematch"}));
    let mut host = host.another(1);
    let (_, again) = host.join(&keys[0]);
    assert_eq!((&again["id"], &again["sides"]), (&screen["id"], &json!(["white"])));
    assert_eq!(again["view"]["seats"][0]["name"], "Guest");
}

#[test]
fn a_flag_falls_while_both_are_away() {
    let mut host = Host::new();
    let (clients, keys) = host.invite("chess", Some("60+0"));
    host.play(clients[0], "e4");
    clients.into_iter().for_each(|client| host.hub.disconnect(client, host.now));
    host.pass_time(Duration::from_secs(61));
    assert_eq!(host.join(&keys[0]).1["view"]["ending"], "White wins on time (1-0).");
    assert_eq!(host.another(1).join(&keys[0]).1["view"]["seats"][1]["clock_ms"], 0);
}

#[test]
fn a_link_must_be_known_and_takes_only_so_many() {
    let mut host = Host::new();
    let (_, keys) = host.invite("chess", None);
    assert!(matches!(host.hub.connect(""), Err(Error::UnknownKey)));
    assert_eq!((0..99).filter(|_| host.hub.connect(&keys[1]).is_ok()).count(), limits::WATCHERS - 1);
}

#[test]
fn no_clock_runs_until_the_friend_has_come() {
    for seconds in 0..12 {
        let mut host = Host::new().another(seconds);
        let setup = json!({"game": "dice", "rule": "pass", "opponent": "invited", "color": "white", "clock": "60+0"});
        let (owner, screen) = host.start(setup);
        if let Some(uci) = screen["view"]["board"]["choices"][0]["uci"].as_str() {
            host.play(owner, uci);
        }
        host.pass_time(Duration::from_secs(100));
        let (_, screen) = host.join(screen["remote"]["keys"][0].as_str().unwrap());
        assert!((0..2).all(|side| screen["view"]["seats"][side]["clock_ms"] == 60_000), "{screen}");
    }
}

#[test]
fn a_win_can_be_claimed_only_from_a_friend_who_has_left() {
    let mut host = Host::new();
    let ([owner, guest, _], _) = host.invite("chess", None);
    for (client, text) in [(owner, "e4"), (guest, "e5"), (owner, "Nf3")] {
        host.play(client, text);
    }
    host.pass_time(Duration::from_secs(100));
    assert_eq!(host.act(owner, "claim-absence")["type"], "refused");
    host.hub.disconnect(guest, host.now);
    host.pass_time(Duration::from_secs(59));
    assert_eq!(host.act(owner, "claim-absence")["type"], "refused");
    host.pass_time(Duration::from_secs(1));
    assert_eq!(host.act(owner, "claim-absence")["verdict"], "won");
}
