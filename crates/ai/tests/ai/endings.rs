//! The endings that cannot be won, and their neighbours that can.

use rookroll_ai::review::Reviewer;
use rookroll_ai::{ChessEngine, Curve, Limits};
use rookroll_core::{Chess, Game, Position};

/// White's expected points, the same from both sides of the board.
fn scores(fen: &str) -> [f32; 2] {
    let position: Chess = fen.parse().unwrap();
    [position, position.mirror()].map(|seen| {
        let report = ChessEngine::with_hash_mib(1).search(&Game::new(seen), &Limits::nodes(20_000), |_| {});
        let score = Curve::Engine.score(report.best().unwrap().evaluation);
        position.turn().pick(score, 1.0 - score)
    })
}

#[test]
fn a_lead_that_cannot_win_is_a_draw() {
    for fen in [
        "8/8/8/4k3/8/2N5/1N6/6K1 w - -",
        "8/8/2b5/3k4/8/2N5/1N6/6K1 b - -",
        "8/7p/8/3k4/8/2B5/8/6K1 w - -",
        "7k/8/6KP/8/8/8/4B3/8 w - -",
        "3k4/8/8/1K6/P6B/P7/8/8 b - -",
        "8/8/2k5/2P5/3K4/8/8/8 w - -",
        "k7/8/8/8/P7/K7/P7/8 b - -",
        "kN6/P7/8/8/8/8/8/7K w - -",
        "k7/B7/1P6/8/8/8/8/6K1 w - -",
        "6k1/6p1/6P1/6K1/8/3B4/8/8 w - -",
        "1k6/p7/P7/2K5/8/3B4/8/8 w - -",
        "8/8/8/5b2/8/8/7R/1k1K4 b - -",
        "8/2K5/5R2/8/4n3/6k1/8/8 w - -",
        "7K/Q7/8/8/8/8/1kp5/8 w - -",
        "7K/3Q4/8/8/8/8/pk6/8 w - -",
    ] {
        assert!(scores(fen).iter().all(|score| (score - 0.5).abs() < 0.1), "{fen}: {:?}", scores(fen));
    }
}

#[test]
fn the_wins_beside_them_are_still_wins() {
    for fen in [
        "7k/4N3/6K1/6N1/8/8/8/8 w - -",
        "8/8/8/8/8/p2N4/k1K5/8 w - -",
        "7k/8/6K1/7P/8/8/3B4/8 w - -",
        "5k2/8/6K1/7P/2B5/8/8/8 w - -",
        "2k5/8/2K5/2P5/8/8/8/8 w - -",
        "8/8/8/8/8/k7/6P1/7K w - -",
        "7K/Q7/8/8/8/8/2kp4/8 w - -",
        "8/3Q4/8/2K5/8/8/pk6/8 w - -",
        "5kb1/8/5K2/8/8/8/8/R7 w - -",
    ] {
        assert!(scores(fen).iter().all(|&score| score > 0.75), "{fen}: {:?}", scores(fen));
    }
}

#[test]
fn a_rook_keeps_its_lead_against_a_king_in_the_wrong_corner() {
    let scores = scores("8/8/8/8/3R4/4K3/6k1/1b6 w - -");
    assert!(scores.iter().all(|&score| score > 0.65), "{scores:?}");
}

#[test]
fn behind_a_wall_of_pawns_no_move_loses_anything() {
    let mut game: Game = Game::new("4k3/8/8/p1p1p1p1/P1P1P1P1/8/2B1B3/4K3 w - -".parse().unwrap());
    for uci in ["e1f2", "e8e7", "c2d3"] {
        game.play_uci(uci).unwrap();
    }
    let mut reviewer = Reviewer::new();
    reviewer.limits = Some(Limits::nodes(1_000));
    let review = reviewer.chess(&game, |_, _| {});
    assert_eq!(review.start, 0.5);
    assert!(review.moves.iter().all(|reviewed| reviewed.loss == 0.0));
}
