use rookroll_ai::{ChessEngine, Evaluation, Level, Limits, SearchReport};
use rookroll_core::{Chess, Game, Position, Reason};

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap())
}

fn search(game: &Game, limits: &Limits) -> SearchReport {
    ChessEngine::with_hash_mib(2).search(game, limits, |_| {})
}

fn best(game: &Game, limits: &Limits) -> (String, Evaluation) {
    let line = search(game, limits).lines.remove(0);
    (game.position().uci(line.mv).to_string(), line.evaluation)
}

#[test]
fn it_counts_the_distance_to_mate() {
    assert_eq!(best(&game("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -"), &Limits::depth(8)), ("d5g8".into(), Evaluation::Mate(2)));
    assert_eq!(best(&game("5rQk/6pp/7N/8/8/8/8/6K1 b - -"), &Limits::depth(8)), ("f8g8".into(), Evaluation::Mate(-1)));
    // This one needs a quiet move that leaves Black in zugzwang.
    let mut limits = Limits::default();
    limits.mate = Some(2);
    assert_eq!(best(&game("kbK5/pp6/1P6/8/8/8/8/R7 w - -"), &limits), ("a1a6".into(), Evaluation::Mate(2)));
}

#[test]
fn it_soon_sees_a_quiet_mate_after_giving_up_its_queen() {
    for (fen, sacrifice) in [
        ("q4r1k/pp2Nppp/8/7Q/8/3R4/r5PP/6K1 w - -", "h5h7"),
        ("2kr3r/pp1n1ppp/2n5/8/5B1q/5Q2/PP2BPPP/6K1 w - -", "f3c6"),
    ] {
        assert_eq!(best(&game(fen), &Limits::nodes(4_000)), (sacrifice.to_owned(), Evaluation::Mate(2)), "{fen}");
    }
}

#[test]
fn it_knows_the_draws() {
    // A queen down, it takes the third repetition.
    let mut behind = game("6k1/8/8/8/8/8/q7/6NK b - -");
    for uci in ["a2a3", "g1h3", "a3a2", "h3g1", "a2a3", "g1h3", "a3a2"] {
        behind.play_uci(uci).unwrap();
    }
    assert_eq!(best(&behind, &Limits::depth(6)), ("h3g1".into(), Evaluation::Centipawns(0)));
    assert_eq!(best(&game("7k/8/8/8/8/8/8/KQ6 w - - 99 90"), &Limits::depth(6)).1, Evaluation::Centipawns(0));
    assert_eq!(best(&game("7k/8/6K1/8/8/8/8/1Q6 w - - 99 90"), &Limits::depth(6)).1, Evaluation::Mate(1));
}

#[test]
fn it_soon_sees_a_perpetual_check() {
    let (mv, evaluation) = best(&game("6k1/6p1/8/7Q/8/rq5P/5PPK/8 w - -"), &Limits::depth(6));
    assert_eq!((mv.as_str(), evaluation), ("h5e8", Evaluation::Centipawns(0)));
}

#[test]
fn it_mates_a_bare_king() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w - -", "8/8/8/4k3/8/8/8/KR6 w - -"] {
        let mut game = game(fen);
        let mut engine = ChessEngine::with_hash_mib(2);
        while game.outcome().is_none() && game.claimable_draw().is_none() {
            game.play(engine.search(&game, &Limits::nodes(20_000), |_| {}).best_move().unwrap()).unwrap();
        }
        assert_eq!(game.outcome().map(|outcome| outcome.reason), Some(Reason::Checkmate), "{fen}");
    }
}

#[test]
fn lines_are_legal_distinct_and_in_order() {
    let game = Game::new(Chess::chess960(77).unwrap());
    let mut limits = Limits::depth(7);
    limits.lines = 4;
    let mut engine = ChessEngine::with_hash_mib(2);
    engine.set_threads(2);
    let lines = engine.search(&game, &limits, |_| {}).lines;
    assert_eq!(lines.iter().map(|line| line.mv).collect::<std::collections::HashSet<_>>().len(), 4);
    assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
    for line in lines {
        assert!(line.moves().try_fold(*game.position(), |position, mv| position.after(mv)).is_ok());
    }
}

