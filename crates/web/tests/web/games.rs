use rookroll_web::limits;
use serde_json::json;

use crate::{Host, assert_refused, plies};

#[test]
fn the_ai_waits_until_its_roll_has_been_seen() {
    let mut host = Host::new();
    let (owner, _) = host.start(json!({"game": "dice", "opponent": "ai:club", "color": "black"}));
    host.think();
    assert_eq!(plies(&host.last(owner)), 0);
    host.wait();
    assert_eq!(plies(&host.last(owner)), 1);
    assert_eq!(host.hub.next_wake(), None);
}

#[test]
fn another_hub_goes_on_with_the_same_dice() {
    let mut first = Host::new();
    let (owner, mut screen) = first.start(json!({"game": "dice", "opponent": "beside"}));
    let mut second = Host::with(first.stored.clone());
    let other = second.hub.connect_owner();
    second.ask(other, json!({"type": "open", "id": screen["id"]}));
    for _ in 0..6 {
        let uci = screen["view"]["board"]["choices"][0]["uci"].as_str().unwrap().to_owned();
        screen = first.play(owner, &uci);
        assert_eq!(second.play(other, &uci)["view"], screen["view"]);
    }
}

#[test]
fn a_page_cannot_name_a_program_to_run() {
    assert_refused(Host::new().start(json!({"game": "chess", "opponent": "uci:stockfish"})).1, "cannot be done");
}

#[test]
fn a_game_waits_for_room_to_search() {
    let mut host = Host::new();
    let setup = json!({"game": "dice", "opponent": "ai:club", "color": "black"});
    let owners: Vec<_> = (0..=limits::SEARCHES).map(|_| host.start(setup.clone()).0).collect();
    let last = owners[limits::SEARCHES];
    assert_eq!(host.jobs.len(), limits::SEARCHES);
    assert_refused(host.inboxes[&last][1].clone(), "8 searches at once");
    host.think();
    while host.jobs.is_empty() {
        host.wait();
    }
    host.think();
    assert_eq!(plies(&host.last(last)), 1);
}

#[test]
fn only_so_many_games_are_open_at_once() {
    let mut host = Host::new();
    let setup = json!({"game": "chess", "opponent": "beside"});
    let owners: Vec<_> = (0..limits::GAMES_AT_ONCE).map(|_| host.start(setup.clone()).0).collect();
    assert_refused(host.start(setup.clone()).1, "400 games at once");
    host.hub.disconnect(owners[0], host.now);
    assert_eq!(host.start(setup).1["type"], "play");
}
