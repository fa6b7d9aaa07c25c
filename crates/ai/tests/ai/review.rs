//! That the review is true. The games are seeded, and short searches keep them quick.

use std::ops::ControlFlow;

use rookroll_ai::arena::{EnginePlayer, Match, Seats};
use rookroll_ai::review::{Review, Reviewer};
use rookroll_ai::{DiceEngine, Level, Limits, Mean};
use rookroll_core::{Color, Game, Position};
use rookroll_dice::{DiceChess, Face, Rule, SeededDice};

fn review(game: &Game<DiceChess>, rolls: &[Option<Face>]) -> Review {
    let mut reviewer = Reviewer::new();
    (reviewer.limits, reviewer.threads) = (Some(Limits::depth(1)), 1);
    reviewer.dice(game, rolls, |_, _| {})
}

fn engine(level: Level) -> DiceEngine {
    let mut engine = DiceEngine::with_hash_mib(1);
    engine.set_level(level);
    engine
}

/// The first player's luck, loss a decision, points and adjusted points in each game.
fn means(rule: Rule, levels: [Level; 2], games: usize) -> [Mean; 4] {
    let seats: Seats<DiceChess> = levels.map(|level| Box::new(EnginePlayer::new(engine(level), Limits::depth(1))) as _);
    let mut means = [Mean::default(); 4];
    Match::new(vec![Game::new(DiceChess::new(rule))], games).play(&mut [seats], |played, _| {
        let review = review(&played.game, &played.rolls.iter().map(|rolls| rolls.last().copied()).collect::<Vec<_>>());
        assert!(review.moves.iter().all(|turn| turn.loss >= 0.0 && (turn.loss == 0.0 || !turn.is_forced)));
        let side = review.side(played.first);
        let white_points = played.game.outcome().unwrap().points(Color::White);
        assert!((white_points - review.adjusted(white_points) - played.luck.unwrap()).abs() < 1e-4);
        let own = |white: f32| played.first.pick(white, 1.0 - white);
        let samples = [
            side.luck,
            side.loss / side.decisions.max(1) as f32,
            own(white_points),
            own(review.adjusted(white_points)),
        ];
        means.iter_mut().zip(samples).for_each(|(mean, sample)| mean.add(sample.into()));
        ControlFlow::Continue(())
    });
    means
}

#[test]
fn luck_averages_zero_and_adjusting_saves_games() {
    for rule in Rule::ONE_DIE {
        for levels in [[Level::Master, Level::Expert], [Level::Casual, Level::Expert]] {
            let [luck, _, real, adjusted] = means(rule, levels, 1_000);
            // A margin holds 19 times in 20. Half as much again keeps new networks from failing this by chance.
            assert!(luck.value().unwrap().abs() < 1.5 * luck.margin().unwrap(), "{rule} {levels:?}: {luck:?}");
            let gap = (real.value().unwrap() - adjusted.value().unwrap()).abs();
            assert!(gap < 1.5 * (real.margin().unwrap() + adjusted.margin().unwrap()), "{rule} {levels:?}: {gap}");
            // The random errors of a weak level are no luck of the dice, and stay in its score.
            let saving = if levels[0] == Level::Master { 5.0 } else { 1.5 };
            assert!(
                saving * adjusted.variance().unwrap() < real.variance().unwrap(),
                "{rule} {levels:?}: {adjusted:?}"
            );
        }
    }
}

#[test]
fn loss_puts_the_levels_in_order() {
    for rule in Rule::ONE_DIE {
        let losses: Vec<f64> =
            Level::ALL[..5].iter().map(|&level| means(rule, [level, Level::Club], 30)[1].value().unwrap()).collect();
        assert!(losses.is_sorted_by(|weaker, stronger| weaker > stronger), "{rule}: {losses:?}");
    }
}

