//! Games against a repertoire.

use rookroll_coach::repertoire::{By, Check, departure};
use rookroll_core::Color;
use rookroll_session::practice::Repertoire;

fn queens_gambit() -> Repertoire {
    Repertoire::new(
        Some(Color::White),
        &["1. d4 d5 (1... f5) 2. c4 e6 (2... c6 3. Nf3) 3. Nc3 Nf6 4. Bg5 *".parse().unwrap()],
    )
}

#[test]
fn a_departure_is_the_move_that_leaves_for_good() {
    let left = |game: &str, me| {
        departure(&queens_gambit(), &game.parse().unwrap(), me).map(|left| (left.ply, left.by, left.expected.join(" ")))
    };
    assert_eq!(left("1. d4 d5 2. Bf4 *", Color::White), Some((3, By::Me, "c4".to_owned())));
    assert_eq!(left("1. d4 d5 2. c4 dxc4 *", Color::White), Some((4, By::Opponent, "e6 c6".to_owned())));
    assert_eq!(left("1. c4 e6 2. Nc3 d5 3. d4 Nf6 4. Nf3 *", Color::White), Some((7, By::Me, "Bg5".to_owned())));
    assert_eq!(left("1. d4 Nf6 2. c4 e6 3. Nc3 d5 4. Bg5 Be7 5. e3 *", Color::White), None);
    assert_eq!(left("1. d4 d5 *", Color::White), None);
    assert_eq!(left("1. e4 e5 *", Color::Black), None);
}

#[test]
fn in_dice_chess_a_move_that_the_roll_forbade_is_not_expected() {
    let dice = |moves: &str| format!("[Variant \"Dice Chess\"] [DiceRule \"pass\"] {moves} *").parse().unwrap();
    let repertoire = Repertoire::new(Some(Color::White), &[dice("1. e3 {[%roll 1]}")]);
    assert_eq!(departure(&repertoire, &dice("1. Nc3 {[%roll 2]}"), Color::White), None);
    assert_eq!(departure(&repertoire, &dice("1. e4 {[%roll 1]}"), Color::White).unwrap().expected, ["e3"]);
}

#[test]
fn chess_and_dice_chess_do_not_share_a_repertoire() {
    let dice = |moves: &str| format!("[Variant \"Dice Chess\"] [DiceRule \"pass\"] {moves} *").parse().unwrap();
    assert_eq!(departure(&queens_gambit(), &dice("1. g3 {[%roll 1]}"), Color::White), None);
    let both = Repertoire::new(Some(Color::White), &[dice("1. e3"), "1. e4 *".parse().unwrap()]);
    assert_eq!(departure(&both, &"1. e3 *".parse().unwrap(), Color::White).unwrap().expected, ["e4"]);
    assert_eq!(both.lines().count(), 2);
}

#[test]
fn the_most_frequent_exits_come_first_and_transpositions_are_one() {
    let repertoire = queens_gambit();
    let mut check = Check::new(&repertoire);
    let games = ["1. e4", "1. d4 d5 2. c4 e6 3. Nf3", "1. c4 e6 2. d4 d5 3. Nf3", "1. d4 Nf6", "1. d4 f5 2. g3"];
    for (number, game) in (1..).zip(games) {
        check.add(number, &format!("{game} *").parse().unwrap(), Some(Color::White));
    }
    check.add(6, &"1. d4 f5 2. c4 *".parse().unwrap(), None);
    let found = check.finish();
    let words = |exits: &[_]| exits.iter().map(ToString::to_string).collect::<Vec<_>>();
    let mine = [
        "2 games as White: 1. d4 d5 2. c4 e6 3. Nf3, where the repertoire has Nc3.",
        "1 game as White: 1. e4, where the repertoire has d4.",
    ];
    assert_eq!(words(&found.mine), mine);
    assert_eq!(
        found.mine[0].examples.iter().map(|example| (example.game, example.ply)).collect::<Vec<_>>(),
        [(2, 5), (3, 5)]
    );
    let indian = "1 game as White: 1. d4 Nf6, where the repertoire has d5 or f5.";
    assert_eq!(words(&found.opponents), [indian]);
    assert_eq!(words(&found.unanswered), ["2 games as White: 1. d4 f5.", indian]);
}

#[test]
fn with_three_dice_only_the_turn_for_the_same_roll_is_expected() {
    let dice = |moves: &str| format!("[Variant \"Dice Chess\"] [DiceRule \"three\"] {moves} *").parse().unwrap();
    let repertoire = Repertoire::new(Some(Color::White), &[dice("1. e4 {[%roll 1,2,3]} Nf3 Bc4")]);
    let left = |game| departure(&repertoire, &dice(game), Color::White).map(|left| (left.ply, left.by, left.expected));
    assert_eq!(left("1. Nf3 {[%roll 3,2,1]} e4 Bc4"), None);
    assert_eq!(left("1. d4 {[%roll 1,1,1]} c4 g3"), None);
    assert_eq!(left("1. e4 {[%roll 1,2,3]} Nf3 Bb5"), Some((3, By::Me, vec!["Bc4".to_owned()])));
}
