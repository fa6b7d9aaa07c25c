use rookroll_ai::review::{Review, Reviewer};
use rookroll_ai::{ChessEngine, Limits, SearchReport};
use rookroll_core::{Chess, Game};
use rookroll_dice::{DiceChess, Rule};

#[test]
fn a_report_comes_back_from_json() {
    let report = ChessEngine::new().search(&Game::new(Chess::new()), &Limits::depth(3), |_| {});
    let json = serde_json::to_string(&report).unwrap();
    assert!(json.contains(r#""evaluation":{"centipawns":"#), "{json}");
    assert_eq!(serde_json::from_str::<SearchReport>(&json).unwrap(), report);
}

#[test]
fn a_review_comes_back_from_json() {
    let mut game = Game::new(DiceChess::new(Rule::Reroll));
    for uci in ["e2e4", "e7e6", "d1h5", "f7f6"] {
        game.play_uci(uci).unwrap();
    }
    let mut reviewer = Reviewer::new();
    reviewer.limits = Some(Limits::depth(2));
    let review = reviewer.dice(&game, &[], |_, _| {});
    let json = serde_json::to_string(&review).unwrap();
    assert!(json.contains(r#""faces":[5]"#), "{json}");
    assert_eq!(serde_json::from_str::<Review>(&json).unwrap(), review);
}
