use rookroll_web::ClientId;
use serde_json::{Value, json};

use crate::transfers::give;
use crate::{Host, assert_refused, plies};

fn comment(host: &mut Host, client: ClientId, line: &str, text: &str) -> Value {
    host.ask(client, json!({"type": "comment", "line": line, "text": text}))
}

fn analyze(host: &mut Host, id: &Value) -> ClientId {
    host.visit(json!({"type": "analyze", "source": {"id": id}})).0
}

fn download(host: &mut Host, client: ClientId) -> String {
    host.ask(client, json!({"type": "download"}))["pgn"].as_str().unwrap().replace('\n', " ")
}

#[test]
fn notes_outlast_other_tabs_the_next_move_and_a_new_name() {
    let mut host = Host::new();
    let (player, game) = host.start(json!({"game": "chess", "opponent": "beside"}));
    host.play(player, "e4");
    let [first, second] = [(); 2].map(|()| analyze(&mut host, &game["id"]));
    comment(&mut host, first, "", "One.");
    comment(&mut host, second, "e2e4", "Two.");
    host.play(player, "e5");
    host.ask(player, json!({"type": "play", "action": {"type": "name", "color": "black", "name": "Bo"}}));
    assert_eq!(host.last(first)["record"], host.last(second)["record"]);
    assert_eq!((plies(&host.last(first)), &host.last(second)["line"]), (2, &json!("e2e4")));
    let all = download(&mut host, player);
    assert!(
        all.contains("\"Bo\"") && all.contains("{One.} 1. e4 {Two.} 1... e5") && all.matches("[Event").count() == 1,
        "{all}"
    );
}

#[test]
fn each_fresh_board_becomes_a_game_of_its_own() {
    let mut host = Host::new();
    let boards = [(); 2].map(|()| host.visit(json!({"type": "analyze"})).0);
    assert_eq!(host.hub.library().count(None).unwrap(), 0);
    let sources =
        [0, 1].map(|at| host.edit(boards[at], json!({"type": "move", "text": (["e4", "d4"][at])}))["source"].clone());
    let mut host = host.another(1);
    for (source, line) in sources.iter().zip(["e2e4", "d2d4"]) {
        assert_eq!(host.visit(json!({"type": "analyze", "source": source, "line": line})).1["line"], line);
    }
}

#[test]
fn a_fresh_board_is_found_again_if_the_reply_to_its_first_move_is_lost() {
    let mut host = Host::new();
    let open = |token| json!({"type": "analyze", "line": "", "token": token});
    let (board, _) = host.visit(open("one"));
    let lost = host.edit(board, json!({"type": "move", "text": "e4"}));
    let mut host = host.another(1);
    let (_, again) = host.visit(open("one"));
    assert_eq!((&again["source"], &again["line"]), (&lost["source"], &json!("e2e4")));
    assert_eq!(plies(&host.visit(open("another")).1), 0);
}

#[test]
fn a_played_game_stays_as_played_and_only_its_owner_gets_the_notes() {
    let mut host = Host::new();
    let ([owner, guest, watcher], _) = host.invite("chess", None);
    host.play(owner, "e4");
    let id = host.act(guest, "resign")["id"].clone();
    let board = analyze(&mut host, &id);
    host.edit(board, json!({"type": "move", "text": "d4"}));
    host.edit(board, json!({"type": "make-main-line"}));
    comment(&mut host, board, "d2d4", "Secret.");
    assert!(download(&mut host, owner).contains("1. e4 {[%ending resignation]} (1. d4 {Secret.})"));
    host.ask(guest, json!({"type": "analyze"}));
    comment(&mut host, guest, "e2e4", "Unkept.");
    for client in [guest, watcher] {
        assert!(download(&mut host, client).contains("1. e4"));
        assert!(!json!(host.inboxes[&client]).to_string().contains("Secret"));
    }
    assert!(!download(&mut host, owner).contains("Unkept"));
}

#[test]
fn notes_on_a_given_file_come_back() {
    let open = json!({"type": "analyze", "source": {"id": "given-001", "number": 1}, "line": "e2e4"});
    let mut host = Host::new();
    for expected in ["", "Mine."] {
        give(&mut host, "[White \"Réti\"] 1. e4 e5 1-0");
        let (board, screen) = host.visit(open.clone());
        assert_eq!(screen["view"]["own_comment"], expected);
        comment(&mut host, board, "e2e4", "Mine.");
        host = host.another(1);
    }
    assert_eq!(host.hub.library().count(None).unwrap(), 1);
}

#[test]
fn a_comment_finds_its_move_on_a_new_connection_or_is_refused() {
    let mut host = Host::new();
    let (player, game) = host.start(json!({"game": "chess", "opponent": "beside"}));
    host.play(player, "e4");
    let request = |line| json!({"type": "comment", "source": {"id": game["id"]}, "line": line, "text": "Late."});
    assert_eq!(host.visit(request("d2d4")).1["type"], "refused");
    host.visit(request("e2e4"));
    assert!(download(&mut host, player).contains("1. e4 {Late.}"));
}

#[test]
fn an_edit_that_cannot_be_kept_is_not_shown() {
    let mut host = Host::new();
    let (board, _) = host.visit(json!({"type": "analyze"}));
    host.memory.fail_writes_after(Some(0));
    assert_refused(host.edit(board, json!({"type": "move", "text": "e4"})), "write to the library: there is no room");
    assert_eq!(plies(&host.latest(board, "analysis")), 0);
}

#[test]
fn a_review_is_made_once() {
    let mut host = Host::new();
    let (player, game) =
        host.start(json!({"game": "chess", "opponent": "beside", "fen": "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"}));
    host.play(player, "Ra8");
    let board = analyze(&mut host, &game["id"]);
    host.ask(board, json!({"type": "review"}));
    host.think();
    let reviewed = host.last(board);
    assert!(reviewed["record"]["review"]["summary"].is_string());

    let mut host = host.another(1);
    let board = analyze(&mut host, &game["id"]);
    assert_eq!(host.last(board)["record"], reviewed["record"]);
    host.ask(board, json!({"type": "review"}));
    assert!(host.jobs.is_empty());
}
