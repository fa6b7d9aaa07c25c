//! The analysis board.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_ai::Limits;
use rookroll_ai::review::Reviewer;
use rookroll_dice::Face;
use rookroll_notation::GameTree;
use rookroll_render::{caption, html};
use rookroll_session::analysis::{Action, Analysis};
use rookroll_session::{Refusal, review};

use crate::random_play::{pick, start};
use crate::through_json;

fn board(pgn: &str, plies: isize) -> Analysis {
    let mut board = Analysis::new(pgn.parse().unwrap());
    board.apply(Action::Step { plies }).unwrap();
    board
}

fn mv(text: &str) -> Action {
    Action::Move { text: text.to_owned() }
}

fn comment(text: &str) -> Action {
    Action::Comment { text: text.to_owned() }
}

fn glyph(sign: &str) -> Action {
    Action::Glyph { sign: sign.to_owned() }
}

/// The moves as PGN after these actions.
fn after(board: &mut Analysis, actions: &[Action]) -> String {
    actions.iter().for_each(|action| drop(board.apply(action.clone()).unwrap()));
    board.record().to_string().split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

#[test]
fn lines_are_added_promoted_deleted_and_restored() {
    let board = &mut board("1. e4 e5 2. Nf3 *", 1);
    assert_eq!(after(board, &[mv("e5")]), "1. e4 e5 2. Nf3 *");
    assert!(!board.is_changed());
    assert_eq!(after(board, &[mv("f4"), mv("exf4")]), "1. e4 e5 2. Nf3 (2. f4 exf4) *");
    assert_eq!(after(board, &[Action::Promote]), "1. e4 e5 2. f4 (2. Nf3) 2... exf4 *");
    assert_eq!(after(board, &[Action::Step { plies: -1 }, Action::Delete]), "1. e4 e5 2. Nf3 *");
    assert_eq!(after(board, &[Action::Undo, Action::Undo]), "1. e4 e5 2. Nf3 (2. f4 exf4) *");
    assert_eq!(after(board, &[Action::Redo]), "1. e4 e5 2. f4 (2. Nf3) 2... exf4 *");
}

#[test]
fn a_finished_game_keeps_its_moves_and_a_result_that_fits() {
    let board = &mut board("[PlyCount \"3\"] 1. f3 e5 2. g4 1-0", 3);
    assert_eq!(after(board, &[mv("Qh4")]), "1. f3 e5 2. g4 (2. g4 Qh4#) 1-0");
    assert_eq!(after(board, &[Action::LeaveVariation, mv("d5")]), "1. f3 e5 2. g4 (2. g4 Qh4# (2... d5)) 1-0");
    assert_eq!(
        after(board, &[Action::LeaveVariation, Action::MakeMainLine]),
        "1. f3 e5 2. g4 (2. g4) 2... Qh4# (2... d5) *"
    );
    assert_eq!(board.record().tags.get("PlyCount"), Some("4"));
}

#[test]
fn a_comment_leaves_commands_alone_and_glyphs_replace_their_kind() {
    let board = &mut board("1. e4 $2 {Old [%clk 0:05:00] words} *", 1);
    assert_eq!(board.own_comment(), "Old words");
    assert_eq!(
        after(board, &[comment("New"), glyph("+-"), glyph("!"), glyph("=")]),
        "1. e4 $1 $10 {New [%clk 0:05:00]} *"
    );
    assert_eq!(after(board, &[comment(""), glyph("!")]), "1. e4 $10 {[%clk 0:05:00]} *");
    assert_eq!(board.apply(comment("[%roll 3]")), Err(Refusal::BadCommand));
}

#[test]
fn a_roll_is_chosen_or_follows_from_the_move() {
    let board = &mut board("[Variant \"Dice Chess\"] [DiceRule \"pawn\"] *", 0);
    let roll = |face| Action::Roll { face: Some(face) };
    assert_eq!(after(board, &[mv("e4"), roll(Face::Queen), mv("e5")]), "1. e4 {[%roll 1]} 1... e5 {[%roll 5]} *");
    board.apply(roll(Face::Knight)).unwrap();
    assert!(board.apply(mv("Qh5")).unwrap_err().to_string().contains("you rolled a knight"));
}

#[test]
fn a_review_marks_mistakes_to_jump_to_and_survives_comments() {
    let board = &mut board("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0", 0);
    let mut reviewer = Reviewer::new();
    reviewer.limits = Some(Limits::depth(4));
    let review = review::review(&reviewer, board.record(), |_, _| {}).unwrap();
    board.add_review(&review).unwrap();
    while board.apply(Action::NextMistake).is_ok() {}
    assert_eq!(
        (caption::marked_move(board.record(), board.at()).as_str(), board.own_comment().as_str()),
        ("Nf6??", "")
    );
    board.apply(comment("Oops.")).unwrap();
    let mut tree = board.record().clone();
    review::remove_notes(&mut tree);
    assert_eq!(tree, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {Oops.} 4. Qxf7# 1-0".parse().unwrap());
    board.apply(Action::Delete).unwrap();
    assert_eq!(board.add_review(&review), Err(Refusal::StaleReview));
}

#[test]
fn random_edits_read_back_and_can_all_be_undone() {
    for seed in 0..50 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut original = GameTree::new(start(rng));
        original.tags.set("Result", pick(rng, &["*", "1-0"]));
        let mut board = Analysis::new(original.clone());
        for _ in 0..80 {
            let before = board.view();
            let text = pick(rng, &["", "!", "+-", "$200", "a } b { c", "; é\n%x", "[%clk 0:01:00]", "[% roll 1", "--"]);
            let others = [
                Action::Go { place: rng.random_range(0..12) },
                Action::Step { plies: pick(rng, &[-1, -2, 1, isize::MIN, isize::MAX]) },
                Action::Roll { face: Face::from_number(rng.random_range(0..7)) },
                mv(text),
                comment(text),
                glyph(text),
                Action::EnterVariation,
                Action::LeaveVariation,
                Action::NextMistake,
                Action::PreviousMistake,
                Action::Promote,
                Action::MakeMainLine,
                Action::Delete,
                Action::Undo,
                Action::Redo,
            ];
            let moves = &before.board.choices;
            let action = if moves.is_empty() && rng.random_ratio(3, 4) {
                Action::Roll { face: Some(pick(rng, &Face::ALL)) }
            } else if !moves.is_empty() && rng.random_ratio(1, 3) {
                mv(&pick(rng, moves).uci.to_string())
            } else {
                pick(rng, &others)
            };
            match board.apply(through_json(&action)) {
                Ok(events) => assert_eq!(through_json(&events), events),
                Err(_) => assert_eq!(board.view(), before, "seed {seed}"),
            }
            let text = board.record().to_string();
            let read = Analysis::new(text.parse().unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}")));
            assert_eq!(html::moves(read.record()), html::moves(board.record()), "seed {seed}:\n{text}");
            assert_eq!(through_json(&board.view()), board.view());
        }
        while board.apply(Action::Undo).is_ok() {}
        assert_eq!((board.record(), board.is_changed()), (&original, false), "seed {seed}");
    }
}

#[test]
fn a_line_is_one_edit_and_a_faulty_one_is_none() {
    let line = |moves: &[&str]| Action::Line {
        place: 1,
        rolls: Vec::new(),
        moves: moves.iter().map(ToString::to_string).collect(),
        plies: 1,
    };
    let mut board = board("1. e4 e5 *", 2);
    assert!(board.apply(line(&["c5", "Ke3"])).is_err());
    assert_eq!(after(&mut board, &[line(&["c7c5", "Nf3"])]), "1. e4 e5 (1... c5 2. Nf3) *");
    assert_eq!(caption::numbered_move(board.record(), board.at()), "1... c5");
    assert_eq!(after(&mut board, &[Action::Undo]), "1. e4 e5 *");
}

#[test]
fn drawing_replaces_only_the_arrows_and_circles() {
    let draw = |shapes: &[&str]| Action::Draw { shapes: shapes.iter().map(ToString::to_string).collect() };
    let mut board = board("1. e4 {Good. [%cal Ra1a2]} *", 1);
    let drawn = after(&mut board, &[draw(&["Ge2e4", "Rd5", "] {x"])]);
    assert_eq!(drawn, "1. e4 {Good. [%csl Rd5] [%cal Ge2e4]} *");
    assert_eq!(after(&mut board, &[draw(&[])]), "1. e4 {Good.} *");
}

#[test]
fn only_tags_that_describe_a_game_are_edited() {
    let tags = |tags: &[(&str, &str)]| Action::Tags {
        tags: tags.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect(),
    };
    let mut board = board(r#"[Annotator "A"] 1. f3 e5 2. g4 Qh4# *"#, 0);
    assert_eq!(board.apply(tags(&[("White", "X"), ("FEN", "8/8")])), Err(Refusal::FixedTag));
    assert_eq!(board.apply(tags(&[("Result", "1-0")])), Err(Refusal::WrongResult));
    assert!(!board.is_changed());
    board.apply(tags(&[("White", "O\"Kelly\n]"), ("Annotator", ""), ("Result", "0-1")])).unwrap();
    let read: GameTree = board.record().to_string().parse().unwrap();
    assert_eq!(["White", "Annotator"].map(|name| read.tags.get(name)), [Some("O\"Kelly ]"), None]);
    assert_eq!(read.result().as_str(), "0-1");
}
