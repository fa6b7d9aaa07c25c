//! `play` off a terminal, and saved games.

use std::fs;

use rookroll_notation::{GameResult, GameTree};
use rookroll_render::caption;
use tempfile::TempDir;

use crate::program::{Run, rookroll, rookroll_with};

/// Two people play these lines.
fn people(flags: &[&str], lines: &str) -> Run {
    rookroll_with(&[&["play", "--white", "human", "--black", "human"], flags].concat(), lines)
}

/// The record that is printed after a game that was not saved.
fn record(run: &Run) -> GameTree {
    assert_eq!(run.status, 0, "{run:?}");
    run.stdout[run.stdout.find("[Event").unwrap()..].parse().unwrap()
}

fn moves(tree: &GameTree) -> String {
    let turn = |id| {
        format!(
            "{}{}",
            tree[id].rolls().iter().map(|face| format!("{face}:")).collect::<String>(),
            tree.san(id).unwrap()
        )
    };
    tree.main_line().map(turn).collect::<Vec<_>>().join(" ")
}

fn scratch() -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn").to_str().unwrap().to_owned();
    (folder, file)
}

#[test]
fn a_game_reads_as_a_dialogue() {
    let run = people(&["--dice", "pawn", "--own-dice"], "e4\n7\n5\nNf3\ne4\r\nknight\nmoves\ne5\n g8-f6 \nresign\n");
    let dialogue: Vec<&str> = run.stdout[..run.stdout.find("[Event").unwrap()].lines().skip(2).collect();
    insta::assert_snapshot!(format!("{}\n{}", dialogue.join("\n"), run.stderr));
}

#[test]
fn check_is_announced_and_refusals_say_why() {
    let run = people(&[], "e4\nf6\nQh5\na6\nhello\npass\ng6\n");
    assert!(run.stdout.contains("White plays 2. Qh5+. Check!"));
    assert!(run.stderr.contains("in check") && run.stderr.contains("type help"), "{}", run.stderr);
    assert_eq!(moves(&record(&run)), "e4 f6 Qh5+ g6");
}

#[test]
fn the_roll_settles_what_is_typed() {
    let flags = ["--dice", "pass", "--own-dice", "--fen", "4k3/P7/8/8/8/2p5/1P1B4/4K3 w - -"];
    assert_eq!(moves(&record(&people(&flags, "3\nbxc3\n2\n2\na8\n"))), "3:Bxc3 2:-- 2:a8=N");
}

#[test]
fn draws_are_offered_declined_agreed_and_claimed() {
    let ending = |lines: &str| {
        let tree = record(&people(&[], lines));
        (tree.tags.get("Termination").map(str::to_owned), caption::ending(&tree))
    };
    let normal = |words: &str| (Some("normal".to_owned()), Some(words.to_owned()));
    assert_eq!(ending("e4\ne5\ndraw\naccept\n"), normal("Draw by agreement"));
    assert_eq!(ending("e4\ndraw\naccept\n"), (None, None));
    assert_eq!(ending("e4\ne5\ndraw\nwithdraw\naccept\n"), (None, None));
    assert_eq!(ending("e4\ne5\ndraw\ndecline\naccept\nclaim\n"), (None, None));
    assert_eq!(ending("d4\nd5\ndraw\ne4\ne5\naccept\n"), (None, None));
    let shuffle = "Nf3\nNf6\nNg1\nNg8\nNf3\nNf6\nNg1\n";
    assert_eq!(ending(&format!("{shuffle}draw Ng8\n")), normal("Draw by threefold repetition"));
    assert_eq!(ending(&format!("{shuffle}claim e5\n")), (None, None));
    assert_eq!(ending("e4\nresign white\n"), normal("Black wins by resignation"));
    assert_eq!(ending(&("Nf3\nNf6\nNg1\nNg8\n".repeat(2) + "draw\n")), normal("Draw by threefold repetition"));
    assert_eq!(ending("e4\nresign\n"), normal("White wins by resignation"));
}

