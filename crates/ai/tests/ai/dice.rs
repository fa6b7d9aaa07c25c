use rookroll_ai::{DiceEngine, Level, Limits, Network, NetworkError};
use rookroll_core::Position;
use rookroll_dice::{DiceChess, Face, Rule};

#[test]
fn every_level_takes_the_king() {
    let position = DiceChess::from_fen("q3k3/8/8/8/8/8/8/R3R1K1 w - -", Rule::Pass).unwrap();
    for (&level, seed) in Level::ALL.iter().flat_map(|level| (0..20).map(move |seed| (level, seed))) {
        let mut engine = DiceEngine::with_hash_mib(1);
        engine.set_level(level);
        engine.set_seed(seed);
        let best = engine.search(&position, Face::Rook, &Limits::depth(2), |_| {}).lines.remove(0);
        assert_eq!((position.uci(best.mv).to_string().as_str(), best.score), ("e1e8", 1.0));
    }
}

#[test]
fn a_draw_that_may_be_claimed_is_drawn() {
    for (fen, face) in [("7k/8/8/8/8/8/8/KR6 w - - 99 80", Face::Rook), ("7k/8/8/8/8/8/1q6/K7 w - - 0 1", Face::King)] {
        let position = DiceChess::from_fen(fen, Rule::Reroll).unwrap();
        assert_eq!(DiceEngine::new().search(&position, face, &Limits::depth(3), |_| {}).lines[0].score, 0.5, "{fen}");
    }
}

#[test]
fn a_survey_averages_the_faces_that_stand() {
    for (rule, faces) in Rule::ONE_DIE.into_iter().zip([6, 2, 6]) {
        let survey = DiceEngine::new().survey(&DiceChess::new(rule), &Limits::nodes(3_000), |_| {});
        assert_eq!(survey.faces.len(), faces);
        assert!(
            (survey.faces.iter().map(|face| face.chance * face.best.score).sum::<f32>() - survey.score).abs() < 1e-6
        );
        assert!((0.45..0.6).contains(&survey.score), "{rule}: {}", survey.score);
    }
    let start = DiceChess::new(Rule::Reroll);
    assert_eq!(DiceEngine::new().search(&start, Face::Queen, &Limits::depth(1), |_| {}).best(), None);
}

#[test]
fn network_files_round_trip_and_bad_ones_are_refused() {
    let bytes = Network::shipped(Rule::Pawn).to_bytes();
    assert_eq!(Network::from_bytes(&bytes).unwrap().to_bytes(), bytes);
    let changed = |at: usize, new: &[u8]| {
        let mut bytes = bytes.clone();
        bytes[at..at + new.len()].copy_from_slice(new);
        Network::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(changed(0, b"PK"), NetworkError::NotANetwork);
    assert_eq!(changed(4, &[2]), NetworkError::Version { found: 2 });
    assert_eq!(changed(8, &[1]), NetworkError::Shape);
    assert_eq!(changed(bytes.len() - 4, &f32::NAN.to_le_bytes()), NetworkError::Damaged);
}

#[test]
fn the_review_of_a_missed_king_ends() {
    // Only the king can move, and its capture is proven at any depth for one node.
    let position = DiceChess::from_fen("rnbq1bnr/pppppppp/8/8/3k4/3K4/8/8 w - -", Rule::Reroll).unwrap();
    let game = rookroll_core::Game::from_moves(position, [position.parse_uci("d3d2").unwrap()]).unwrap();
    let review = rookroll_ai::review::Reviewer::new().dice(&game, &[], |_, _| {});
    assert_eq!(review.moves[0].best.mv, position.parse_uci("d3d4").unwrap());
    assert!(review.moves[0].loss > 0.1);
}

#[test]
fn a_rollout_agrees_with_plain_games_and_can_be_stopped() {
    use rookroll_ai::Rollout;

    let position = DiceChess::from_fen("4k3/pp6/8/8/8/8/6PP/3QK3 w - -", Rule::Pass).unwrap();
    let mut engine = DiceEngine::with_hash_mib(1);
    let mut plain = rookroll_ai::Mean::default();
    for seed in 0..1_000 {
        let mut game = rookroll_core::Game::new(position);
        while game.outcome().is_none() && game.claimable_draw().is_none() {
            let face = rookroll_dice::SeededDice::new(seed).face(game.position());
            let report = engine.search(game.position(), face, &Limits::depth(1), |_| {});
            game.play(report.best_move().unwrap()).unwrap();
        }
        plain.add(game.outcome().map_or(0.5, |outcome| outcome.points(position.turn())).into());
    }
    let rolled = Rollout::new(300).position(&position);
    let gap = (rolled.value().unwrap() - plain.value().unwrap()).abs();
    assert!(gap < 1.5 * plain.margin().unwrap() && rolled.margin() < plain.margin(), "{rolled:?} {plain:?}");

    let endless = Rollout::new(u32::MAX);
    let lines = endless.moves(&position, &position.legal_moves()[..2], |_| endless.stop.stop());
    assert!(lines.len() == 2 && lines[0].score.count() < 100);
}
