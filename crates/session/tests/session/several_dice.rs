//! Games in play with two and three dice.

use std::time::Duration;

use rookroll_core::{Color, Position};
use rookroll_dice::Face;
use rookroll_notation::GameTree;
use rookroll_session::play::{Action, Offer, Phase, Play, Settings};
use rookroll_session::{Participant, Refusal};

use crate::play::{START, mv, people, said};
use crate::shallow;

pub(crate) const THREE: &str = "[Variant \"Dice Chess\"] [DiceRule \"three\"]";
pub(crate) const TWO: &str = "[Variant \"Dice Chess\"] [DiceRule \"two\"]";
const OPENING: &str = "1. e4 {[%roll 1,2,3]} Nf3 Bc4 1... e5 {[%roll 1,1,1]} d6 a6";

pub(crate) fn faces(digits: &str) -> Vec<Face> {
    digits.chars().map(|digit| digit.to_string().parse().unwrap()).collect()
}

fn roll(digits: &str) -> Action {
    Action::Roll { faces: faces(digits) }
}

/// Two people after these moves, with this roll made.
fn rolled(moves: &str, digits: &str, change: impl FnOnce(&mut Settings)) -> Play {
    people(&format!("{THREE} {moves} *"), |settings| {
        settings.rolls = faces(digits);
        change(settings);
    })
}

fn refusal(play: &mut Play, action: Action) -> String {
    play.apply(action, START).unwrap_err().to_string()
}

fn spent(play: &Play) -> Vec<bool> {
    play.turn().roll().unwrap().spent
}

#[test]
fn each_move_spends_a_die_and_only_moves_that_keep_the_turn_legal_are_offered() {
    let mut play = rolled("", "321", |_| {});
    let offered: Vec<String> = play.view(START).board.choices.into_iter().map(|choice| choice.san).collect();
    assert!(offered.contains(&"e4".to_owned()) && !offered.contains(&"a4".to_owned()), "{offered:?}");
    assert!(refusal(&mut play, mv("a4")).contains("bishop die unused"));
    assert_eq!(said(&mut play, mv("Nf3")), "White plays 1. Nf3.");
    assert_eq!(spent(&play), [false, true, false]);
    assert_eq!(play.turn().roll().unwrap().to_string(), "White has a pawn and a bishop left");
    assert!(refusal(&mut play, mv("e4 Bc4 d4")).contains("the turn is over"));
    assert_eq!(play.record().main_line().count(), 1);
    said(&mut play, mv("e2e4,bc4"));
    assert_eq!(play.position().turn(), Color::Black);
}

#[test]
fn an_undone_move_keeps_the_roll_the_dice_to_come_and_the_time_that_was_used() {
    let second = Duration::from_secs;
    let mut play = rolled(OPENING, "112", |settings| settings.time_control = "60+5".parse().ok());
    let mut straight = play.clone();
    assert_eq!(play.apply(Action::Undo, START), Err(Refusal::TurnNotBegun));
    play.apply(mv("d4 Nc3"), second(4)).unwrap();
    assert_eq!(play.apply_as(Color::Black, Action::Undo, second(5)), Err(Refusal::NotYourTurn));
    play.apply_as(Color::White, Action::Undo, second(6)).unwrap();
    play.apply_as(Color::White, Action::TakeBack, second(7)).unwrap();
    assert_eq!((play.turn().rolls(), play.view(START).offer), (&faces("112")[..], None));
    for play in [&mut play, &mut straight] {
        play.apply(mv("h3 a3"), second(8)).unwrap();
        assert_eq!(play.clocks(second(9)), Some([second(51), second(60)]));
        play.apply(mv("Nc3"), second(10)).unwrap();
        assert_eq!(play.clocks(second(11)), Some([second(55), second(59)]));
    }
    assert_eq!(play.record(), straight.record());
    assert_eq!(play.record().to_string().matches("[%clk").count(), 1);
}

#[test]
fn a_take_back_goes_to_the_start_of_a_turn_with_its_roll() {
    let mut play = rolled(OPENING, "112", |_| {});
    said(&mut play, mv("d4"));
    play.apply_as(Color::Black, Action::TakeBack, START).unwrap();
    assert_eq!(play.view(START).offer, Some(Offer::TakeBack(Color::Black)));
    assert!(said(&mut play, Action::Accept).contains("1... e5 d6 a6 is taken back."));
    assert_eq!((play.record().main_line().count(), play.turn().rolls()), (3, &faces("111")[..]));
}

