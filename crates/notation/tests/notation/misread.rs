//! Files that are easy to read wrongly.

use rookroll_notation::{Evaluation, Fault, GameResult, GameTree, Variant, Warning};

use crate::{read, summary};

#[track_caller]
fn game(text: &str) -> GameTree {
    let tree: GameTree = text.parse().unwrap();
    assert_eq!(tree.to_string().parse::<GameTree>().unwrap().to_string(), tree.to_string());
    tree
}

#[test]
fn movetext_keeps_its_meaning() {
    for (text, expected) in [
        ("1. e4 (1... e5 2. Nf3) *", "1. e4 (1. e4 e5 2. Nf3) *"),
        ("1. e4 e5 ({then} 2. d4) *", "1. e4 e5 (1... e5 {then} 2. d4) *"),
        ("1. d4 ( 1. ... d5 ) 1... Nf6 *", "1. d4 (1. d4 d5) 1... Nf6 *"),
        ("1. e4 (1... d4) *", "1. e4 (1. d4) *"),
        (
            "1. e4 (1. d4) {or} (1. c4) {but [%clk 0:01:00]} e5 *",
            "1. e4 {[%clk 0:01:00]} (1. d4) {or} (1. c4) {but} 1... e5 *",
        ),
        ("1. e4 (1. d4 d5 (1... f5) {in}) {out} *", "1. e4 (1. d4 d5 (1... f5) {in}) {out} *"),
        ("1. e4 e51/2-1/2", "1. e4 e5 1/2-1/2"),
        ("1. f3 e5 2. g4 Qh4#0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. 0-01-0", "1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. O-O 1-0"),
        ("1. e4 0-½", "1. e4 {0-½} *"),
        ("1. e4 {a {b {c}} d} e5 {e} *", "1. e4 ; a {b {c}} d 1... e5 {e} *"),
        ("1. e4 {a {b ; c} d; e} e5 *", "1. e4 ; a {b ; c} d; e 1... e5 *"),
        ("1. e4 inf e5 (RR c5) *", "1. e4 $13 e5 (1... c5 $145) *"),
        ("[Result \"1-0\"] 1. e4 +/-", "1. e4 $16 1-0"),
        ("[Result \"+/-\"] 1. e4 +/- e5 +/-", "1. e4 $16 e5 1-0"),
        ("[Result \"-:+\"] -:+", "0-1"),
    ] {
        assert_eq!(summary(text), [expected], "{text}");
    }
}

#[test]
fn the_words_after_a_variation_survive_its_promotion() {
    let mut tree = game("1. e4 (1. d4) {after} *");
    let d4 = tree[rookroll_notation::NodeId::ROOT].children()[1];
    tree.promote(d4).unwrap();
    assert!(tree.to_string().ends_with("1. d4 {after} (1. e4) *\n"));
}

#[test]
fn an_arbiters_score_stays_in_its_tag() {
    for score in ["1/2-0", "0-1/2", "½-0", "0-0", "-/-"] {
        let tree = game(&format!("[Result \"{score}\"] 1. e4 {score}"));
        assert_eq!((tree.result(), tree.main_line().count()), (GameResult::Unknown, 1), "{score}");
        assert!(tree.to_string().contains(&format!("[Result \"{score}\"]")), "{score}");
    }
}

#[test]
fn castling_letters_left_behind_make_no_chess960() {
    let variant = |white: &str, rights: &str| {
        game(&format!("[FEN \"r3k2r/p7/8/8/8/8/P7/{white} w {rights} - 0 9\"] *")).start().variant()
    };
    for rights in ["HQkq", "HAha", "Akq", "KQkq"] {
        assert_eq!(variant("R4RK1", rights), Variant::Chess, "{rights}");
    }
    assert_eq!(variant("1R4KR", "HB"), Variant::Chess960);
}

#[test]
fn a_tag_may_span_lines() {
    for tag in [
        "[Event\n\"A long name\"]",
        "[\r\nEvent \"A long name\"\r\n]",
        "[Event \"A\nlong\r\nname\"]",
        "[Event A\nlong name\"]",
    ] {
        let tree = game(&format!("{tag}\n[Site \"B\"]\n1. e4 *"));
        assert_eq!((tree.tags.get("Event"), tree.tags.get("Site")), (Some("A long name"), Some("B")), "{tag}");
    }
}

#[test]
fn a_repeated_tag_does_not_part_a_game_from_its_players() {
    for between in ["\n", "\r\n", " ", "\n{note}\n"] {
        let tags = ["[White \"W\"]", "[ECO \"B00\"]", "[ECO \"C20\"]", "[Black \"B\"]"].join(between);
        let games = read(format!("{tags}\n\n1. e4 e5 *{}", "\n".repeat(80)));
        let [game] = &games[..] else { panic!("{tags}: {games:?}") };
        let kept: Vec<_> = game.tree.tags.iter().collect();
        assert_eq!(kept, [("White", "W"), ("ECO", "B00"), ("Black", "B")], "{tags}");
        let warnings: Vec<_> = game.report.warnings.iter().map(|found| (&found.token[..], found.kind)).collect();
        assert_eq!(warnings, [("[ECO \"C20\"]", Warning::RepeatedTag)], "{tags}");
        assert_eq!(game.report.plies, 2, "{tags}");
    }
    for second in ["\n[White \"X\"]", "\n\n[Black \"X\"]"] {
        assert_eq!(summary(format!("[White \"W\"]\n[Black \"B\"]{second}\n1. e4 *")), ["*", "1. e4 *"], "{second}");
    }
}

#[test]
fn chessbase_counts_a_mate_down_from_32767() {
    let advantage = |value: &str| {
        let tree = game(&format!("1. e4 {{[%eval {value}]}} *"));
        tree[tree.end()].notes.eval().unwrap().advantage
    };
    assert_eq!(
        ["-32766,20", "32760,0", "2950,20"].map(advantage),
        [Evaluation::Mate(-1), Evaluation::Mate(7), Evaluation::Centipawns(2950)]
    );
}

#[test]
fn descriptive_notation_is_refused_by_name() {
    for mv in ["P-K4", "Kt-KB3", "QNxP", "P–Q4"] {
        assert_eq!(read(format!("1. {mv} *")).remove(0).into_tree().unwrap_err().kind, Fault::Descriptive, "{mv}");
    }
}

#[test]
fn written_tags_suit_other_programs() {
    let text = game("[Event \"a\tb\"]\n[Variant \"FRC\"]\n[FEN \"4k3/8/8/8/8/8/8/RK6 w A -\"] *").to_string();
    for tag in ["[Event \"a b\"]", "[Variant \"Chess960\"]", "[FEN \"4k3/8/8/8/8/8/8/RK6 w Q - 0 1\"]"] {
        assert!(text.contains(tag), "{text}");
    }
    assert!(game("[Variant \"Regular\"] *").to_string().contains("[Variant \"Standard\"]"));
}
