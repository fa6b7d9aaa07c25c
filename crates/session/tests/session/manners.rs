//! Offers, claims, clocks and endings between two people.

use std::time::Duration;

use rookroll_core::{Color, Reason, Role, Square};
use rookroll_notation::GameTree;
use rookroll_session::Refusal;
use rookroll_session::play::{Action, Offer, Phase, Play, Presence, Settings};
use rookroll_session::termination::Ending;

use crate::play::{START, mv, people, said};

const DRAW: Action = Action::Draw { side: None };

fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn timed(pgn: &str) -> Play {
    people(pgn, |settings| settings.time_control = "300".parse().ok())
}

fn reopened(play: &Play, now: Duration) -> Play {
    let saved: GameTree = play.record().to_string().parse().unwrap();
    let settings = Settings::fresh(9).resumed(&saved).unwrap();
    Play::new(saved, settings, now)
}

#[test]
fn no_draw_is_agreed_before_each_side_has_moved() {
    let after_e4 = "[FEN \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\"] *";
    let passes = "[Variant \"Dice Chess\"] [DiceRule \"pass\"] 1. e4 -- 2. d4 *";
    for pgn in ["*", "1. e4 *", after_e4, passes] {
        assert_eq!(people(pgn, |_| {}).apply(DRAW, START), Err(Refusal::TooEarlyForDraw), "{pgn}");
    }
    assert!(people("1. Nf3 Nf6 2. Ng1 Ng8 *", |_| {}).apply(DRAW, START).is_ok());
}

#[test]
fn a_claim_may_name_its_move() {
    let mut play = people("[FEN \"6k1/7p/8/8/8/8/1P6/K1R5 b - - 99 80\"] *", |_| {});
    let claim = |text: &str| Action::Claim { text: Some(text.to_owned()) };
    assert_eq!(play.view(START).claiming_moves.len(), 4);
    assert_eq!(play.apply(claim("h5"), START), Err(Refusal::NoClaimAfterMove));
    assert_eq!(said(&mut play, claim("Kh8")), "Black plays 80... Kh8. Draw by the 50-move rule (1/2-1/2).");

    let mut play = people("[FEN \"6k1/8/6K1/8/8/8/8/R7 w - - 99 80\"] *", |_| {});
    assert!(said(&mut play, claim("Ra8")).ends_with("White wins by checkmate (1-0)."));
}

#[test]
fn an_offer_outlasts_a_restart_and_only_its_maker_withdraws_it() {
    let mut play = people("1. e4 e5 *", |_| {});
    play.apply(Action::Draw { side: Some(Color::Black) }, START).unwrap();
    let mut play = reopened(&play, START);
    assert_eq!(play.view(START).offer, Some(Offer::Draw(Color::Black)));
    assert_eq!(play.apply_as(Color::White, Action::Withdraw, START), Err(Refusal::NoOffer));
    play.apply_as(Color::Black, Action::Withdraw, START).unwrap();
    assert_eq!(reopened(&play, START).apply(Action::Accept, START), Err(Refusal::NoOffer));
}

#[test]
fn the_side_that_is_named_resigns() {
    let mut play = people("1. e4 *", |_| {});
    let white_resigns = Action::Resign { side: Some(Color::White) };
    assert_eq!(play.apply_as(Color::Black, white_resigns.clone(), START), Err(Refusal::Watching));
    said(&mut play, white_resigns);
    let ending = play.view(START).outcome.unwrap();
    assert_eq!((ending.winner, ending.reason), (Some(Color::Black), Some(Reason::Resignation)));
}

#[test]
fn a_game_is_aborted_only_until_each_side_has_moved() {
    assert_eq!(people("1. e4 e5 *", |_| {}).apply(Action::Abort, START), Err(Refusal::TooLateToAbort));
    let mut play = timed("1. e4 *");
    said(&mut play, Action::Abort);
    let view = reopened(&play, START).view(at(999));
    assert_eq!((view.phase, view.seats[1].is_running), (Phase::Over, false));
    assert!(view.outcome.is_some_and(|ending| ending.is_abandoned && ending.result == "*"));
}

#[test]
fn a_game_is_claimed_after_a_minute_of_the_absent_players_own_turn() {
    let mut play = people("1. e4 e5 *", |_| {});
    let claim = |play: &mut Play, now| play.apply_as(Color::White, Action::ClaimAbsence { draw: false }, at(now));
    play.set_presence(Color::Black, Presence::Away, START);
    assert_eq!(claim(&mut play, 100), Err(Refusal::NotAbsent));
    play.apply(mv("Nf3"), at(100)).unwrap();
    assert_eq!(play.view(at(159)).seats[1].claim_in_ms, Some(1000));
    assert_eq!(claim(&mut play, 159), Err(Refusal::NotAbsent));
    assert_eq!(claim(&mut play, 160).unwrap()[0].to_string(), "White wins, as Black has left (1-0).");
}

#[test]
fn clocks_wait_for_the_friend_and_for_the_first_real_move() {
    let passed = timed("[Variant \"Dice Chess\"] [DiceRule \"pass\"] 1. -- *");
    assert_eq!(passed.clocks(at(50)), Some([at(300); 2]));
    let mut play = timed("1. e4 *");
    play.set_presence(Color::Black, Presence::Awaited, START);
    play.set_presence(Color::Black, Presence::Here, at(1000));
    assert_eq!(play.clocks(at(1010)), Some([at(300), at(290)]));
}

#[test]
fn a_restart_gives_no_time_back() {
    let mut play = timed("1. e4 *");
    play.note_clock(at(100));
    let mut play = reopened(&play, at(5));
    assert_eq!(play.clocks(at(5)), Some([at(300), at(200)]));
    play.apply(Action::Tick, at(205)).unwrap();
    assert_eq!(reopened(&play, START).clocks(START), Some([at(300), at(0)]));
}

#[test]
fn the_view_has_premoves_captures_and_the_lead() {
    let view = people("1. e4 d5 2. exd5 *", |_| {}).view(START);
    let reach = |from| view.premoves.iter().find(|premove| premove.from == from).map(|premove| &premove.to[..]);
    assert_eq!(reach(Square::A2), Some(&[Square::A3, Square::B3, Square::A4][..]));
    assert!([Square::G1, Square::H1, Square::C1].iter().all(|square| reach(Square::E1).unwrap().contains(square)));
    assert_eq!(reach(Square::D8), None);
    assert_eq!((&view.seats[0].captured[..], view.seats[0].lead, view.seats[1].lead), (&[Role::Pawn][..], 1, 0));
}

#[test]
fn the_endings_of_other_sites_are_data_too() {
    let reason = |pgn: &str| Ending::of(&pgn.parse().unwrap()).map(|ending| ending.reason);
    assert_eq!(reason("[Termination \"Time forfeit\"] 1. e4 1-0"), Some(Some(Reason::Timeout)));
    assert_eq!(reason("[Termination \"anna won by resignation\"] 1. e4 1-0"), Some(Some(Reason::Resignation)));
    assert_eq!(reason("1. f3 e5 2. g4 Qh4# *"), Some(Some(Reason::Checkmate)));
    assert_eq!((reason("[Termination \"Normal\"] 1. e4 1-0"), reason("1. e4 *")), (Some(None), None));
}
