use std::collections::BTreeMap;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::{Host, assert_refused, plies};

fn black_clock(screen: &Value) -> u64 {
    screen["view"]["seats"][1]["clock_ms"].as_u64().unwrap()
}

#[test]
fn a_restart_gives_no_time_back_takes_little_and_keeps_the_offer() {
    for is_crash in [true, false] {
        let mut host = Host::new();
        let ([owner, guest, _], keys) = host.invite("chess", Some("60+0"));
        for (client, text) in [(owner, "e4"), (guest, "e5"), (owner, "Nf3")] {
            host.play(client, text);
        }
        host.act(owner, "draw");
        host.pass_time(Duration::from_millis(20_400));
        if !is_crash {
            host.hub.close(host.now);
        }
        let (_, screen) = host.another(3_600).join(&keys[0]);
        let least = if is_crash { 38_500 } else { 39_600 };
        assert!((least..=39_600).contains(&black_clock(&screen)), "{screen}");
        assert_eq!(screen["view"]["offer"], json!({"type": "draw", "by": "white"}));
    }
}

#[test]
fn a_move_that_cannot_be_kept_is_not_shown_and_the_clocks_wait() {
    let mut host = Host::new();
    let ([owner, guest, _], _) = host.invite("chess", Some("60+0"));
    host.play(owner, "e4");
    host.memory.fail_writes_after(Some(0));
    assert_refused(host.play(guest, "e5"), "cannot be saved just now: there is no room");
    assert_eq!(host.latest(owner, "storage")["trouble"], "Cannot write to the library: there is no room.");
    host.pass_time(Duration::from_secs(100));
    assert_eq!(plies(&host.latest(owner, "play")), 1);

    host.memory.fail_writes_after(None);
    let screen = host.play(guest, "e5");
    assert_eq!((plies(&screen), black_clock(&screen)), (2, 60_000));
    assert_eq!(host.latest(owner, "storage")["trouble"], Value::Null);
}

#[test]
fn the_ai_moves_once_its_move_can_be_kept() {
    let mut host = Host::new();
    let (owner, _) = host.start(json!({"game": "dice", "opponent": "ai:beginner", "color": "black"}));
    host.memory.fail_writes_after(Some(0));
    host.think();
    host.pass_time(Duration::from_secs(10));
    assert_eq!(plies(&host.latest(owner, "play")), 0);
    host.memory.fail_writes_after(None);
    host.pass_time(Duration::from_secs(10));
    host.think();
    assert_eq!(plies(&host.latest(owner, "play")), 1);
}

#[test]
fn what_the_site_stores_opens_again() {
    let mut host = Host::with(BTreeMap::new());
    let (owner, screen) = host.start(json!({"game": "dice", "opponent": "beside"}));
    let screen = host.play(owner, screen["view"]["board"]["choices"][0]["uci"].as_str().unwrap());
    let (_, again) = Host::with(host.stored).visit(json!({"type": "open", "id": screen["id"]}));
    assert_eq!(again["view"], screen["view"]);
}

#[test]
fn a_game_stored_before_the_library_goes_on_with_its_dice() {
    let pgn = "[Variant \"Dice Chess\"]\n[DiceRule \"reroll\"]\n[PlayVersion \"1\"]\n[WhitePlayer \"human\"]\n[BlackPlayer \"human\"]\n\n*\n";
    let old = [("1700000000000.pgn", pgn), ("1700000000000.secrets", r#"{"seed":7,"invitation":null}"#)];
    let open = json!({"type": "open", "id": "1700000000000"});
    let mut host = Host::with(old.map(|(name, text)| (name.to_owned(), text.to_owned())).into());
    let dice = rookroll_dice::SeededDice::new(7);
    for _ in 0..8 {
        let (owner, screen) = host.visit(open.clone());
        let tree = host.hub.library().game("1700000000000".parse().unwrap()).unwrap().record();
        let rolls: Vec<_> = dice.rolls(tree[tree.end()].position().dice().unwrap()).collect();
        assert_eq!(screen["view"]["board"]["roll"]["faces"], json!(rolls));
        host.play(owner, screen["view"]["board"]["choices"][0]["uci"].as_str().unwrap());
        assert!(!host.ask(owner, json!({"type": "download"})).to_string().contains("Seed"));
        host.stored.retain(|name, _| name.contains('/'));
        host = Host::with(host.stored);
    }
}

#[test]
fn a_bookmark_of_a_game_that_was_pasted_before_the_library_still_opens() {
    let file = format!("Pasted\n{}", BASE64_STANDARD.encode("1. e4 *\n\n1. d4 d5 *"));
    let mut host = Host::with([("1700000000000.file".to_owned(), file)].into());
    let (_, board) = host.visit(json!({"type": "analyze", "source": {"id": "1700000000000", "number": 2}}));
    assert_eq!(plies(&board), 2);
    assert_eq!(
        host.visit(json!({"type": "find", "collection": "1700000000000", "query": "", "skip": 0})).1["count"],
        2
    );
}

#[test]
fn records_of_a_later_release_are_left_alone() {
    let mut host = Host::with([("meta/format".to_owned(), "99".to_owned())].into());
    let (owner, refusal) = host.start(json!({"game": "chess", "opponent": "beside"}));
    assert_refused(refusal, "later release");
    assert!(host.latest(owner, "closed").is_object());
    assert_eq!(host.stored.len(), 1);
}
