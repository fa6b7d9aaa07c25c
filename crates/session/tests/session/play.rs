//! A game in play.

use std::time::Duration;

use rookroll_core::{Color, Move};
use rookroll_dice::Face;
use rookroll_notation::GameTree;
use rookroll_session::play::{Action, Phase, Play, Settings};
use rookroll_session::{Answer, Participant, Refusal};

use crate::shallow;

pub(crate) const START: Duration = Duration::ZERO;

pub(crate) fn people(pgn: &str, change: impl FnOnce(&mut Settings)) -> Play {
    let mut settings = Settings::new(1);
    settings.players[1] = Participant::Human;
    change(&mut settings);
    Play::new(pgn.parse().unwrap(), settings, START)
}

pub(crate) fn mv(text: &str) -> Action {
    Action::Move { text: text.to_owned() }
}

/// All that is said after an action, once the AI has answered.
pub(crate) fn said(play: &mut Play, action: Action) -> String {
    let mut events = play.apply(action, START).unwrap();
    while let Some(question) = play.question(START) {
        events.extend(play.answer(question.ticket(), shallow(question, 3), START).unwrap());
    }
    events.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_side_that_cannot_mate_does_not_win() {
    let knight_against_queen = "[FEN \"4k3/8/8/8/8/8/n7/3QK3 b - - 0 1\"] 1... Ke7 *";
    let mut play = people(knight_against_queen, |settings| settings.time_control = "10".parse().ok());
    assert_eq!(play.apply(Action::Tick, Duration::from_secs(9)), Ok(Vec::new()));
    assert_eq!(play.apply(mv("Qd2"), Duration::from_secs(10)).unwrap()[0].to_string(), "Draw on time (1/2-1/2).");
    assert_eq!(play.record().tags.get("Termination"), Some("time forfeit"));

    let mut play = people("[FEN \"4k3/8/8/8/8/8/8/3QK3 w - - 0 1\"] *", |_| {});
    assert_eq!(
        said(&mut play, Action::Resign { side: None }),
        "Draw by resignation, as the other side cannot mate (1/2-1/2)."
    );
}

#[test]
fn a_dead_position_ends_the_game_and_can_be_taken_back() {
    let mut play = people("[FEN \"4k3/8/8/1p1p1p1p/1P1P1P2/7P/8/4K3 w - - 0 1\"] *", |_| {});
    assert_eq!(said(&mut play, mv("h4")), "White plays 1. h4. Draw by dead position (1/2-1/2).");
    assert_eq!(said(&mut play, Action::TakeBack), "1. h4 is taken back.");
    assert_eq!((play.phase(), play.record().tags.get("Termination")), (Phase::Human, None));
}

#[test]
fn the_terminations_of_earlier_releases_still_read() {
    let play = people("[Termination \"resignation\"] 1. e4 1-0", |_| {});
    assert_eq!(play.ending().as_deref(), Some("White wins by resignation (1-0)."));
}

#[test]
fn a_seat_acts_for_its_own_side_only() {
    let mut play = people("1. e4 e5 *", |_| {});
    let mut apply = |seat, action| play.apply_as(seat, action, START).map(|events| events.last().unwrap().to_string());
    assert_eq!(apply(Color::Black, mv("Nf3")), Err(Refusal::NotYourTurn));
    assert!(apply(Color::White, Action::TakeBack).unwrap().starts_with("White asks to take a move back."));
    assert_eq!(apply(Color::White, Action::Accept), Err(Refusal::NoOffer));
    assert_eq!(apply(Color::Black, Action::Accept).unwrap(), "1. e4 is taken back.");
    assert_eq!(apply(Color::Black, Action::Resign { side: None }).unwrap(), "White wins by resignation (1-0).");
}

#[test]
fn a_view_does_not_give_the_seed_away() {
    let play = people("[Variant \"Dice Chess\"] [DiceRule \"reroll\"] *", |settings| settings.seed = 987_654_321);
    assert!(play.record().to_string().contains("987654321"));
    assert!(!serde_json::to_string(&play.view(START)).unwrap().contains("987654321"));
}

#[test]
fn a_late_or_wrong_answer_plays_nothing() {
    let mut play = Play::new(GameTree::default(), Settings::new(1), START);
    play.apply(mv("e4"), START).unwrap();
    let late = play.question(START).unwrap();
    play.apply(Action::TakeBack, START).unwrap();
    play.apply(mv("d4"), START).unwrap();
    assert_eq!(play.answer(late.ticket(), shallow(late, 1), START), Ok(Vec::new()));
    let ticket = play.question(START).unwrap().ticket();
    assert_eq!(play.answer(ticket, Answer::Move(Move::PASS), START), Err(Refusal::BadAnswer));
    assert_eq!(play.phase(), Phase::Ai);
}

#[test]
fn the_tutor_stops_a_mistake_once() {
    let mut play = people("1. f3 e5 *", |settings| settings.tutor = true);
    assert!(said(&mut play, mv("g4")).starts_with("g4 is a blunder, as it allows mate in 1. Your chances fall from"));
    assert_eq!(said(&mut play, mv("g2g4")), "White plays 2. g4.");
    assert!(said(&mut play, mv("Qh4")).ends_with("Black wins by checkmate (0-1)."));
}

#[test]
fn a_king_in_danger_is_shown_and_tutored() {
    let pgn = "[Variant \"Dice Chess\"] [DiceRule \"pass\"] 1. e4 f5 2. Qh5 *";
    let mut play = people(pgn, |settings| {
        settings.own_dice = true;
        settings.tutor = true;
    });
    let danger: Vec<String> = play.view(START).board.danger.iter().map(ToString::to_string).collect();
    assert_eq!(danger, ["White's king: safe", "Black's king: 1 in 6 (queen)"]);
    said(&mut play, Action::Roll { faces: vec![Face::Pawn] });
    assert!(said(&mut play, mv("a6")).contains("a queen roll takes your king: 1 in 6"));
    assert!(said(&mut play, Action::Hint).starts_with("Hint: g6. Your chances: g6 "));
}

#[test]
fn another_programs_time_control_starts_no_clock() {
    let play = people("[TimeControl \"40/7200:3600\"] 1. e4 *", |_| {});
    assert_eq!(play.record().tags.get("TimeControl"), Some("40/7200:3600"));
    assert_eq!(Settings::new(1).resumed(play.record()).unwrap().time_control, None);
}
