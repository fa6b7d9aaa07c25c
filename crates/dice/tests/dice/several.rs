//! The games with two dice and three.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::perft::perft;
use rookroll_core::{Color, Game, Move, Position, Reason, Setup};
use rookroll_dice::{Dice, DiceChess, DiceError, Face, PlayPly, Roll, Rolling, Rule};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn rolled(fen: &str, roll: &str) -> DiceChess {
    let dice: Dice = roll.parse().unwrap();
    let rule = if dice.len() == 2 { Rule::Two } else { Rule::Three };
    DiceChess::from_fen(fen, rule).unwrap().with_dice(dice).unwrap()
}

fn play(mut position: DiceChess, moves: &str) -> DiceChess {
    moves.split(' ').for_each(|uci| _ = position.play_uci(uci).unwrap());
    position
}

fn refusal(position: DiceChess, uci: &str) -> String {
    position.parse_uci(uci).unwrap_err().to_string()
}

#[test]
fn rolls_are_complete() {
    for (dice, rolls, ways) in [(1, 6, 6), (2, 21, 36), (3, 56, 216)] {
        let all = Dice::rolls(dice);
        assert_eq!(all.iter().collect::<BTreeSet<_>>().len(), rolls);
        assert_eq!(all.iter().map(|roll| roll.ways()).sum::<u32>(), ways);
        assert!(all.iter().all(|roll| roll.len() == dice && roll.to_string().parse() == Ok(*roll)));
    }
    for text in ["3, 1, 2", "123", "pawn knight bishop"] {
        assert_eq!(text.parse::<Dice>().unwrap().to_string(), "1,2,3");
    }
    for text in ["", "0", "1,7", "1,2,3,4", "1;2", "é"] {
        assert!(text.parse::<Dice>().is_err(), "{text}");
    }
}

#[test]
fn perft_from_the_start() {
    assert_eq!([1, 2, 3].map(|depth| perft(&DiceChess::new(Rule::Two), depth)), [226, 51_076, 12_597_416]);
    assert_eq!(perft(&DiceChess::new(Rule::Three), 1), 11_245);
}

