//! Seeded random actions: nothing panics, a refusal changes nothing, and what is saved resumes to the same state.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::{Chess, Color, Position};
use rookroll_dice::{DiceChess, Face, Rule};
use rookroll_notation::{AnyPosition, GameTree};
use rookroll_session::play::{Action, Phase, Play, Settings, View};

use crate::{shallow, through_json};

const FENS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 30",
    "4k3/8/8/8/8/8/4p3/K6N b - - 96 80",
    "7k/8/1p1p1p2/1P1P1Pp1/8/6P1/8/K7 w - - 0 50",
];

pub(crate) fn pick<T: Clone>(rng: &mut ChaCha8Rng, items: &[T]) -> T {
    items[rng.random_range(0..items.len())].clone()
}

pub(crate) fn start(rng: &mut ChaCha8Rng) -> AnyPosition {
    let fen = pick(rng, &FENS);
    if rng.random_ratio(3, 4) {
        DiceChess::from_fen(fen, pick(rng, &Rule::ALL)).unwrap().into()
    } else {
        fen.parse::<Chess>().unwrap().into()
    }
}

fn settings(rng: &mut ChaCha8Rng) -> Settings {
    let mut settings = pick(rng, &[Settings::new, Settings::fresh])(rng.random());
    settings.players =
        [(); 2].map(|()| pick(rng, &["human", "human", "human", "human", "ai:beginner", "random"]).parse().unwrap());
    settings.own_dice = rng.random();
    settings.tutor = rng.random_ratio(1, 4);
    settings.time_control = pick(rng, &["3+0.1", "60", "none"]).parse().ok();
    settings
}

fn action(rng: &mut ChaCha8Rng, play: &Play) -> Action {
    let view = play.view(Duration::ZERO);
    let choices = view.board.choices;
    match (play.phase(), rng.random_ratio(3, 4)) {
        (_, true) if view.offer.is_some() && rng.random() => {
            pick(rng, &[Action::Accept, Action::Decline, Action::Withdraw])
        }
        (Phase::Human, true) => {
            let choice = pick(rng, &choices);
            Action::Move { text: if rng.random() { choice.san } else { choice.uci.to_string() } }
        }
        (Phase::Roll, true) => Action::Roll { faces: vec![pick(rng, &Face::ALL)] },
        (Phase::Pass, true) => Action::Pass,
        _ => {
            let text =
                pick(rng, &["", "e4", "--", "0000", "Kd8", "é♞", "a \"b\" \\ {c}\n[d]", "?", " Anna "]).to_owned();
            let faces = (0..rng.random_range(0..4)).map(|_| pick(rng, &Face::ALL)).collect();
            let side = pick(rng, &[None, Some(Color::White), Some(Color::Black)]);
            let actions = [
                Action::Name { color: pick(rng, &Color::ALL), name: text.clone() },
                Action::Move { text },
                Action::Roll { faces },
                Action::Tutor { on: rng.random_ratio(1, 4) },
                Action::Pass,
                Action::Tick,
                Action::Hint,
                Action::TakeBack,
                Action::TakeBack,
                Action::TakeBackRoll,
                Action::Undo,
                Action::Draw { side: None },
                Action::Draw { side },
                Action::Claim { text: None },
                Action::Claim { text: choices.first().map(|choice| choice.san.clone()) },
                Action::ClaimAbsence { draw: false },
                Action::Withdraw,
                Action::Abort,
                Action::Accept,
                Action::Decline,
                Action::Resign { side },
            ];
            pick(rng, &actions)
        }
    }
}

/// The record has no clock for the turn in which a game ended, and nothing of the tutor's thinking.
fn lasting(mut view: View, is_judging: bool) -> View {
    view.judged = None;
    for seat in &mut view.seats {
        seat.clock_ms = seat.clock_ms.filter(|_| view.phase != Phase::Over);
        seat.is_running &= !is_judging;
    }
    view
}

#[test]
fn what_is_saved_resumes_to_the_same_state() {
    let mut kinds = BTreeSet::new();
    for seed in 0..120 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut now = Duration::ZERO;
        let mut play = Play::new(GameTree::new(start(rng)), settings(rng), now);
        for _ in 0..60 {
            now += Duration::from_millis(100 * rng.random_range(0..4));
            let before = play.clone();
            let action = through_json(&action(rng, &play));
            let result = match (play.question(now), rng.random_range(0..8)) {
                (Some(question), 1..) => play.answer(question.ticket(), shallow(question, 1), now),
                (_, 0..3) => play.apply_as(pick(rng, &Color::ALL), action, now),
                _ => play.apply(action, now),
            };
            let view = play.view(now);
            let Ok(events) = result else {
                assert_eq!((play.record(), view), (before.record(), before.view(now)), "seed {seed}");
                continue;
            };
            assert!(play.record() == before.record() || play.revision() > before.revision(), "seed {seed}");
            assert_eq!(through_json(&view), view);
            for event in &events {
                assert_eq!(through_json(event).to_string(), event.to_string());
                kinds.insert(serde_json::to_value(event).unwrap()["type"].to_string());
            }

            play.note_clock(now);
            let text = play.record().to_string();
            let saved: GameTree = text.parse().unwrap();
            let settings = Settings::new(0).resumed(&saved).unwrap();
            if saved.tags.get("FreshDice").is_none() {
                assert_eq!(&settings, play.settings(), "seed {seed}:\n{text}");
            } else if view.phase != Phase::Over {
                assert_eq!(saved.tags.get("Seed"), None, "seed {seed}");
            }
            let resumed = Play::new(saved, settings, now);
            let is_judging = view.judged.is_some();
            assert_eq!(lasting(resumed.view(now), is_judging), lasting(view, is_judging), "seed {seed}:\n{text}");
            assert_eq!(resumed.position().key(), play.position().key());
        }
    }
    assert_eq!(kinds.len(), 14, "not every kind of event came up: {kinds:?}");
}