#[test]
fn the_ai_gives_hints_and_takes_a_draw_only_when_it_stands_worse() {
    let play = |fen: &str, lines: &str| rookroll_with(&["play", "--fen", fen], lines).success();
    let out = play("6k1/5ppp/8/8/8/8/8/R5K1 w - -", "hint\ndraw\n");
    assert!(out.contains("Hint: Ra8#.") && out.contains("Black accepts the draw."), "{out}");
    assert!(play("r2q2k1/5ppp/8/8/8/8/5PPP/6K1 w - -", "draw\n").contains("Black declines the draw."));
}

#[test]
fn a_seed_repeats_a_game_of_either_kind() {
    for flags in [&["--dice", "pass"][..], &["--dice", "reroll"], &["--dice", "pawn"], &["--chess960"]] {
        let game = |seed| {
            let players = ["play", "--white", "ai:beginner", "--black", "ai:2", "--depth", "1", "--seed", seed];
            record(&rookroll(&[&players, flags].concat()))
        };
        let first = game("7");
        assert_ne!(first.result(), GameResult::Unknown);
        assert_eq!(moves(&first), moves(&game("7")));
        assert_ne!(moves(&first), moves(&game("8")));
    }
}

/// Whatever is rolled, one of each turn's lines fits.
const TURNS: [&str; 4] = ["a3\nNc3\n", "a6\nNc6\n", "h3\nNf3\nRa2\nRb1\n", "h6\nNf6\nRa7\nRb8\n"];

#[test]
fn take_backs_and_resuming_keep_the_dice() {
    for seed in ["1", "2", "3"] {
        let flags = ["--dice", "reroll", "--seed", seed];
        let straight = record(&people(&flags, &TURNS.concat()));
        let undone = record(&people(&flags, &(TURNS.concat() + &"undo\n".repeat(12) + &TURNS.concat())));
        assert!(straight.main_line().count() >= 4);
        assert_eq!(straight, undone);

        let (_folder, file) = scratch();
        people(&[&flags[..], &["--save", &file]].concat(), &TURNS[..2].concat()).success();
        rookroll_with(&["play", "--resume", &file, "--save", &file], TURNS[2..].concat()).success();
        let resumed: GameTree = fs::read_to_string(&file).unwrap().parse().unwrap();
        assert_eq!(
            (moves(&resumed), resumed.tags.get("PendingRoll")),
            (moves(&straight), straight.tags.get("PendingRoll"))
        );
    }
}

#[test]
fn a_take_back_against_the_ai_returns_to_the_persons_move() {
    let run = rookroll_with(&["play", "--depth", "1"], "undo\ne4\nundo\nd4\n");
    assert!(run.stderr.contains("no move to take back") && moves(&record(&run)).starts_with("d4 "));
}

#[test]
fn saving_never_touches_other_games() {
    let (_folder, file) = scratch();
    let before = &b"[White \"J\xf6rg\"]\r\n\r\n1. f3  e5 {odd  spacing} 0-1\r\n\r\n"[..];
    let after = &b"\r\n\r\n[Result \"1-0\"]\r\n1. Ke2 1-0"[..];
    fs::write(&file, [before, b"[White \"Tal\"]\r\n1. e4 {mine} (1. d4) *", after].concat()).unwrap();

    people(&["--resume", &file, "--save", &file], "undo\nc5\nNf3\n").success();
    let saved = fs::read(&file).unwrap();
    let ours =
        saved.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)).map(String::from_utf8_lossy).unwrap();
    assert!(ours.contains("[White \"Tal\"]\r\n") && ours.ends_with("1. e4 {mine} (1. d4) 1... c5 2. Nf3 *"), "{ours}");

    people(&["--save", &file], "c4\n").success();
    assert!(fs::read(&file).unwrap().starts_with(&saved));
    assert_eq!(rookroll(&["check", &file, "--json"]).json().pop().unwrap()["games"], 4);

    let all = fs::read(&file).unwrap();
    assert_eq!(moves(&record(&people(&["--resume", &file], "e5\n"))), "c4 e5");
    assert_eq!(people(&["--resume", &file, "--game", "3"], "").status, 1);
    assert_eq!(fs::read(&file).unwrap(), all);
}

