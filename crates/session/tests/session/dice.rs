//! Dice that cannot be foreseen, and the players' own die.

use std::collections::BTreeSet;

use rookroll_dice::Face;
use rookroll_notation::GameTree;
use rookroll_session::play::{Action, Phase, Play, Settings};
use rookroll_session::{Participant, Refusal};

use crate::play::{START, mv, people, said};

const REROLL: &str = "[Variant \"Dice Chess\"] [DiceRule \"reroll\"] *";
const PASS: &str = "[Variant \"Dice Chess\"] [DiceRule \"pass\"] *";

fn between_people(mut settings: Settings) -> Play {
    settings.players[1] = Participant::Human;
    Play::new(REROLL.parse().unwrap(), settings, START)
}

/// Plays the first choice, and gives the rolls that follow.
fn next_rolls(play: &mut Play) -> Vec<u8> {
    let first = play.view(START).board.choices.remove(0);
    play.apply(mv(&first.san), START).unwrap();
    play.turn().rolls().iter().map(|face| face.number()).collect()
}

fn saved(play: &Play) -> GameTree {
    play.record().to_string().parse().unwrap()
}

#[test]
fn after_a_take_back_the_roll_stays_and_later_ones_are_fresh_unless_a_seed_was_given() {
    let kinds_of_reply = |settings| {
        let mut play = between_people(settings);
        let seen = play.turn().rolls().to_vec();
        let reply = |_| {
            let rolls = next_rolls(&mut play);
            play.apply(Action::TakeBack, START).unwrap();
            assert_eq!(play.turn().rolls(), seen);
            rolls
        };
        (0..20).map(reply).collect::<BTreeSet<_>>().len()
    };
    assert_eq!(kinds_of_reply(Settings::new(3)), 1);
    assert!(kinds_of_reply(Settings::fresh(3)) > 5);
}

#[test]
fn a_copy_of_a_saved_game_does_not_show_the_dice_to_come() {
    let play = between_people(Settings::fresh(3));
    let tree = saved(&play);
    assert_eq!(tree.tags.get("Seed"), None);
    let reply = |random| {
        let mut copy = Play::new(tree.clone(), Settings::fresh(random).resumed(&tree).unwrap(), START);
        assert_eq!(copy.turn().rolls(), play.turn().rolls());
        next_rolls(&mut copy)
    };
    assert!((0..20).map(reply).collect::<BTreeSet<_>>().len() > 5);
}

#[test]
fn a_finished_game_tells_the_seed_that_repeats_it_until_it_goes_on() {
    let mut play = between_people(Settings::fresh(3));
    let rolls: Vec<_> = (0..6).map(|_| next_rolls(&mut play)).collect();
    play.apply(Action::Resign { side: None }, START).unwrap();
    let tree = saved(&play);
    let mut again = between_people(Settings::new(tree.tags.get("Seed").unwrap().parse().unwrap()));
    assert_eq!((0..6).map(|_| next_rolls(&mut again)).collect::<Vec<_>>(), rolls);

    let mut resumed = Play::new(tree.clone(), Settings::fresh(4).resumed(&tree).unwrap(), START);
    for play in [&mut play, &mut resumed] {
        play.apply(Action::TakeBack, START).unwrap();
        assert_eq!(play.record().tags.get("Seed"), None);
        assert_ne!(play.settings().seed, again.settings().seed);
    }
}

fn roll(face: Face) -> Action {
    Action::Roll { faces: vec![face] }
}

#[test]
fn a_pass_is_taken_back_with_its_roll() {
    let mut play = people(PASS, |settings| settings.own_dice = true);
    said(&mut play, roll(Face::Queen));
    said(&mut play, Action::Pass);
    said(&mut play, Action::TakeBack);
    assert_eq!((play.phase(), play.record().main_line().count()), (Phase::Roll, 0));
}

#[test]
fn the_computers_roll_is_mended_alone() {
    let mut settings = Settings::new(1);
    settings.own_dice = true;
    let mut play = Play::new(PASS.parse().unwrap(), settings, START);
    assert_eq!(play.apply(Action::TakeBackRoll, START), Err(Refusal::NoRollToTakeBack));
    for action in [roll(Face::Pawn), mv("e4"), roll(Face::Knight), Action::TakeBackRoll] {
        said(&mut play, action);
    }
    assert_eq!((play.phase(), play.record().main_line().count()), (Phase::Roll, 1));
    assert!(said(&mut play, roll(Face::Pawn)).starts_with("Black rolled a pawn"));
}
