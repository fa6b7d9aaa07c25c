use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::cpu::Portable;
use rookroll_core::{Game, MoveList, Position, Setup};
use rookroll_dice::{DiceChess, Face, Rule};

/// The shortcuts must agree with the lists.
fn check_shortcuts(position: &DiceChess) {
    let all = position.legal_moves();
    let mut union = BTreeSet::new();
    for face in Face::ALL {
        let mut own = MoveList::new();
        let choices = position.choices(face);
        position.generate(Portable, face, &mut own);
        assert_eq!(position.live_faces().contains(face), !own.is_empty(), "{position:?} {face}");
        assert_eq!(position.chance(face) > 0.0, !choices.is_empty(), "{position:?} {face}");
        let wins = choices.iter().any(|&mv| position.after_unchecked(mv).is_king_captured());
        assert_eq!(position.winning_faces(Portable).contains(face), wins, "{position:?} {face}");
        for &mv in &all {
            assert_eq!(position.check_turn(&[face], mv).is_ok(), choices.contains(&mv), "{position:?} {face} {mv:?}");
        }
        union.extend(choices);
    }
    assert_eq!((all.len(), all.iter().copied().collect()), (union.len(), union), "{position:?}");
    assert!((Face::ALL.map(|face| position.chance(face)).iter().sum::<f32>() - 1.0).abs() < 1e-6);
}

#[test]
fn random_games_round_trip() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for round in 0..120 {
        let rule = Rule::ONE_DIE[round % 3];
        let start = if round % 2 == 0 { Setup::START } else { Setup::chess960(rng.random_range(0..960)).unwrap() };
        let mut game = Game::new(DiceChess::from_setup(&start, rule).unwrap());
        while game.outcome().is_none() {
            check_shortcuts(game.position());
            let moves = game.position().legal_moves();
            let mv = moves[rng.random_range(0..moves.len())];
            assert_eq!(game.play_uci(&game.position().uci(mv).to_string()), Ok(mv));
            let mut setup: Setup = game.position().to_string().parse().unwrap();
            setup.chess960 = start.chess960;
            let fresh = DiceChess::from_setup(&setup, rule).unwrap();
            assert_eq!((fresh, fresh.key()), (*game.position(), game.position().key()));
        }
    }
}