#[test]
fn a_draw_is_offered_and_claimed_between_turns() {
    let mut play = rolled("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 98 80\"]", "444", |_| {});
    said(&mut play, mv("Ra2 Ra3"));
    assert_eq!(play.apply(Action::Claim { text: None }, START), Err(Refusal::WithinTurn));
    assert_eq!(play.apply(Action::Draw { side: None }, START), Err(Refusal::WithinTurn));
    assert!(said(&mut play, Action::Claim { text: Some("Ra4".into()) }).contains("1/2-1/2"));
}

#[test]
fn real_dice_are_given_together_or_one_by_one() {
    let mut play = people(&format!("{THREE} *"), |settings| settings.own_dice = true);
    assert_eq!(said(&mut play, roll("5")), "White rolled a queen so far (dice: 5).");
    assert!(refusal(&mut play, mv("e4")).contains("each of the 3 dice"));
    assert!(refusal(&mut play, roll("123")).contains("three dice, and the roll has 4"));
    assert_eq!(said(&mut play, roll("45")), "White rolled a rook and two queens: no move (dice: 4,5,5).");
    said(&mut play, Action::Pass);
    for action in [roll("112"), mv("e5 Nf6"), Action::TakeBackRoll] {
        said(&mut play, action);
    }
    assert_eq!((play.phase(), play.record().main_line().count()), (Phase::Roll, 1));
}

#[test]
fn two_dice_allow_either_piece_or_any_on_doubles_and_check_counts() {
    let mut play = people(&format!("{TWO} 1. e4 f6 *"), |settings| settings.own_dice = true);
    said(&mut play, roll("12"));
    assert!(refusal(&mut play, mv("Qh5")).contains("a queen cannot move"));
    said(&mut play, Action::TakeBackRoll);
    assert!(said(&mut play, roll("66")).contains("any piece may move"));
    assert!(said(&mut play, mv("Qh5")).contains("Qh5+. Check!"));
    assert!(said(&mut play, roll("24")).contains("no move"));
    for action in [Action::Pass, roll("15")] {
        said(&mut play, action);
    }
    assert!(said(&mut play, mv("Qxe8")).contains("(1-0)"));
}

#[test]
fn the_tutor_judges_a_whole_turn_and_a_hint_gives_one() {
    let mut play = rolled("[FEN \"4k3/8/8/8/8/8/r6r/1R2K3 w - - 0 1\"]", "446", |settings| settings.tutor = true);
    let hint = said(&mut play, Action::Hint);
    assert!(hint.split(". Your").next().unwrap().ends_with("Rxe8#"), "{hint}");
    assert_eq!(said(&mut play, mv("Rc1")), "White plays 1. Rc1.");
    let warning = said(&mut play, mv("Rd1 Kf2"));
    assert!(
        warning.contains("Rc1 Rd1 Kf2 is a blunder") && warning.ends_with("play Kf2 again to confirm."),
        "{warning}"
    );
    assert!(said(&mut play, mv("Kf2")).starts_with("White plays 1. Kf2."));
}

#[test]
fn the_ai_searches_once_for_a_turn_and_can_take_one_up_in_its_middle() {
    let mut settings = Settings::new(1);
    settings.players.reverse();
    settings.rolls = faces("122");
    let mut play = Play::new(format!("{THREE} *").parse().unwrap(), settings, START);
    let question = play.question(START).unwrap();
    play.answer(question.ticket(), shallow(question, 1), START).unwrap();
    assert_eq!((play.phase(), play.record().main_line().count()), (Phase::Ai, 1));
    assert!(matches!(play.question(START).unwrap().ask(drop), rookroll_session::Answer::Move(_)));

    let saved: GameTree = play.record().to_string().parse().unwrap();
    let mut resumed = Play::new(saved.clone(), Settings::new(0).resumed(&saved).unwrap(), START);
    said(&mut resumed, Action::Tick);
    assert_eq!((resumed.position().turn(), resumed.record().main_line().count()), (Color::Black, 3));
}

#[test]
fn the_random_player_finishes_a_game_of_each_kind_that_its_seed_repeats() {
    for tags in ["", TWO, THREE] {
        let game = |seed| {
            let mut settings = Settings::new(seed);
            settings.players = [Participant::Random, "random".parse().unwrap()];
            let mut play = Play::new(format!("{tags} *").parse().unwrap(), settings, START);
            while play.phase() != Phase::Over {
                let action = if play.phase() == Phase::Pass { Action::Pass } else { Action::Tick };
                said(&mut play, action);
            }
            play.record().main_moves().collect::<Vec<_>>()
        };
        assert_eq!(game(1), game(1));
        assert_ne!(game(1), game(2));
    }
}
