//! Records with two dice and three.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::{Game, Position};
use rookroll_dice::{DiceChess, Face, Rolling, Rule};
use rookroll_notation::{GameResult, GameTree, NodeId, Reader, Warning};

use crate::{movetext, read, summary};

/// The one game's movetext as it is written again, or its fault.
#[track_caller]
fn under(rule: &str, rest: &str) -> String {
    summary(format!("[DiceRule \"{rule}\"]\n{rest}")).concat()
}

#[test]
fn a_turn_has_one_number_and_one_roll() {
    let clean = "1. e4 {[%roll 1,2,3]} Nf3 Bc4 1... -- {[%roll 4,5,5]} 2. Ne5 {[%roll 2,2,3]} Nxf7 Bb5 *";
    assert_eq!(under("three", clean), clean);
    let typed = "e2e4 {[%roll 1 2 3]} nf3 Bc4 pass {[%roll 4, 5, 5]} Ne5 {[%ROLL 2,2,3]} Nf7 Bb5";
    assert_eq!(under("three", typed), clean);
    let noted = "1. e4 $1 {Good.} {[%roll 3,2,1]} Nf3 {Then:} Bc4 *";
    assert_eq!(under("three", noted), "1. e4 $1 {[%roll 3,2,1] Good.} Nf3 {Then:} Bc4 *");
    let untagged = Reader::new(clean.as_bytes()).unwrap().dice(Rule::Three).next().unwrap().unwrap();
    assert_eq!(movetext(&untagged.tree), clean);
}

#[test]
fn variations_start_anywhere_in_a_turn() {
    let within = "1. e4 {[%roll 1,2,3]} Nf3 (1. Bc4 Nc3 (1. Ne2) 1... h5 {[%roll 1,4,4]}) Bb5 *";
    assert_eq!(under("three", within), within);
    let same_roll = under("three", "1. e4 {[%roll 1,1,2]} (1. d4 Nf3 c4) d4 Nf3 *");
    assert_eq!(same_roll, "1. e4 {[%roll 1,1,2]} (1. d4 {[%roll 1,1,2]} Nf3 c4) d4 Nf3 *");
    let continued = under("three", "1. Nf3 {[%roll 2,5,5]} (1... e5 {[%roll 1,5,6]}) 1... d5 {[%roll 1,5,6]} *");
    assert!(continued.contains("(1. Nf3 {[%roll 2,5,5]} 1... e5 {[%roll 1,5,6]})"), "{continued}");
}

#[test]
fn faults_name_their_cause() {
    let faults = [
        ("three", "1. a3 {[%roll 1,2,3]} Nf3", "a3: that leaves your bishop die unused; 1. e4 would use all three"),
        ("three", "1. e4 Nf3 Bc4 {[%roll 1,2,3]}", "e4: White's turn starts here, and with three dice its first"),
        ("three", "1. e4 {[%roll 1,2,3]} Nf3 Bc4 Qh5", "Qh5: Black's turn starts here"),
        ("three", "1. e4 {[%roll 1,2,3]} Nf3 1... e5 {[%roll 1,5,6]}", "e5: this move has a roll, but White's turn"),
        ("three", "1. e4 {[%roll 1,2]}", "e4: this game is played with three dice, and the roll has 2"),
        ("three", "1. e4 {[%roll 1,2,9]}", "{[%roll 1,2,9]}: a roll is a number from 1 to 6"),
        ("three", "1. -- {[%roll 2,4,4]}", "--: a knight was rolled and allows a move"),
        ("two", "1. e4 {[%roll 1]}", "e4: this game is played with two dice, and the roll has 1"),
        ("two", "1. e4 {[%roll 2,3]}", "e4: the dice show a knight and a bishop, so a pawn cannot move"),
        ("two", "1. e4 f5 2. Qh5+ Nf6", "Nf6: that leaves the king in check from the queen on h5"),
    ];
    for (rule, moves, fault) in faults {
        assert!(under(rule, moves).starts_with(fault), "{}", under(rule, moves));
    }
}

