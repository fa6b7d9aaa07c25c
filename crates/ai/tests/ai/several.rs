//! The engine, matches and reviews with two and three dice.

use std::ops::ControlFlow;

use rookroll_ai::arena::{EnginePlayer, Match, Played, RandomPlayer, Seats, Standing, Tournament};
use rookroll_ai::review::{Mark, Reviewer, Threat};
use rookroll_ai::{DiceEngine, Evaluation, Level, Limits, Line, Rollout};
use rookroll_core::{Color, Game, Move, Position};
use rookroll_dice::{Dice, DiceChess, Rule};

const RULES: [Rule; 2] = [Rule::Two, Rule::Three];

fn rolled(fen: &str, rule: Rule, roll: &str) -> DiceChess {
    DiceChess::from_fen(fen, rule).unwrap().with_dice(roll.parse().unwrap()).unwrap()
}

fn best(rolled: &DiceChess, level: Level, limits: &Limits) -> Line {
    let mut engine = DiceEngine::with_hash_mib(1);
    engine.set_level(level);
    engine.search(rolled, Dice::NONE, limits, |_| {}).lines.remove(0)
}

fn moves(line: &Line) -> Vec<Move> {
    line.moves().collect()
}

fn against_random(rule: Rule, games: usize, mut take: impl FnMut(&Played<DiceChess>)) -> Standing {
    let ours = EnginePlayer::new(DiceEngine::with_hash_mib(1), Limits::depth(1));
    let seats: Seats<DiceChess> = [Box::new(ours), Box::new(RandomPlayer::default())];
    Match::new(vec![Game::new(DiceChess::new(rule))], games).play(&mut [seats], |played, _| {
        take(played);
        ControlFlow::Continue(())
    })
}

#[test]
fn every_level_takes_the_king_by_the_shortest_way_and_mates() {
    for &level in Level::ALL {
        let raid = rolled("4k3/4p3/8/3N4/8/8/8/K3R3 w - - 0 1", Rule::Three, "2,4,6");
        let line = best(&rolled("4k3/4p3/8/3N4/8/8/8/K3R3 w - - 0 1", Rule::Three, "2,2,6"), level, &Limits::depth(2));
        assert_eq!((line.replies.len(), line.evaluation), (1, Evaluation::Mate(1)));
        assert!(best(&raid, level, &Limits::depth(1)).score < 1.0);

        let mate = rolled("6k1/5ppp/8/8/8/8/8/K3R3 w - - 0 1", Rule::Two, "4,6");
        assert_eq!(best(&mate, level, &Limits::depth(2)).mv, mate.parse_uci("e1e8").unwrap());
    }
}

#[test]
fn a_turn_is_finished_from_within() {
    let mut position = DiceChess::new(Rule::Three).with_dice("1,3,5".parse().unwrap()).unwrap();
    position.play_uci("e2e3").unwrap();
    let line = best(&position, Level::Full, &Limits::depth(1));
    assert_eq!(position.after_turn(&moves(&line)).unwrap().turn(), Color::Black);
}

#[test]
fn a_stopped_search_of_countless_turns_soon_gives_a_legal_one() {
    let position = rolled("knnn4/pppp4/pppp4/8/4QQ2/3Q2Q1/1Q5Q/K1Q1Q1Q1 w - - 0 1", Rule::Three, "5,5,6");
    let limits = Limits::default();
    limits.stop.stop();
    let report = DiceEngine::with_hash_mib(1).search(&position, Dice::NONE, &limits, |_| {});
    assert!(position.after_turn(&moves(&report.lines[0])).is_ok());
    assert!((1_000..5_000).contains(&report.nodes), "{}", report.nodes);
}