#[test]
fn refusals_say_why() {
    let three = rolled(START, "1,2,3");
    assert_eq!(refusal(three, "a2a3"), "that leaves your bishop die unused; 1. e4 would use all three");
    let later = play(three, "g1f3");
    assert_eq!(refusal(later, "h2h3"), "that leaves your bishop die unused; 1. e4 would use both that are left");
    assert_eq!(refusal(later, "b1c3"), "the dice that are left show a pawn and a bishop, so a knight cannot move");
    assert_eq!(
        three.parse_turn("e2e4,g1f3").unwrap_err().to_string(),
        "the turn is not over, with a bishop left to move"
    );
    assert_eq!(three.parse_turn("e2e4,g1f3,f1c4,e7e5"), Err(DiceError::TurnOver));
    assert_eq!(DiceChess::new(Rule::Three).parse_uci("e2e4"), Err(DiceError::RollFirst));
    assert_eq!(later.rolled(&[Face::Pawn; 3]), Err(DiceError::AlreadyRolled));
    assert_eq!(refusal(rolled(START, "2,5"), "e2e4"), "the dice show a knight and a queen, so a pawn cannot move");
    assert_eq!(
        refusal(rolled(START, "5,5"), "0000"),
        "a queen was rolled and allows a move, so the player cannot pass"
    );
    let castle = rolled("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "1,6,6");
    assert_eq!(
        refusal(castle, "e1g1"),
        "the dice show a pawn and two kings, and castling needs both a king and a rook"
    );
}

#[test]
fn one_face_is_no_roll_of_several_dice() {
    for rule in [Rule::Two, Rule::Three] {
        let Roll::Choose(choices) = DiceChess::new(rule).roll(Face::Knight) else { panic!() };
        assert_eq!(choices.play(choices.moves()[0]), Err(DiceError::DiceCount { rule, count: 1 }));
    }
}

#[test]
fn a_turn_that_wastes_a_die_must_go_on_to_capture_the_king() {
    // The pawn's only move is to take the knight. If the rook takes that, just one more die can be spent.
    let bound = play(rolled("k7/8/8/8/nK6/1P6/8/R7 w - - 0 1", "1,4,4"), "a1a4");
    assert_eq!(bound.legal_moves().len(), 1);
    assert_eq!(bound.parse_uci("a4a5"), Err(DiceError::MustCaptureKing));
    assert!(play(bound, "a4a8").is_king_captured());
    assert_eq!(DiceChess::from_setup(&bound.to_setup(), Rule::Three), Ok(bound));
}

#[test]
fn each_double_step_gives_its_own_right() {
    let black = play(rolled("4k3/5p2/8/8/1p6/8/P1P1P3/4K3 w - - 0 1", "1,1,1"), "a2a4 c2c4 e2e4");
    assert_eq!(black.to_string(), "4k3/5p2/8/8/PpP1P3/8/8/4K3 b - a3c3e3 0 1");
    let within = play(black.with_dice("1,1,6".parse().unwrap()).unwrap(), "f7f5");
    assert_eq!(within.to_string(), "4k3/8/8/5p2/PpP1P3/8/8/4K3 b - a3c3e3f6 0 1 pk");
    assert_eq!(play(within, "b4c3 e8e7").to_string(), "8/4k3/8/5p2/P3P3/2p5/8/4K3 w - f6 1 2");
    assert_eq!(play(rolled(START, "1,1,5"), "e2e4 d1e2").passed_squares().len(), 1);
    assert!(play(rolled(START, "1,1,5"), "e2e4 e4e5").passed_squares().is_empty());
    for rule in [Rule::Pass, Rule::Two] {
        assert!(DiceChess::from_fen(&black.to_string(), rule).is_err());
    }
    assert!(format!("{START} PN").parse::<rookroll_core::Chess>().is_err());
}

#[test]
fn games_end_by_their_own_rules() {
    let reason = |fen: &str, rule| DiceChess::from_fen(fen, rule).unwrap().outcome().map(|outcome| outcome.reason);
    assert_eq!(reason("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", Rule::Two), Some(Reason::Checkmate));
    assert_eq!(reason("R5k1/5ppp/8/8/8/8/3b4/4K3 b - - 0 1", Rule::Two), None);
    assert_eq!(reason("7k/5Q2/8/8/8/8/8/4K3 b - - 0 1", Rule::Two), Some(Reason::Stalemate));
    assert_eq!(reason("7k/8/8/8/8/8/8/4K3 b - - 0 1", Rule::Two), Some(Reason::InsufficientMaterial));
    assert_eq!(reason("7k/8/8/8/8/8/8/4KN2 b - - 0 1", Rule::Two), None);
    assert_eq!(reason("7k/8/8/8/8/8/8/4K3 b - - 0 1", Rule::Three), None);
    assert_eq!(reason("7k/8/8/8/8/8/8/4K3 b - - 150 99", Rule::Three), Some(Reason::SeventyFiveMoves));
    assert_eq!(reason("7k/8/8/8/8/8/8/4K3 b - - 150 99 k", Rule::Three), None);
    let won = play(rolled("4k3/3P4/8/8/8/8/8/4K3 w - - 0 1", "1,6,6"), "d7e8");
    assert_eq!(won.outcome().and_then(|outcome| outcome.winner), Some(Color::White));
}

/// The turns that are reached move by move.
fn stepwise(position: &DiceChess, so_far: &[Move], turns: &mut BTreeSet<Vec<Move>>) {
    for mv in position.legal_moves() {
        let next = position.after(mv).unwrap();
        let moves = [so_far, &[mv]].concat();
        if next.is_within_turn() {
            stepwise(&next, &moves, turns);
        } else {
            turns.insert(moves);
        }
    }
}

#[test]
fn random_games_agree_with_their_whole_turns() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for round in 0..15 {
        let rule = [Rule::Three, Rule::Two, Rule::Three, Rule::Reroll, Rule::Three][round % 5];
        let start = if round % 2 == 0 { Setup::START } else { Setup::chess960(rng.random_range(0..960)).unwrap() };
        let mut game = Game::new(DiceChess::from_setup(&start, rule).unwrap());
        while game.outcome().is_none() && game.moves().len() < 200 {
            let before = *game.position();
            let due = if before.awaits_roll() { rule.dice() } else { 0 };
            let rolls: Vec<Face> = (0..due).map(|_| Face::ALL[rng.random_range(0..6)]).collect();
            let Ok(position) = before.rolled(&rolls) else { continue };
            let restored = DiceChess::from_setup(&position.to_setup(), rule).unwrap();
            assert_eq!((restored, restored.key()), (position, position.key()));
            assert!(rolls.is_empty() || position.key() != before.key());

            let mut turns = BTreeSet::new();
            stepwise(&position, &[], &mut turns);
            let listed: Vec<Vec<Move>> = position.turns().iter().map(|turn| turn.to_vec()).collect();
            assert_eq!((listed.len(), listed.into_iter().collect()), (turns.len(), turns), "{position:?}");
            if before.awaits_roll() && rng.random_ratio(1, 20) {
                let each = rule.rolls().iter().filter_map(|&dice| before.with_dice(dice).ok());
                assert_eq!(perft(&before, 1), each.map(|rolled| perft(&rolled, 1)).sum::<u64>(), "{before:?}");
            }
            let moves = position.legal_moves();
            for mv in before.with_rule(Rule::Pass).legal_moves() {
                assert_eq!(before.check_turn(&rolls, mv).is_ok(), moves.contains(&mv), "{position:?} {mv:?}");
            }
            game.play_ply(&rolls, moves[rng.random_range(0..moves.len())]).unwrap();
        }
        #[cfg(feature = "serde")]
        assert_eq!(serde_json::from_str::<Game<DiceChess>>(&serde_json::to_string(&game).unwrap()).unwrap(), game);
    }
}