#[test]
fn limits_hold_and_there_is_always_a_move() {
    let start = Game::default();
    let first = search(&start, &Limits::nodes(5_000));
    let second = search(&start, &Limits::nodes(5_000));
    assert!((5_000..5_010).contains(&first.nodes) && first.lines == second.lines);

    let mut limits = Limits::default();
    limits.stop.stop();
    limits.moves = vec![start.position().parse_uci("a2a3").unwrap()];
    assert_eq!(best(&start, &limits).0, "a2a3");
    assert_eq!(search(&game("7k/5Q2/8/8/8/8/8/K7 b - -"), &limits).best(), None);
    // Captures alone could go on for ever here.
    assert!(
        search(&game("k7/rqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/RQQQQQQQ/K7 w - -"), &limits).best().is_some()
    );
}

#[test]
fn sixteen_queens_do_not_hold_up_the_first_depth() {
    let mut limits = Limits::default();
    limits.stop.stop();
    for fen in [
        "qqqqkqqq/q7/8/8/8/8/Q7/QQQQKQQQ w - -",
        "7k/6pp/qqqqqqqq/8/8/QQQQQQQQ/PP6/K7 w - -",
        "7k/6pp/8/qQqQqQqQ/QqQqQqQq/8/PP6/K7 w - -",
    ] {
        let report = search(&game(fen), &limits);
        assert!(report.best().is_some() && report.nodes < 5_000, "{fen}: {} nodes", report.nodes);
    }
    limits.stop = rookroll_ai::Stop::new();
    limits.depth = Some(3);
    assert!(search(&game("7k/6pp/qqqqqqqq/8/8/QQQQQQQQ/PP6/K7 w - -"), &limits).nodes < 1_000_000);
}

#[test]
fn weak_levels_vary_with_the_seed_but_take_a_mate() {
    let play = |game: &Game, seed| {
        let mut engine = ChessEngine::with_hash_mib(1);
        engine.set_level(Level::Beginner);
        engine.set_seed(seed);
        game.position().uci(engine.search(game, &Limits::default(), |_| {}).best_move().unwrap()).to_string()
    };
    assert!((1..8).any(|seed| play(&Game::default(), seed) != play(&Game::default(), 0)));
    assert!((0..8).all(|seed| play(&game("6k1/5ppp/8/8/8/8/8/R3K3 w - -"), seed) == "a1a8"));
}

#[test]
fn the_review_counts_a_mate_from_after_the_move() {
    let mut game = game("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -");
    for uci in ["d5g8", "f8g8", "h6f7"] {
        game.play_uci(uci).unwrap();
    }
    let mut reviewer = rookroll_ai::review::Reviewer::new();
    reviewer.limits = Some(Limits::depth(6));
    let review = reviewer.chess(&game, |_, _| {});
    assert_eq!(review.moves[0].best.evaluation, Evaluation::Mate(2));
    assert_eq!(review.moves.iter().map(|turn| turn.evaluation).collect::<Vec<_>>(), [Evaluation::Mate(1); 3]);
}

#[test]
fn a_side_that_chose_nothing_did_not_play_better() {
    let mut game = game("6k1/5ppp/8/8/8/8/r7/1R4K1 w - -");
    game.play_uci("g1f1").unwrap();
    let mut reviewer = rookroll_ai::review::Reviewer::new();
    reviewer.limits = Some(Limits::depth(3));
    let sentence = reviewer.chess(&game, |_, _| {}).sentence(Some(0.0));
    assert!(sentence.starts_with("Black won: White's moves lost"), "{sentence}");
}
