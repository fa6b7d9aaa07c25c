//! What is written stays what it was, for this reader and for others.

use rookroll_core::Chess;
use rookroll_notation::{GameTree, NodeId};

use crate::read;

#[test]
fn tags_come_in_the_standard_order_and_describe_the_start() {
    let mut game = GameTree::new(Chess::chess960(0).unwrap());
    game.tags.extend([("Annotator", "A \"B\" \\"), ("white", "W\n[Black \"x\"]"), ("bad name]", ""), ("Result", "½")]);
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "W [Black \"x\"]"]
[Black "?"]
[Result "1/2-1/2"]
[Annotator "A \"B\" \\"]
[bad_name_ ""]
[Variant "Chess960"]
[SetUp "1"]
[FEN "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"]

1/2-1/2
"#;
    assert_eq!(game.to_string(), expected);
    assert_eq!(expected.parse::<GameTree>().unwrap().start(), game.start());
}

#[test]
fn any_comment_stays_a_comment_wherever_the_line_wraps() {
    for comment in ["a } 1-0 b", "{ [Event \"x\"] {", "% x %y", "[%clk 0:01:00] [%cal Ga1a2]", "; ( $1", "a\u{2028}} b"]
    {
        for indent in 0..80 {
            let mut game: GameTree = "1. e4 (1. d4 d5) e5 *".parse().unwrap();
            let ids: Vec<NodeId> = game[NodeId::ROOT].children().to_vec();
            let text = format!("x{} {comment}", "x".repeat(indent));
            game[NodeId::ROOT].notes.add_comment(&text);
            game[ids[1]].notes.before.clone_from(&text);
            ids.iter().for_each(|&id| game[id].notes.add_comment(&text));
            let written = game.to_string();
            let copy = read(&written).remove(0).into_tree().unwrap();
            assert!(copy[ids[1]].notes.before.split_whitespace().eq(text.split_whitespace()), "{written}");
            assert_eq!(copy.to_string(), written);
            assert!(written.lines().all(|line| !line.starts_with('%') && !line.ends_with("[%clk")), "{written}");
        }
    }
}

#[test]
fn a_brace_in_one_comment_does_not_close_that_of_another() {
    for indent in 0..80 {
        let mut game: GameTree = "1. e4 e5 2. Nf3 (2. f4) *".parse().unwrap();
        let ids: Vec<NodeId> = game.main_line().collect();
        let f4 = game[ids[1]].children()[1];
        game[ids[0]].notes.add_comment(&format!("x{}:-{{", "x".repeat(indent)));
        game[ids[2]].notes.add_comment("glad :-}");
        game[f4].notes.before = "bold :-}".to_owned();
        let written = game.to_string();
        let copy = read(&written).remove(0).into_tree().unwrap();
        assert_eq!(copy.main_line().count(), 3, "{written}");
        assert_eq!(copy.to_string(), written);
    }
}

#[test]
fn lines_stay_under_eighty_characters() {
    let text = format!(
        "e4 {{{}}} {}{} *",
        "some words ".repeat(30),
        "(Nf3 Nc6 (Nf6 Ne5 (Ng1 Nd5 (Ng8 Nc3 ".repeat(30),
        ")".repeat(120)
    );
    let written = text.parse::<GameTree>().unwrap().to_string();
    assert!(written.lines().all(|line| line.len() < 80 && line.trim() == line), "{written}");
}

/// `read` holds the stream against the tree.
#[test]
fn a_stream_is_written_as_its_tree_wherever_notes_and_variations_stand() {
    let extras = ["", "$1", "{a}", "{[%clk 0:00:01]}", "({b})", "(1. c4)", "({c} $2 1. c4 {d})", "; }\n"];
    let mut games = String::new();
    for place in 0..5 {
        for (first, second) in extras.iter().flat_map(|first| extras.map(|second| (first, second))) {
            let mut tokens = vec!["1. e4", "(1. d4", "d5)", "e5"];
            tokens.splice(place..place, [first, second]);
            games += &format!("[Event \"{place}\"]\n{} *\n\n", tokens.join(" "));
        }
    }
    let records = read(games);
    assert!(records.iter().filter(|record| record.report.error.is_none()).count() > 200);
}
