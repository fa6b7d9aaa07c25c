//! Analysis and practice where a turn has several moves.

use rookroll_core::Color;
use rookroll_dice::{DiceError, Face};
use rookroll_session::Refusal;
use rookroll_session::analysis::{Action, Analysis};
use rookroll_session::practice::{Exercise, Repertoire};

use crate::practice::dialogue;
use crate::several_dice::{THREE, TWO};
use crate::through_json;

fn exercises(pgn: &str) -> Vec<Exercise> {
    Exercise::all_in(&format!("{THREE} {pgn} *").parse().unwrap(), None).iter().map(through_json).collect()
}

fn moves_of(board: &Analysis) -> String {
    board.record().to_string().split("\n\n").last().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_board_follows_the_record_without_a_roll_and_needs_one_for_a_new_turn() {
    let mut board = Analysis::new(format!("{THREE} 1. e4 {{[%roll 1,2,3]}} Nf3 Bc4 *").parse().unwrap());
    let mv = |text: &str| Action::Move { text: text.to_owned() };
    let roll = |face| Action::Roll { face: Some(face) };
    assert_eq!(board.view().board.choices.len(), 1);
    assert_eq!(board.apply(mv("d4")), Err(Refusal::Roll(DiceError::RollFirst)));
    assert_eq!(board.apply(mv("e4")), Ok(Vec::new()));
    assert_eq!(board.apply(roll(Face::King)), Err(Refusal::Roll(DiceError::AlreadyRolled)));
    board.apply(mv("Bb5 Nc3")).unwrap();
    board.apply(Action::Go { place: 0 }).unwrap();
    for action in [roll(Face::Pawn), roll(Face::Pawn), roll(Face::Queen), mv("e4 Qh5 d3")] {
        board.apply(action).unwrap();
    }
    let read = Analysis::new(board.record().to_string().parse().unwrap());
    assert_eq!(read.record().walk().count(), board.record().walk().count());
    let text = moves_of(&board);
    assert!(text.contains("(1. e4 {[%roll 1,1,5]} Qh5 d3)") && text.contains("Bb5 Nc3)"), "{text}");

    let mut board = Analysis::new(format!("{TWO} *").parse().unwrap());
    for action in [mv("e4"), roll(Face::Knight), roll(Face::Rook), mv("Nf6")] {
        board.apply(action).unwrap();
    }
    assert_eq!(moves_of(&board), "1. e4 Nf6 {[%roll 2,4]} *");
}

#[test]
fn a_mistake_is_a_whole_turn_to_find() {
    let game = "[PlayVersion \"1\"] [FEN \"4k3/8/8/8/8/8/r6r/1R2K3 w - - 0 1\"] 1. Rc1?? {[%roll 4,4,6]} Rd1? Kf2";
    let mistakes = exercises(&format!("[WhitePlayer \"human\"] {game}"));
    assert_eq!(mistakes.len(), 1);
    let said = dialogue(mistakes, "Kf2 Rc1 Rd1 Rb2 undo Rb8 Rxe8");
    for words in [
        "White played Rc1 Rd1 Kf2 here. Find a better turn.",
        "Kf2 Rc1 Rd1 is not it. That comes to the turn of the game.",
        "Rb2 is played, and the turn goes on. That is taken back.",
        "Rb8 Rxe8# is right",
    ] {
        assert!(said.contains(words), "{words} in {said}");
    }
}

#[test]
fn a_puzzle_takes_its_moves_in_any_order_and_plays_the_whole_reply() {
    let puzzle = "[FEN \"7k/7p/8/8/8/8/P7/RN2K3 w - - 0 1\"]
        1. a4 {[%roll 1,2,4]} Nc3 Rb1 1... h6 {[%roll 1,1,1]} h5 h4 2. Rb8 {[%roll 4,4,5]} Rxh8";
    let said = dialogue(exercises(puzzle), "Nc3 Rb1 a4 Rb2 hint Rb8 Rxh8");
    assert!(said.contains("Nc3 Rb1 a4 is right.") && said.contains("Black replies h6 h5 h4."), "{said}");
    assert!(said.contains("That is taken back. Hint: play Rb8."), "{said}");
    assert_eq!(exercises(puzzle)[0].solution(), "1. a4 Nc3 Rb1 1... h6 h5 h4 2. Rb8 Rxh8#");
}

#[test]
fn a_repertoire_has_a_turn_for_each_roll() {
    let lines = "1. e4 {[%roll 1,2,3]} (1. e4 {[%roll 1,1,1]} d4 c4) (1. d4 {[%roll 1,2,3]} Nc3 Bf4)
        Nf3 (Nh3 Ba6? {It hangs.}) Bc4 *";
    let repertoire = Repertoire::new(Some(Color::White), &[format!("{THREE} {lines}").parse().unwrap()]);
    assert_eq!((repertoire.lines().count(), repertoire.position_count()), (3, 2));
    let first = || repertoire.positions().take(1).collect();
    assert!(dialogue(first(), "Nc3 d4 Bf4").contains("Nc3 d4 Bf4 is right, and as good as e4 Nf3 Bc4."));
    assert!(dialogue(first(), "e4 Nh3 Ba6").contains("is not it. It hangs."));
    assert!(dialogue(first(), "e4 Nc3 Bc4").contains("It is not in your repertoire."));
    let said = dialogue(repertoire.lines().collect(), "d4 Bf4 Nc3");
    assert!(said.ends_with("d4 Bf4 Nc3 is right. Solved!"), "{said}");
}
