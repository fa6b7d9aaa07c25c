//! Building and editing a tree, and the typed commands.

use std::time::Duration;

use rookroll_core::{Chess, Game, Move, Square};
use rookroll_notation::{Arrow, Brush, Eval, Evaluation, GameTree, Highlight, NodeId, Notes, Step};

use crate::movetext;

fn find(game: &GameTree, san: &str) -> NodeId {
    let is_it = |step| if let Step::Move(id) = step { (game.san(id)? == san).then_some(id) } else { None };
    game.walk().find_map(is_it).unwrap()
}

#[test]
fn lines_are_promoted_and_deleted() {
    let mut game: GameTree = "1. e4 (1. d4 d5 (1... Nf6 2. c4)) (1. g3) e5 *".parse().unwrap();
    let c4 = find(&game, "c4");
    game.promote(c4).unwrap();
    assert_eq!(movetext(&game), "1. e4 (1. d4 Nf6 (1... d5) 2. c4) (1. g3) 1... e5 *");
    game.promote_to_main_line(find(&game, "d5")).unwrap();
    assert_eq!(movetext(&game), "1. d4 (1. e4 e5) (1. g3) 1... d5 (1... Nf6 2. c4) *");
    assert!(!game.is_main_line(c4));
    game.delete(find(&game, "d5")).unwrap();
    assert_eq!((game.end(), game.at_ply(3), game[c4].ply()), (c4, Some(c4), 3));
    game.delete(NodeId::ROOT).unwrap();
    assert_eq!(movetext(&game), "*");
}

#[test]
fn only_legal_moves_are_added() {
    let mut game = GameTree::default();
    assert!(game.add(NodeId::ROOT, Move::PASS).is_err());
    assert!(game.add_san(NodeId::ROOT, "e5").is_err());
    let e4 = game.add_san(NodeId::ROOT, "e4").unwrap();
    let null = game.add(NodeId::ROOT, Move::PASS).unwrap();
    game.add_san(null, "e5").unwrap();
    assert_eq!(game.find(NodeId::ROOT, game[e4].mv().unwrap()), Some(e4));
    assert!(game.promote(null).is_err() && game.promote_to_main_line(null).is_err() && game.delete(e4).is_err());
    assert_eq!(movetext(&game), "1. e4 (1. -- e5) *");
}

#[test]
fn a_played_game_becomes_a_tree() {
    let mut game = Game::new(Chess::new());
    for uci in ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(4) {
        game.play_uci(uci).unwrap();
    }
    let tree = GameTree::from(&game);
    assert_eq!(tree.main_moves().collect::<Vec<_>>(), game.moves());
    assert_eq!((tree.outcome(tree.end()), tree.result().as_str()), (game.outcome(), "1/2-1/2"));
}

#[cfg(feature = "dice")]
#[test]
fn turns_keep_their_rolls() {
    use rookroll_core::Position;
    use rookroll_dice::{DiceChess, Face, Rule};

    let mut game = GameTree::new(DiceChess::new(Rule::Reroll));
    let mv = game.start().parse_uci("g1f3").unwrap();
    assert!(game.add_turn(NodeId::ROOT, &[Face::Pawn], mv).is_err());
    let id = game.add_turn(NodeId::ROOT, &[Face::Queen, Face::Knight], mv).unwrap();
    game[id].notes.add_comment("Lucky.");
    assert!(game.to_string().ends_with("[DiceRule \"reroll\"]\n\n1. Nf3 {[%roll 5,2] Lucky.} *\n"));
    assert_eq!(game.to_string().parse::<GameTree>().unwrap()[id].rolls(), [Face::Queen, Face::Knight]);
}

fn notes(comment: &str) -> Notes {
    let mut notes = Notes::default();
    notes.add_comment(comment);
    notes
}

#[test]
fn commands_are_typed() {
    let mut all = notes("a [%clk 1:02:03.4][%emt\n0:07] b [%cal Ge2e4, Xa1a2,Rg1f3] [%csl Yd5] [%eval #-3] [%own x]");
    assert_eq!((all.clock(), all.elapsed()), (Some(Duration::from_millis(3_723_400)), Some(Duration::from_secs(7))));
    assert_eq!(all.arrows()[1..], [Arrow { brush: Brush::Red, from: Square::G1, to: Square::F3 }]);
    assert_eq!(all.highlights(), [Highlight { brush: Brush::Yellow, square: Square::D5 }]);
    assert_eq!((all.text(), all.eval()), ("a b".to_owned(), Some(Evaluation::Mate(-3).into())));

    all.set_arrows(&[]);
    all.set_clock(Some(Duration::from_secs(600)));
    all.set_eval(Some(Eval { advantage: Evaluation::Centipawns(-5), depth: Some(9) }));
    assert_eq!(all.comment, "a [%emt\n0:07] b [%csl Yd5] [%own x] [%clk 0:10:00] [%eval -0.05,9]");

    for (value, centipawns) in [("0.17", Some(17)), ("+2", Some(200)), ("-56,19", Some(-56)), ("NaN", None), ("", None)]
    {
        let eval = notes(&format!("[%eval {value}]")).eval();
        assert_eq!(eval.map(|eval| eval.advantage), centipawns.map(Evaluation::Centipawns), "{value}");
    }
    assert_eq!(notes("[%clk soon] [%clk").clock(), None);
}

#[test]
fn small_values_parse_as_they_display() {
    use rookroll_notation::{Glyph, Variant};

    assert_eq!(["$5", "!?", "$256"].map(|text| text.parse().ok()), [Some(Glyph(5)), Some(Glyph(5)), None]);
    assert_eq!(Variant::Dice.to_string().parse(), Ok(Variant::Dice));
    assert_eq!("#-3,20".parse::<Eval>().unwrap().to_string(), "#-3,20");
    assert_eq!("e2e4".parse::<Arrow>().unwrap_err().to_string(), "expected an arrow, such as Ge2e4");
}

#[cfg(all(feature = "serde", feature = "dice"))]
#[test]
fn a_position_of_either_game_is_stored() {
    use rookroll_dice::{DiceChess, Rule};
    use rookroll_notation::AnyPosition;

    for position in [AnyPosition::default(), DiceChess::new(Rule::Pawn).into()] {
        assert_eq!(serde_json::from_str::<AnyPosition>(&serde_json::to_string(&position).unwrap()).unwrap(), position);
    }
}