#[test]
fn luck_averages_zero_over_the_rolls() {
    for rule in RULES {
        let position = DiceChess::from_fen("r1b1k3/ppp2q2/8/4N3/8/2B5/PP3PP1/R3K3 w Qq - 0 1", rule).unwrap();
        let mut reviewer = Reviewer::new();
        reviewer.limits = Some(Limits::depth(1));
        let luck = |&roll: &Dice| {
            let first = position.with_dice(roll).unwrap().legal_moves()[0];
            roll.chance() * reviewer.judge_dice(&position, roll, first).unwrap().luck.unwrap()
        };
        let lucks: Vec<f32> = rule.rolls().iter().map(luck).collect();
        assert!(lucks.iter().sum::<f32>().abs() < 1e-5, "{rule}");
        assert!(lucks.iter().any(|luck| luck.abs() > 1e-3));
    }
}

#[test]
fn the_engine_beats_random_and_the_review_judges_whole_turns() {
    for rule in RULES {
        let mut reviewer = Reviewer::new();
        reviewer.limits = Some(Limits::depth(1));
        let mut marks = 0;
        let standing = against_random(rule, 6, |played| {
            assert_eq!(played.complaint, None);
            let review = reviewer.dice(&played.game, &[], |_, _| {});
            assert_eq!(review.moves.len(), played.game.moves().len());
            for (reviewed, before) in review.moves.iter().zip(played.game.positions()) {
                assert_eq!((reviewed.mover, reviewed.continues_turn), (before.turn(), before.is_within_turn()));
                assert_eq!(reviewed.dice.is_none(), reviewed.continues_turn);
                assert!(!reviewed.continues_turn || reviewed.loss == 0.0 && reviewed.luck == Some(0.0));
            }
            let [white, black] = Color::ALL.map(|color| review.side(color));
            assert!((white.luck - black.luck - played.luck.unwrap()).abs() < 1e-4);
            assert_eq!(review.side(played.first).loss, 0.0);
            marks += review.side(!played.first).marks.iter().sum::<usize>();
        });
        assert!(standing.wins >= 5 && marks > 5, "{rule}: {standing:?}");

        let mut tournament = Tournament::default();
        tournament.add([7, 3], standing);
        let placings = tournament.placings();
        assert_eq!((placings[0].player, placings[1].losses), (7, standing.wins));
        assert!(placings[0].rating > 100.0 && placings[0].margin.unwrap() > 0.0);
    }
}

#[test]
fn a_flaw_gives_the_true_odds() {
    // The king steps onto the rook's file, instead of staying off it.
    let position = rolled("4r2k/6pp/8/8/8/8/PPP5/2RK4 w - - 0 1", Rule::Three, "2,3,6");
    let judged = Reviewer::new().judge_turn(&position, Dice::NONE, &position.parse_turn("d1e2").unwrap()).unwrap();
    assert_eq!(judged.mark, Some(Mark::Blunder));
    assert_eq!(judged.flaw.unwrap().to_string(), "the next roll may take your king: 91 in 216");

    let check = DiceChess::from_fen("4k3/8/8/8/8/8/8/K3R3 b - -", Rule::Two).unwrap();
    assert_eq!(Threat::to_king(&check, Color::Black).unwrap().to_string(), "16 in 36");
}

#[test]
fn rollouts_take_luck_out_without_moving_the_average() {
    // Each side has only its king, and White's is two steps from Black's.
    let position = DiceChess::from_fen("k7/8/K7/8/8/8/8/8 w - - 99 90", Rule::Three).unwrap();
    let exact = DiceEngine::with_hash_mib(1).survey(&position, &Limits::depth(8), |_| {}).score;
    let mean = Rollout::new(400).position(&position);
    assert!((mean.value().unwrap() - f64::from(exact)).abs() < 2.0 * mean.margin().unwrap(), "{mean:?} for {exact}");

    let start = DiceChess::new(Rule::Three).with_dice("1,1,6".parse().unwrap()).unwrap();
    let turns = ["f2f3,e1f2,g2g4", "e2e4", "e2e3,e1e2,a2a3"]
        .map(|text| start.parse_turn(text).map_or(vec![], |turn| turn.to_vec()));
    let lines = Rollout::new(4).turns(&start, Dice::NONE, &turns, |_| {});
    assert_eq!(lines.iter().map(|line| line.index).sum::<usize>(), 2);
    assert!(lines.iter().all(|line| line.mv == turns[line.index][0] && line.score.count() == 4));
}
