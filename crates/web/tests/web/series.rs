use std::time::Duration;

use rookroll_web::ClientId;
use serde_json::{Value, json};

use crate::{Host, assert_refused};

fn rematch(host: &mut Host, client: ClientId) -> Value {
    host.ask(client, json!({"type": "rematch"}))
}

#[test]
fn the_score_follows_the_players_and_an_earlier_game_leads_to_the_latest() {
    let mut host = Host::new();
    let ([owner, guest, watcher], _) = host.invite("chess", None);
    let first = host.last(owner)["id"].clone();
    for _ in 0..2 {
        host.act(guest, "resign");
        rematch(&mut host, owner);
        rematch(&mut host, guest);
    }
    let third = host.last(watcher);
    assert_eq!(third["series"], json!({"games": 3, "points": [2.0, 0.0], "latest": third["id"]}));
    for client in [owner, guest] {
        assert_eq!(host.ask(client, json!({"type": "open", "id": first}))["series"]["latest"], third["id"]);
        assert_eq!(rematch(&mut host, client)["id"], third["id"]);
    }
    assert_eq!(host.hub.library().count(None).unwrap(), 3);
}

#[test]
fn a_wish_for_a_rematch_outlasts_a_restart_and_can_be_declined() {
    let mut host = Host::new();
    let ([owner, _, _], keys) = host.invite("chess", None);
    host.act(owner, "resign");
    rematch(&mut host, owner);
    let mut host = host.another(1);
    let (guest, screen) = host.join(&keys[0]);
    assert_eq!(screen["remote"]["rematch"], "white");
    assert_eq!(host.ask(guest, json!({"type": "no-rematch"}))["remote"]["rematch"], Value::Null);
    assert_eq!(rematch(&mut host, guest)["id"], screen["id"]);
}

#[test]
fn a_reviewing_guest_is_called_loses_no_time_and_gets_no_engine() {
    let mut host = Host::new();
    let ([owner, guest, _], _) = host.invite("chess", Some("60+0"));
    let first = host.act(owner, "resign")["id"].clone();
    rematch(&mut host, guest);
    host.ask(guest, json!({"type": "analyze"}));
    host.ask(guest, json!({"type": "engine", "is_on": true}));
    let id = rematch(&mut host, owner)["id"].clone();
    assert_eq!(host.last(guest), json!({"type": "call", "id": id, "is_started": true}));
    assert!(host.jobs.is_empty());
    assert_eq!(host.ask(guest, json!({"type": "engine", "is_on": true}))["type"], "refused");
    assert_refused(host.ask(guest, json!({"type": "analyze", "source": {"id": first}})), "still being played");
    host.pass_time(Duration::from_secs(100));
    assert_eq!(host.ask(guest, json!({"type": "open", "id": id}))["view"]["seats"][0]["clock_ms"], 60_000);
}

#[test]
fn the_links_of_a_deleted_rematch_never_work_again() {
    let mut host = Host::new();
    let ([owner, guest, watcher], keys) = host.invite("chess", None);
    let first = host.act(owner, "resign")["id"].clone();
    rematch(&mut host, owner);
    let second = rematch(&mut host, guest)["id"].clone();
    host.visit(json!({"type": "delete", "game": second}));
    for client in [owner, guest, watcher] {
        assert_eq!(host.last(client)["type"], "gone");
    }
    assert_eq!(host.ask(guest, json!({"type": "open", "id": first}))["type"], "gone");

    let mut host = host.another(1);
    let (owner, screen) = host.visit(json!({"type": "open", "id": first}));
    assert_eq!(screen["remote"]["keys"], Value::Null);
    assert!(rematch(&mut host, owner)["remote"]["keys"].is_array());
    assert!(keys.iter().all(|key| host.hub.connect(key).is_err()));
}
