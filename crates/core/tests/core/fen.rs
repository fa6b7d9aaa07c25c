use std::collections::HashSet;

use rookroll_core::{Chess, Position, Setup};

use crate::chess;

#[test]
fn bad_fens_say_what_is_wrong() {
    for (fen, message) in [
        ("", "this has 0"),
        ("4k3/8/8/8/8/8/8/4K3 w", "this has 2"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 extra", "this has 7"),
        ("4k3/8/8/8/8/8/8/4K3/8 w - -", "the board has 9 ranks"),
        ("4k3/8/8/8/8/8/7/4K4 w - -", "rank 2 adds up to 7"),
        ("4k3//8/8/8/8/88/4K3 w - -", "rank 7 adds up to 0"),
        ("4k3/8/8/8/8/8/8/4K2é w - -", "'é' is neither"),
        ("4k3/8/8/8/8/8/9/4K3 w - -", "'9' is neither"),
        ("4k3/8/8/8/8/8/8/4K3 x - -", "side to move"),
        ("4k3/8/8/8/8/8/8/4K2R w KK -", "castling rights"),
        ("4k3/8/8/8/8/8/8/4K2R w Z -", "castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w K -", "no rook on h1"),
        ("4k3/8/8/8/8/8/4K3/7R w K -", "no king on the back rank"),
        ("4k3/8/8/8/8/8/8/4K1RR w GH -", "two rights to castle kingside"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant field"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "en passant square e6"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999", "move number"),
        ("8/8/8/8/8/8/8/4K3 w - -", "Black has no king"),
        ("4k3/8/8/8/8/8/8/3KK3 w - -", "White has more than one king"),
        ("4k2P/8/8/8/8/8/8/4K3 w - -", "a pawn cannot stand on h8"),
        ("4k3/8/8/8/8/8/8/K3R3 w - -", "Black is in check, but it is White's turn"),
    ] {
        let error = fen.parse::<Chess>().expect_err(fen).to_string();
        assert!(error.contains(message), "{fen}: {error}");
    }
}

#[test]
fn fens_are_written_in_one_way() {
    for (given, written) in [
        ("  4k3/8/8/8/8/8/8/4K3\tb  - -\n", "4k3/8/8/8/8/8/8/4K3 b - - 0 1"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 3 0", "4k3/8/8/8/8/8/8/4K3 w - - 3 1"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"),
        ("rr2k3/8/8/8/8/8/8/4K1RR w Gb - 0 1", "rr2k3/8/8/8/8/8/8/4K1RR w Gb - 0 1"),
        // The en passant square stays only where the capture is legal.
        ("4k3/8/8/3p4/8/8/8/4K3 w - d6 0 2", "4k3/8/8/3p4/8/8/8/4K3 w - - 0 2"),
        ("4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 2", "4k3/8/8/K2pP2r/8/8/8/8 w - - 0 2"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"),
    ] {
        assert_eq!(chess(given).to_string(), written);
    }
}

#[test]
fn impossible_rights_can_be_dropped() {
    let mut setup: Setup = "r2k3r/8/8/8/8/8/8/4K2R w KQkq e6 0 1".parse().unwrap();
    assert!(setup.drop_impossible_rights());
    assert_eq!(setup.to_string(), "r2k3r/8/8/8/8/8/8/4K2R w K - 0 1");
    assert!(!setup.drop_impossible_rights());
}

#[test]
fn chess960_numbers() {
    let rank = |number| Chess::chess960(number).unwrap().to_string()[..8].to_string();
    assert_eq!([rank(0), rank(518), rank(959)], ["bbqnnrkr", "rnbqkbnr", "rkrnnqbb"]);
    assert_eq!((0..960).map(rank).collect::<HashSet<_>>().len(), 960);
    assert_eq!(Chess::chess960(960), None);
}

#[test]
fn castling_in_uci() {
    let mut setup: Setup = "4k3/8/8/8/8/8/8/4K2R w K -".parse().unwrap();
    let standard = Chess::from_setup(&setup).unwrap();
    let castle = standard.parse_uci("e1g1").unwrap();
    assert_eq!(standard.parse_uci("e1h1"), Ok(castle));
    assert_eq!(standard.uci(castle).to_string(), "e1g1");
    setup.chess960 = true;
    let shuffled = Chess::from_setup(&setup).unwrap();
    assert_eq!(shuffled.uci(castle).to_string(), "e1h1");
    assert!(shuffled.parse_uci("e1g1").is_err());
}

#[test]
fn extreme_setups_fit() {
    let crowded = chess("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 4294967295 4294967295");
    let moves = crowded.legal_moves();
    assert!(moves.len() > 256);
    assert_eq!(moves.len(), crowded.count_legal_moves());
    assert_eq!(crowded.after(moves[0]).unwrap().halfmove_clock(), u32::MAX);
}

#[cfg(feature = "serde")]
#[test]
fn serde_uses_the_usual_text() {
    let value = (Chess::new(), "e7e8q".parse::<rookroll_core::UciMove>().unwrap());
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, format!(r#"["{}","e7e8q"]"#, Chess::new()));
    assert_eq!(serde_json::from_str::<(Chess, rookroll_core::UciMove)>(&json).unwrap(), value);
    assert!(serde_json::from_str::<Chess>(r#""8/8/8/8/8/8/8/8 w - -""#).is_err());
}