#[test]
fn loaded_dice_show_as_luck() {
    for rule in Rule::ONE_DIE {
        let mut engine = engine(Level::Full);
        let mut luck = Mean::default();
        for seed in 0..100 {
            let mut game = Game::new(DiceChess::new(rule));
            let mut rolls = Vec::new();
            while game.outcome().is_none() && game.claimable_draw().is_none() {
                // White throws twice and keeps the better.
                let position = *game.position();
                let faces =
                    [seed, position.turn().pick(seed + 1_000, seed)].map(|seed| SeededDice::new(seed).face(&position));
                let thrown = engine
                    .survey(&position, &Limits::depth(1), |_| {})
                    .faces
                    .into_iter()
                    .filter(|report| faces.contains(&report.face));
                let kept = thrown.max_by(|a, b| a.best.score.total_cmp(&b.best.score)).unwrap();
                game.play(kept.best.mv).unwrap();
                rolls.push(Some(kept.face));
            }
            luck.add(review(&game, &rolls).side(Color::White).luck.into());
        }
        assert!(luck.value().unwrap() > 2.0 * luck.margin().unwrap(), "{rule}: {luck:?}");
    }
}

#[test]
fn a_missing_roll_is_inferred_or_unknown() {
    let mut game = Game::new(DiceChess::from_fen("4k3/8/8/8/8/8/4P3/RN2K3 w Q - 0 1", Rule::Pass).unwrap());
    for uci in ["b1c3", "0000", "e1c1"] {
        game.play_uci(uci).unwrap();
    }
    let unwritten = review(&game, &[]);
    let seen: Vec<_> = unwritten.moves.iter().map(|turn| (turn.roll, turn.luck.is_some(), turn.is_forced)).collect();
    assert_eq!(seen, [(Some(Face::Knight), true, false), (None, true, true), (None, false, false)]);
    let castling_loss = |face| review(&game, &[None, None, Some(face)]).moves[2].loss;
    assert_eq!(unwritten.moves[2].loss, castling_loss(Face::Rook).min(castling_loss(Face::King)));
    assert_eq!(unwritten.side(Color::Black).accuracy, None);
}

#[test]
fn faces_with_the_same_choices_need_no_written_roll_for_their_luck() {
    for rule in [Rule::Pass, Rule::Pawn] {
        let dice = SeededDice::new(5);
        let mut game = Game::new(DiceChess::new(rule));
        let mut rolls = Vec::new();
        for _ in 0..12 {
            let face = dice.face(game.position());
            game.play(game.position().choices(face)[0]).unwrap();
            rolls.push(Some(face));
        }
        let unwritten = review(&game, &[]);
        assert!(unwritten.moves.iter().any(|turn| turn.roll.is_none()), "{rule}");
        for (turn, written) in unwritten.moves.iter().zip(review(&game, &rolls).moves) {
            assert!((turn.luck.unwrap() - written.luck.unwrap()).abs() < 1e-6, "{rule} {turn:?}");
        }
    }
}

#[test]
fn every_sentence_is_known_again_and_a_persons_is_not() {
    let seats: Seats<DiceChess> =
        [Level::Club, Level::Casual].map(|level| Box::new(EnginePlayer::new(engine(level), Limits::depth(1))) as _);
    let mut grades = Vec::new();
    Match::new(vec![Game::new(DiceChess::new(Rule::Reroll))], 40).play(&mut [seats], |played, _| {
        let review = review(&played.game, &[]);
        for points in [None, Some(0.0), Some(0.5), Some(1.0)] {
            let sentences = review.sentence(points);
            assert!(sentences.split_inclusive(". ").all(Review::is_own_sentence), "{sentences}");
        }
        grades.extend(review.grade(played.first));
        ControlFlow::Continue(())
    });
    grades.sort();
    assert_eq!(grades[grades.len() / 2], Level::Club);
    assert!(Review::is_own_sentence("White won and played better: the dice gave White 0.32 of a point."));
    for theirs in ["White won because I was tired.", "The game turned on move 12.", "Black won and played better."] {
        assert!(!Review::is_own_sentence(theirs), "{theirs}");
    }
}
