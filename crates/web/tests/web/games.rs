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
fn a_game_starts_from_any_position_with_any_clock_rating_and_names() {
    let mut host = Host::new();
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    let setup = json!({"game": "chess", "opponent": "ai:1234", "color": "white", "clock": "45+7", "fen": fen});
    let view = host.start(setup).1["view"].clone();
    assert_eq!(view["board"]["fen"], fen);
    assert_eq!(view["seats"][0]["clock_ms"], 45_000);
    assert_eq!(view["seats"][1]["player"], "ai:1234");

    let setup = json!({"game": "dice", "opponent": "beside", "color": "black", "name": "Ada", "opponent_name": "Bo"});
    let seats = host.start(setup).1["view"]["seats"].clone();
    assert_eq!([&seats[0]["name"], &seats[1]["name"]], ["Bo", "Ada"]);

    let mated = json!({"game": "chess", "opponent": "beside", "fen": "R3k3/8/4K3/8/8/8/8/8 b - - 0 1"});
    assert_refused(host.start(mated).1, "checkmate");
}

#[test]
fn a_row_says_who_won_and_why() {
    let mut host = Host::new();
    let setup = json!({"game": "dice", "rule": "pawn", "opponent": "ai:club", "color": "white", "date": "2025.03.09"});
    let (owner, _) = host.start(setup);
    assert_eq!(host.act(owner, "resign")["verdict"], "lost");
    let row = host.ask(owner, json!({"type": "find", "query": "", "skip": 0}))["rows"][0].clone();
    let told = ["verdict", "ending", "rule", "date"].map(|field| row[field].as_str().unwrap());
    assert_eq!(told, ["lost", "Black wins by resignation", "pawn", "2025.03.09"]);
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

#[test]
fn the_ai_plays_a_turn_of_three_dice_a_move_at_a_time() {
    let mut host = Host::new();
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPN";
    let setup = json!({"game": "dice", "rule": "three", "opponent": "ai:beginner", "color": "black", "fen": fen});
    let (owner, _) = host.start(setup);
    for played in 1..=3 {
        host.think();
        assert_eq!(host.last(owner)["view"]["board"]["turn"], "white");
        host.wait();
        assert_eq!(plies(&host.last(owner)), played);
    }
    assert_eq!(host.last(owner)["view"]["board"]["turn"], "black");
}