#[test]
fn a_file_in_windows_1252_stays_so() {
    let (_folder, file) = scratch();
    fs::write(&file, b"[White \"J\xf6rg\"]\n\n1. e4 {sch\xf6n} *\n").unwrap();
    people(&["--resume", &file, "--save", &file, "--black-name", "Zoë"], "e5\n").success();
    let saved = fs::read(&file).unwrap();
    assert_eq!(saved.iter().filter(|byte| !byte.is_ascii()).collect::<Vec<_>>(), [&0xf6, &0xeb, &0xf6]);

    let refusal = people(&["--resume", &file, "--save", &file, "--black-name", "Łukasz"], "").refusal();
    assert!(refusal.contains("Windows-1252, which has no Ł"), "{refusal}");
    assert_eq!(fs::read(&file).unwrap(), saved);
}

#[test]
fn typed_moves_take_the_letters_of_a_language() {
    let run = people(&["--letters", "fr", "--fen", "4k3/P7/8/8/8/8/8/R3K3 w - -"], "Rd1\nrd7\na8=C\nRd8\nTa7\n");
    assert_eq!(moves(&record(&run)), "Kd1 Kd7 a8=N Kd8 Ra7");
    let explored = rookroll_with(&["explore", "-", "--letters", "de", "--moves", "1. Sf3", "--json"], "1. Sf3 Sf6 *");
    assert_eq!(explored.json()[0]["moves"][0]["san"], "Nf6");
}

#[test]
fn an_unfinished_save_has_a_seed_only_if_the_player_gave_one() {
    let seed = |flags: &[&str]| {
        let (_folder, file) = scratch();
        people(&[flags, &["--dice", "reroll", "--save", &file]].concat(), TURNS[0]).success();
        rookroll_with(&["play", "--resume", &file, "--save", &file], TURNS[1]).success();
        fs::read_to_string(&file).unwrap().parse::<GameTree>().unwrap().tags.get("Seed").map(str::to_owned)
    };
    assert_eq!((seed(&[]), seed(&["--seed", "5"])), (None, Some("5".to_owned())));
}

#[test]
fn a_finished_game_is_shown_and_not_claimed() {
    let (_folder, file) = scratch();
    fs::write(&file, "1. e4 e5 1-0").unwrap();
    assert!(people(&["--resume", &file, "--save", &file], "Nf3\n").success().ends_with("White wins (1-0).\n"));
    let saved: GameTree = fs::read_to_string(&file).unwrap().parse().unwrap();
    assert_eq!((moves(&saved).as_str(), saved.tags.known("White"), saved.tags.get("Seed")), ("e4 e5", None, None));
}

#[test]
fn two_programs_can_save_to_one_file() {
    let (_folder, file) = scratch();
    let shuffle =
        |first: &str| people(&["--save", &file], &format!("{first}\na6\n{}", "Nf3\nNf6\nNg1\nNg8\n".repeat(3)));
    std::thread::scope(|scope| {
        ["a3", "b3"].map(|first| scope.spawn(move || shuffle(first).success())).map(|game| game.join().unwrap())
    });
    let summary = rookroll(&["check", &file, "--json"]).json().pop().unwrap();
    assert_eq!((summary["games"].as_u64(), summary["plies"].as_u64()), (Some(2), Some(28)));
}

#[test]
fn three_programs_that_play_the_same_game_save_three_copies() {
    let (_folder, file) = scratch();
    let play = || people(&["--seed", "1", "--save", &file], &"Nf3\nNf6\nNg1\nNg8\n".repeat(3)).success();
    std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(play)).map(|game| game.join().unwrap()));
    let summary = rookroll(&["check", &file, "--json"]).json().pop().unwrap();
    assert_eq!((summary["games"].as_u64(), summary["plies"].as_u64()), (Some(3), Some(36)));
}

#[test]
fn a_game_without_moves_does_not_hide_the_real_one() {
    let (_folder, file) = scratch();
    fs::write(&file, "[White \"Only tags\"]\n").unwrap();
    people(&["--save", &file], "e4\n").success();
    people(&["--save", &file], "").success();
    people(&["--save", &file, "--dice", "pass", "--own-dice"], "6\n").success();
    let resumed = record(&people(&["--resume", &file], "e5\n"));
    assert_eq!((moves(&resumed).as_str(), resumed.tags.get("White")), ("e4 e5", Some("Human")));
}

