//! Whether the values and the review are true: calibration, luck, loss and the adjusted score.

use std::ops::ControlFlow;

use rookroll_ai::arena::{EnginePlayer, Match, Played};
use rookroll_ai::review::{Review, Reviewer};
use rookroll_ai::{DiceEngine, Level, Limits, Mean};
use rookroll_core::{Color, Game};
use rookroll_dice::{DiceChess, Rule};

use crate::duel::{self, Terms, percent};

/// Plays each level against the one below it, reviews every game, and prints what the reviews say.
pub(crate) fn levels(rule: Rule, terms: Terms) {
    for pair in Level::ALL.windows(2) {
        let mut luck = [Mean::default(); 2];
        let mut loss = [Mean::default(); 2];
        let mut real = Mean::default();
        let mut adjusted = Mean::default();
        reviewed_match(rule, [pair[1], pair[0]], terms, |played, review, white_points| {
            for (seat, color) in [played.first, !played.first].into_iter().enumerate() {
                luck[seat].add(review.side(color).luck.into());
                review
                    .moves
                    .iter()
                    .filter(|turn| turn.mover == color && !turn.is_forced && !turn.continues_turn)
                    .for_each(|turn| loss[seat].add(turn.loss.into()));
            }
            let of_first = |points: f32| f64::from(played.first.pick(points, 1.0 - points));
            real.add(of_first(white_points));
            adjusted.add(of_first(review.adjusted(white_points)));
        });
        let saving = real.variance().zip(adjusted.variance()).map_or(f64::NAN, |(real, adjusted)| real / adjusted);
        println!(
            "{rule}, {} against {}: {}, adjusted {}, {saving:.1} times fewer games",
            pair[1],
            pair[0],
            percent(&real),
            percent(&adjusted)
        );
        for (seat, level) in [pair[1], pair[0]].into_iter().enumerate() {
            println!("    {level}: luck a game {}, loss a decision {}", percent(&luck[seat]), percent(&loss[seat]));
        }
    }
}

/// Prints how self-play went on from positions of each value, and how White did.
pub(crate) fn calibration(rule: Rule, terms: Terms) {
    const CENTRES: [f32; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];
    let mut bins = [[Mean::default(); 2]; 5];
    let mut white = [Mean::default(); 2];
    let mut turns = Mean::default();
    reviewed_match(rule, [Level::Full; 2], terms, |played, review, white_points| {
        // Equal players on the same dice play a pair's game twice.
        if played.first == Color::Black {
            return;
        }
        white[0].add(white_points.into());
        white[1].add(review.adjusted(white_points).into());
        let whole_turns = review.moves.iter().filter(|turn| !turn.continues_turn);
        turns.add(whole_turns.clone().count() as f64);
        for turn in whole_turns {
            let (valued, scored) = turn.mover.pick((turn.score, white_points), (1.0 - turn.score, 1.0 - white_points));
            if let Some(bin) = CENTRES.iter().position(|centre| (valued - centre).abs() <= 0.05) {
                bins[bin][0].add(valued.into());
                bins[bin][1].add(scored.into());
            }
        }
    });
    let mean = |mean: &Mean| mean.value().unwrap_or(f64::NAN);
    println!(
        "{rule}: White scores {}, {} without luck, in {:.0} turns a game",
        percent(&white[0]),
        percent(&white[1]),
        mean(&turns)
    );
    for [valued, scored] in bins {
        println!("    {} positions valued {:.3} scored {:.3}", valued.count(), mean(&valued), mean(&scored));
    }
}

/// The review searches as much as the players, and also gets White's points.
fn reviewed_match(
    rule: Rule,
    levels: [Level; 2],
    terms: Terms,
    mut take: impl FnMut(&Played<DiceChess>, &Review, f32),
) {
    let limits = Limits::nodes(terms.match_nodes);
    let seat = |side: usize| {
        let mut engine = DiceEngine::with_hash_mib(1);
        engine.set_level(levels[side]);
        Box::new(EnginePlayer::new(engine, limits.clone()))
    };
    let mut reviewer = Reviewer::new();
    reviewer.limits = Some(limits.clone());
    Match::new(vec![Game::new(DiceChess::new(rule))], terms.games).play(
        &mut duel::tables(|| [seat(0), seat(1)]),
        |played, _| {
            let white_points = played.game.outcome().map_or(0.5, |outcome| outcome.points(Color::White));
            take(played, &reviewer.dice(&played.game, &[], |_, _| {}), white_points);
            ControlFlow::Continue(())
        },
    );
}
