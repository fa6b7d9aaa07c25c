//! SAN both ways.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rookroll_core::{Chess, Position};
use rookroll_notation::san::{self, San, SanError};

/// In seeded random games, every legal move has a spelling of its own that reads back.
fn round_trips<P: Position>(start: impl Fn(u16) -> P) {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    for game in 0..12 {
        let mut position = start(game * 79);
        for _ in 0..150 {
            let moves = position.legal_moves();
            let mut seen = HashSet::new();
            for &mv in &moves {
                let san = San::new(&position, mv);
                let uci = position.uci(mv).to_string();
                assert!(seen.insert(san), "{position} {san}");
                let read = [
                    san::parse(&position, san.as_str()),
                    san::parse_forgiving(&position, san.as_str()),
                    san::parse_forgiving(&position, &uci),
                ];
                assert_eq!(read.map(Result::ok), [Some(mv); 3], "{position} {san}");
            }
            let Some(&mv) = moves.choose(rng) else { break };
            position = position.after_unchecked(mv);
        }
    }
}

#[test]
fn chess_moves_round_trip() {
    round_trips(|_| Chess::new());
    round_trips(|number| Chess::chess960(number).unwrap());
}

#[cfg(feature = "dice")]
#[test]
fn dice_moves_round_trip() {
    use rookroll_dice::{DiceChess, Rule};

    round_trips(|number| DiceChess::new(Rule::ONE_DIE[usize::from(number % 3)]));
    let position = DiceChess::from_fen("4k3/4r3/8/8/B7/8/4N3/1N2K3 w - -", Rule::Pass).unwrap();
    for (uci, expected) in [("b1c3", "Nbc3"), ("a4b5", "Bb5"), ("a4e8", "Bxe8#"), ("0000", "--")] {
        assert_eq!(San::new(&position, position.parse_uci(uci).unwrap()), expected);
    }
}

#[test]
fn a_move_names_as_little_of_its_origin_as_will_do() {
    for (fen, uci, expected) in [
        ("7k/8/8/8/Q7/8/8/Q2Q2K1 b - -", "h8g8", "Kg8"),
        ("6k1/8/8/8/Q7/8/8/Q2Q2K1 w - -", "a1d4", "Qa1d4"),
        ("6k1/8/8/8/Q7/8/8/Q2Q2K1 w - -", "a4d4", "Q4d4"),
        ("6k1/8/8/8/Q7/8/8/Q2Q2K1 w - -", "d1d4", "Qdd4"),
        ("4k3/4r3/8/8/8/8/4N3/1N2K3 w - -", "b1c3", "Nc3"),
        ("1r5k/P7/6K1/8/8/8/8/8 w - -", "a7b8r", "axb8=R#"),
        ("8/2k5/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "exd6+"),
    ] {
        let position: Chess = fen.parse().unwrap();
        assert_eq!(San::new(&position, position.parse_uci(uci).unwrap()), expected);
    }
}

#[test]
fn strict_reading_takes_only_the_standard() {
    for text in ["", "e2e4", "e2-e4", "nf3", "Nf3!", "0-0", "Pe4", "e9", "Nf3 ", "é4"] {
        assert_eq!(san::parse(&Chess::new(), text), Err(SanError::Invalid), "{text}");
    }
    assert_eq!(san::parse(&Chess::new(), "Nxf3"), Err(SanError::CaptureMark { captures: false }));
}
