//! The chance of taking the king, against a look at every turn of every roll.

use rookroll_core::cpu::Portable;
use rookroll_core::{Color, MoveList, Position, Rank, Role, Setup, Square};
use rookroll_dice::{Dice, DiceChess, Rule};

struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }
}

fn can_take_king(rolled: &DiceChess) -> bool {
    let mut can = false;
    rolled.for_each_turn(|_, after| can |= after.is_king_captured());
    can
}

fn check(position: &DiceChess) {
    let standing = position.rule().rolls().iter().filter_map(|&roll| position.with_dice(roll).ok());
    let winning: Vec<Dice> = standing.clone().filter(can_take_king).map(|rolled| rolled.unspent()).collect();
    assert_eq!(position.winning_rolls(Portable).iter().collect::<Vec<_>>(), winning, "{position:?}");
    let all: u32 = standing.map(|rolled| rolled.unspent().ways()).sum();
    let chance = position.winning_rolls(Portable).ways() as f32 / all as f32;
    assert_eq!(position.capture_chance(Portable), chance, "{position:?}");
    for enough in [0.0, 0.1, 0.5] {
        let found = position.capture_chance_up_to(Portable, enough);
        assert!(found == chance || enough < found && found < chance, "{position:?}");
    }
}

/// Few men, many of them pawns, so that promotions and lone shields are common.
fn scattered(rule: Rule, random: &mut Random) -> Option<DiceChess> {
    let mut setup = Setup::EMPTY;
    for index in 0..4 + random.below(14) {
        let color = Color::ALL[index % 2];
        let role = if index < 2 { Role::King } else { Role::ALL[random.below(9).saturating_sub(4)] };
        let square = Square::ALL[random.below(64)];
        if role != Role::Pawn || !matches!(square.rank(), Rank::First | Rank::Eighth) {
            setup.board.set(square, Some(role.of(color)));
        }
    }
    DiceChess::from_setup(&setup, rule).ok()
}

fn check_game(mut position: DiceChess, turns: usize, random: &mut Random) {
    for _ in 0..turns {
        if position.outcome().is_some() {
            return;
        }
        check(&position);
        let rolls = position.rule().rolls();
        // The first rolls have pawns, which bring rights to capture en passant.
        let choice = rolls.len() / (1 + 3 * random.below(2));
        let Ok(rolled) = position.with_dice(rolls[random.below(choice)]) else { continue };
        position = rolled;
        while position.is_within_turn() {
            let moves: MoveList = position.legal_moves();
            position = position.after_unchecked(moves[random.below(moves.len())]);
        }
    }
}

#[test]
fn the_winning_rolls_are_those_with_a_turn_that_takes_the_king() {
    let mut random = Random(1);
    for rule in Rule::ALL {
        for _ in 0..12 {
            check_game(DiceChess::new(rule), 20, &mut random);
            for _ in 0..10 {
                if let Some(position) = scattered(rule, &mut random) {
                    check_game(position, 4, &mut random);
                }
            }
        }
    }
}

#[test]
fn rare_ways_to_the_king_are_found() {
    for (fen, roll) in [
        // Castling, and then the rook.
        ("5k2/8/8/8/8/8/8/4K2R w K - 0 1", "4,4,6"),
        // En passant clears two men off the rank.
        ("8/8/8/R2Pp2k/8/8/8/K7 w - e6 0 1", "1,3,4"),
        // A pawn steps up, and then captures en passant.
        ("8/6k1/8/4p3/3P4/8/1B6/K7 w - e6 0 1", "1,1,3"),
        ("8/3k4/8/4p3/3P4/8/8/K7 w - e6 0 1", "1,1,1"),
        // A promotion to a knight.
        ("8/2k5/4P3/8/8/8/8/K7 w - - 0 1", "1,1,2"),
        // The knight takes the shield and moves on.
        ("4k3/4p3/8/3N4/8/8/8/K3R3 w - - 0 1", "2,2,4"),
    ] {
        let position = DiceChess::from_fen(fen, Rule::Three).unwrap();
        assert!(position.winning_rolls(Portable).contains(roll.parse().unwrap()), "{fen}");
        check(&position);
    }
}