#[test]
fn two_dice_mark_checks_but_never_a_pass() {
    let rook = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"] 1. Ra8 -- 2. -- -- 3. Rxe8";
    assert_eq!(under("two", rook), "1. Ra8+ -- 2. -- -- 3. Rxe8# *");
    assert_eq!(under("two", "1. f3 e5 2. g4 Qh4"), "1. f3 e5 2. g4 Qh4# *");
    let pinned = "[FEN \"4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1\"] 1. Nbc3";
    assert_eq!(under("two", pinned), "1. Nc3 *");
    assert_eq!(under("three", &format!("{pinned} {{[%roll 2,3,3]}}")), "1. Nbc3 {[%roll 2,3,3]} *");
}

#[test]
fn a_record_may_start_from_a_dfen() {
    let rights = "[FEN \"4k3/8/8/8/PpP5/8/2K5/8 b - a3c3 0 1\"] 1... bxc3 {[%roll 1,2,2]} *";
    assert_eq!(under("three", rights), "1... bxc3 {[%roll 1,2,2]} *");
    let followed = "[FEN \"4k3/8/8/8/1pP5/8/2K5/8 b - c3 0 1 p\"] 1... bxc3 2. Kxc3 {[%roll 6,2,2]} *";
    assert_eq!(under("three", followed), "1... bxc3 2. Kxc3 {[%roll 6,2,2]} *");
    assert_eq!(under("three", &rights.replace("PpP5", "1pP5").replace("a3c3", "c3")), "1... bxc3 {[%roll 1,2,2]} *");
    assert_eq!(under("three", "[FEN \"4k3/3P4/8/8/8/8/8/4K3 w - - 0 1 P\"] d7e8"), "1. dxe8=Q# *");
}

#[test]
fn the_rolls_tell_a_rule_that_is_left_out() {
    let assumed = |moves: &str| {
        let record = read(format!("[Variant \"Dice Chess\"]\n{moves}")).remove(0);
        assert_eq!(record.report.error, None);
        record.report.warnings[0].kind
    };
    assert_eq!(assumed("1. e4 {[%roll 1,2,3]} Nf3 Bc4 *"), Warning::AssumedRule(Rule::Three));
    assert_eq!(assumed("1. e4 {[%roll 1,2]} e5 {[%roll 4,4]} *"), Warning::AssumedRule(Rule::Two));
    assert_eq!(assumed("1. e4 {[%roll 4,1]} e5 {[%roll 5,1]} *"), Warning::AssumedRule(Rule::Reroll));
}

#[test]
fn random_trees_round_trip() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    for rule in [Rule::Two, Rule::Three, Rule::Three].repeat(4) {
        let mut tree = GameTree::new(DiceChess::new(rule));
        let mut places = vec![NodeId::ROOT];
        for step in 0..300 {
            let at = places[if step % 25 == 24 { rng.random_range(0..places.len()) } else { places.len() - 1 }];
            let position = *tree[at].position();
            let due = if position.awaits_roll() { rule.dice() } else { 0 };
            let mut rolls: Vec<Face> = (0..due).map(|_| Face::ALL[rng.random_range(0..6)]).collect();
            rolls.sort();
            if position.outcome().is_none() {
                let moves = position.rolled(&rolls).unwrap().legal_moves();
                places.push(tree.add_turn(at, &rolls, moves[rng.random_range(0..moves.len())]).unwrap());
            }
        }
        tree.set_result(tree.outcome(tree.end()).map(GameResult::from).unwrap_or_default());
        let record = read(tree.to_string()).remove(0);
        assert_eq!((&record.report.error, &record.report.warnings[..]), (&None, &[][..]), "{tree}");
        tree.tags = record.tree.tags.clone();
        assert_eq!(record.tree, tree);
        #[cfg(feature = "json")]
        {
            let mut json = Vec::new();
            tree.write_json(&mut json).unwrap();
            assert_eq!(read(json)[0].tree, tree);
        }
        let game: Game<DiceChess> = tree.to_game(tree.end()).unwrap();
        let again = GameTree::from(&game);
        assert!(again.main_line().map(|id| again[id].rolls()).eq(tree.main_line().map(|id| tree[id].rolls())));
    }
}
