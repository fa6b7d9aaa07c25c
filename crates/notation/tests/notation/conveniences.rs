use rookroll_core::{Chess, Game, Move};
use rookroll_notation::{AnyPosition, GameSan, GameTree, NodeId, PositionSan, ToGameError};

#[test]
fn a_line_is_written_with_its_numbers_and_an_illegal_one_is_refused() {
    let mut position = Chess::new();
    let first = position.play_san("e4").unwrap();
    assert!(position.play_san("e4").is_err());
    let reply = position.parse_san("e5").unwrap();
    assert_eq!(position.line_as_san([reply, Move::PASS]).unwrap(), "1... e5 2. --");
    assert!(position.line_as_san([first]).is_err());
}

#[cfg(feature = "dice")]
#[test]
fn a_pass_in_a_line_of_dice_chess_must_be_legal() {
    use rookroll_dice::{DiceChess, Rule};

    assert_eq!(DiceChess::new(Rule::Pass).line_as_san([Move::PASS]).unwrap(), "1. --");
    assert!(DiceChess::new(Rule::Reroll).line_as_san([Move::PASS]).is_err());
}

#[test]
fn any_line_of_a_tree_becomes_a_game() {
    let tree: GameTree = "1. e4 e5 (1... c5 2. Nf3) (1... --) *".parse().unwrap();
    let replies = tree[tree[NodeId::ROOT].next().unwrap()].children();
    let mut expected = Game::new(Chess::new());
    for san in ["e4", "c5", "Nf3"] {
        expected.play_san(san).unwrap();
    }
    assert_eq!(tree.to_game(tree[replies[1]].next().unwrap()), Ok(expected));
    assert_eq!(tree.to_game::<AnyPosition>(replies[2]), Err(ToGameError::NullMove));
}

#[cfg(feature = "dice")]
#[test]
fn a_tree_and_a_game_count_repetitions_alike_around_passes() {
    let moves = "1. -- -- 2. Nf3 -- 3. Ng1 -- 4. e4 -- 5. -- -- *";
    let tree: GameTree = format!("[Variant \"Dice Chess\"]\n[DiceRule \"pass\"]\n\n{moves}").parse().unwrap();
    let counts: Vec<usize> = tree.main_line().map(|id| tree.repetitions(id)).collect();
    assert_eq!(counts, [1, 2, 1, 1, 2, 3, 1, 1, 2, 2]);
    for id in tree.main_line() {
        assert_eq!(tree.to_game::<rookroll_dice::DiceChess>(id).unwrap().repetitions(), tree.repetitions(id));
    }
    assert!(matches!(tree.to_game::<Chess>(tree.end()), Err(ToGameError::OtherGame(_))));
}

#[cfg(all(feature = "serde", feature = "json"))]
#[test]
fn a_report_serializes_with_its_fault() {
    let report = serde_json::to_value(&crate::read("1. e4 e5\n2. Ke3 1-0")[0].report).unwrap();
    assert_eq!(report["plies"], 2);
    assert_eq!(report["error"]["line"], 2);
    assert_eq!(report["error"]["token"], "Ke3");

    let mut reader = rookroll_notation::Reader::new("1. e4 (1. Ke3) *".as_bytes()).unwrap().past_faulty_variations();
    let report = serde_json::to_value(reader.next().unwrap().unwrap().report).unwrap();
    assert_eq!(report["variation_faults"][0]["token"], "Ke3");
}