#[test]
fn a_learner_gets_names_rules_a_tutor_and_a_review() {
    let flags = ["--dice", "pass", "--own-dice", "--tutor", "--white-name", "Anna \"A\"", "--fen", DANGER];
    let run = people(&flags, "help\nname black Ben\n1\na6\na6\n5\nQxe8\nreview\n");
    let said = ["2 knight", "your turn ends", "Black's king: 1 in 6 (queen).", "a queen roll takes your king: 1 in 6"];
    for words in said.into_iter().chain(["Black plays 2... a6.", "luck"]) {
        assert!(run.stdout.contains(words), "{words}: {}", run.stdout);
    }
    let tags = record(&run).tags;
    assert_eq!((tags.get("White"), tags.get("Black")), (Some("Anna \"A\""), Some("Ben")));
}

const DANGER: &str = "rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2";

#[test]
fn quitting_offers_to_save() {
    let (_folder, file) = scratch();
    assert!(people(&["--clock", "5+3"], &format!("e4\nquit\nyes\n{file}\n")).success().contains("Saved in"));
    let saved = fs::read_to_string(&file).unwrap();
    assert!(saved.contains("[TimeControl \"300+3\"]") && saved.contains("1. e4 {[%clk 0:05:03]}"), "{saved}");
    assert!(!people(&[], "e4\nquit\nno\n").success().contains("[Event"));
}

#[test]
fn what_cannot_be_played_or_saved_is_refused() {
    let (_folder, file) = scratch();
    let refusal = |flags: &[&str]| rookroll(&[&["play"], flags].concat()).refusal();
    assert!(refusal(&["--own-dice"]).contains("--dice"));
    assert!(refusal(&["--black", "ai:9"]).contains("beginner"));
    assert!(refusal(&["--clock", "1e99"]).contains("5+3"));
    assert!(refusal(&["--chess960", "960"]).contains("960"));
    assert!(refusal(&["--save", "missing/folder.pgn"]).contains("cannot write"));
    assert!(refusal(&["--resume", &file]).contains("cannot read"));
    let archive = zstd::encode_all(&b"1. e4 *"[..], 1).unwrap();
    fs::write(&file, &archive).unwrap();
    assert!(refusal(&["--resume", &file, "--save", &file]).contains("not plain PGN"));
    assert_eq!(fs::read(&file).unwrap(), archive);
    fs::write(&file, "[PlayVersion \"2\"] 1. e4 *").unwrap();
    assert!(refusal(&["--resume", &file]).contains("PlayVersion"));
}

#[test]
fn an_outside_engine_plays_but_no_file_starts_one() {
    let (_folder, file) = scratch();
    let engine = format!("uci:'{}' uci", crate::program::PROGRAM);
    let out = rookroll_with(&["play", "--black", &engine, "--depth", "1", "--save", &file], "e4\n").success();
    assert!(out.contains("Black plays 1..."), "{out}");
    assert!(rookroll(&["play", "--resume", &file]).refusal().contains("--black"));
    rookroll(&["play", "--resume", &file, "--black", "ai:1200"]).success();
    assert!(rookroll(&["play", "--dice", "pass", "--black", "ai:1200"]).refusal().contains("chess only"));
}

#[test]
fn a_game_with_three_dice_is_saved_and_resumed_in_the_middle_of_a_turn() {
    let (_folder, file) = scratch();
    let run = people(&["--dice", "three", "--own-dice", "--save", &file], "1 2\nbishop\na4\ne4\nNc3\nundo\n");
    assert!(run.stdout.ends_with("White to move (a knight and a bishop left):\n"), "{}", run.stdout);
    assert!(run.stderr.contains("bishop die unused"), "{}", run.stderr);
    let run = rookroll_with(&["play", "--resume", &file], "Nf3 Bc4\n455\n");
    assert_eq!(moves(&record(&run)), "1:2:3:e4 Nf3 Bc4 4:5:5:--");
}
