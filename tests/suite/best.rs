//! `best` after moves and with rollouts, a bare `--dice`, and `rules`.

use serde_json::Value;

use crate::program::rookroll;

fn best(args: &[&str]) -> Value {
    rookroll(&[&["best", "--json", "--depth", "2"], args].concat()).json().remove(0)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn moves_lead_to_the_position_however_they_are_typed() {
    for moves in ["f3 e5 g4", "1.f3 e5 2. g4??", "f2f3,e7e5,g2g4", "1. f3 1... e5 2. g4"] {
        assert_eq!(best(&["--moves", moves])["san"], "Qh4#", "{moves}");
    }
    for moves in ["-- f5 e4 -- Qh5 a6", "pass f5 e4 0000 Qh5 a6"] {
        assert_eq!(best(&["--dice", "pass", "--moves", moves, "--roll", "5"])["san"], "Qxe8#", "{moves}");
    }
    assert_eq!(best(&["--moves", "f3 e5 g4 Qh4#"])["ending"], "checkmate");
    assert!(rookroll(&["best", "--moves", "e4 e5 Ke3"]).refusal().contains("2. Ke3"));
    assert!(rookroll(&["best", "--moves", "e4 --"]).refusal().contains("1... --"));
}

#[test]
fn each_face_gets_its_lines() {
    let table = best(&["--dice", "pass", "--lines", "3"]);
    let faces = table["faces"].as_array().unwrap();
    let counts: Vec<usize> = faces.iter().map(|face| face["lines"].as_array().unwrap().len()).collect();
    assert_eq!(counts, [3, 3, 1, 1, 1, 1]);
    assert!(faces.iter().all(|face| face["uci"] == face["lines"][0]["uci"]));
    assert_eq!(table["score"], best(&["--dice", "pass"])["score"]);
}

#[test]
fn a_rollout_ranks_its_moves_with_margins_on_any_number_of_threads() {
    let run = |seed, threads| {
        best(&["--dice", "--roll", "1", "--only", "e4 h4", "--rollout", "150", "--seed", seed, "--threads", threads])
    };
    let answer = run("7", "1");
    assert_eq!(answer, run("7", "3"));
    assert_ne!(answer, run("8", "1"));
    let [first, second] = &answer["lines"].as_array().unwrap()[..] else { panic!("{answer}") };
    assert_eq!((&answer["san"], &second["san"], &answer["games"]), (&"h4".into(), &"e4".into(), &150.into()));
    assert!((number(&first["score"]) - number(&second["score"]) - number(&second["behind"])).abs() < 1e-4);
    // With the luck left in, the margin would be 0.08.
    assert!((0.001..0.03).contains(&number(&first["margin"])), "{answer}");

    assert!(best(&["--dice", "--rollout", "4"])["faces"][1]["lines"][2]["margin"].is_number());
    assert!(rookroll(&["best", "--dice", "--roll", "2", "--only", "e4"]).refusal().contains("knight roll"));
    assert!(rookroll(&["best", "--rollout"]).refusal().contains("--dice"));
}

#[test]
fn a_bare_dice_means_reroll_and_takes_nothing_after_it() {
    for (bare, spelled) in [
        ("perft --dice 3", "perft --dice reroll 3"),
        ("perft 3 --dice", "perft 3 --dice=reroll"),
        ("moves --dice --roll 3", "moves --dice REROLL --roll 3"),
        ("replay --dice samples/dice-game.pgn", "replay --dice reroll samples/dice-game.pgn"),
        ("check --json --dice -", "check --json --dice reroll -"),
    ] {
        let output = |line: &str| rookroll(&line.split(' ').collect::<Vec<_>>()).success();
        assert_eq!(output(bare), output(spelled), "{bare}");
    }
    assert_eq!(rookroll(&["moves", "--dice", "pass", "--roll", "3"]).success(), "--\n");
    rookroll(&["match", "--dice", "ai", "ai:1", "--games", "2", "--depth", "1"]).success();
    assert!(rookroll(&["perft", "--dice", "rerol", "1"]).refusal().contains("possible values"));
}

#[test]
fn the_rules_say_which_face_moves_what() {
    let all = rookroll(&["rules"]).success();
    assert!(["4 rook", "The pass rule", "The reroll rule", "The pawn rule"].iter().all(|words| all.contains(words)));
    let one = rookroll(&["rules", "--dice"]).success();
    assert!(one.contains("The reroll rule") && !one.contains("The pass rule"), "{one}");
}
