//! The schedule.

use std::time::Duration;

use rookroll_coach::cards::{Day, Deck, Grade, ImportError, Memory};
use rookroll_core::Color;
use rookroll_library::Library;
use rookroll_session::practice::{Action, Exercise, Phase, Practice};

const CARO: &str = "1. e4 c6 2. d4 (2. Nc3 d5 3. d4 dxe4) 2... d5 3. Nc3 dxe4 *";
const BACK_RANK: &str = "[PuzzleRating \"1500\"] [FEN \"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\"] 1. Ra8# *";

pub(crate) fn library() -> Library {
    Library::in_memory(&rookroll_library::Memory::new(None), Duration::default).unwrap()
}

fn keep(deck: &mut Deck<'_>, pgn: &str) -> usize {
    deck.keep_repertoire("Caro", Some(Color::Black), &[pgn.parse().unwrap()], None).unwrap()
}

/// Tries each exercise alone: with its own solution, or by asking for that.
pub(crate) fn attempt(deck: &mut Deck<'_>, exercises: Vec<Exercise>, knows: bool) {
    for exercise in exercises {
        let solution = exercise.solution();
        let first = solution.split(' ').nth(1).unwrap();
        let (mut practice, _) = Practice::start([exercise]);
        practice.apply(if knows { Action::Move { text: first.to_owned() } } else { Action::Solution }).unwrap();
        assert_eq!(practice.phase(), Phase::Done);
        deck.record(&practice.take_recalls()).unwrap();
    }
}

fn attempt_due(library: &mut Library, day: u32, knows: bool) {
    let mut deck = Deck::new(library, Day(day));
    let due = deck.due().unwrap();
    attempt(&mut deck, due, knows);
}

fn due(library: &mut Library, day: u32) -> Vec<String> {
    Deck::new(library, Day(day)).due().unwrap().iter().map(Exercise::solution).collect()
}

#[test]
fn a_known_position_waits_ever_longer_and_a_failed_one_stays_due() {
    let library = &mut library();
    assert_eq!(keep(&mut Deck::new(library, Day(0)), CARO), 4);
    let mut days = Vec::new();
    for day in 0..100 {
        if !due(library, day).is_empty() {
            days.push(day);
            attempt_due(library, day, true);
        }
    }
    assert_eq!(days, [0, 2, 13, 59]);
    attempt_due(library, 300, false);
    assert_eq!(due(library, 300).len(), 4);
    attempt_due(library, 300, true);
    let count = Deck::new(library, Day(300)).count().unwrap();
    assert_eq!((count.due, count.total), (0, 4));
    assert!(count.next_in_days.is_some_and(|days| days < 7), "{count:?}");
}

#[test]
fn after_an_edit_only_what_is_new_or_changed_is_due() {
    let library = &mut library();
    keep(&mut Deck::new(library, Day(0)), CARO);
    attempt_due(library, 0, true);
    keep(&mut Deck::new(library, Day(1)), "1. d4 (1. e4 c6 2. d4 d5 3. Nc3 g6) 1... c6 2. e4 d5 *");
    assert_eq!(due(library, 1), ["1... c6", "3... g6"]);
    assert_eq!(Deck::new(library, Day(1)).count().unwrap().total, 4);

    assert!(Deck::new(library, Day(1)).forget_repertoire("Caro").unwrap());
    assert_eq!(Deck::new(library, Day(1)).count().unwrap().total, 0);
    keep(&mut Deck::new(library, Day(1)), CARO);
    assert_eq!(due(library, 1), [""; 0]);
}

#[test]
fn only_so_many_positions_are_new_in_a_day() {
    let library = &mut library();
    let pawn_moves: Vec<String> = ('a'..='h').map(|file| format!("(1. {file}4 e6 2. Nf3 Nh6 3. Ng1 Ng8)")).collect();
    assert_eq!(keep(&mut Deck::new(library, Day(0)), &format!("1. e3 {} c6 *", pawn_moves.join(" "))), 25);
    assert_eq!(due(library, 0).len(), 20);
    attempt_due(library, 0, true);
    assert_eq!((due(library, 0).len(), due(library, 1).len()), (0, 5));
}

#[test]
fn mistakes_and_puzzles_share_the_schedule() {
    let library = &mut library();
    let mut deck = Deck::new(library, Day(0));
    let blunder = || Exercise::all_in(&"1. f3 e5 2. g4?? Qh4# 0-1".parse().unwrap(), None);
    assert_eq!((deck.add(blunder()).unwrap(), deck.add(blunder()).unwrap()), (1, 0));
    attempt(&mut deck, Exercise::all_in(&BACK_RANK.parse().unwrap(), None), false);
    let count = deck.count().unwrap();
    assert_eq!((count.due, count.mistakes, count.puzzles), (2, 1, 1));
    let (_, events) = Practice::start(deck.due().unwrap().pop().unwrap().solved());
    assert_eq!(events[0].to_string(), "White played g4 here. Find a better move.");
}

#[test]
fn progress_moves_to_another_device_and_the_later_version_stays() {
    let phone = &mut library();
    let desk = &mut library();
    let mut deck = Deck::new(phone, Day(0));
    deck.keep_repertoire("Caro", None, &[CARO.parse().unwrap()], Some("/home/anna/caro.pgn")).unwrap();
    attempt(&mut deck, Exercise::all_in(&BACK_RANK.parse().unwrap(), None), true);
    attempt_due(phone, 0, true);
    let export = Deck::new(phone, Day(0)).export().unwrap();
    assert!(!export.contains("anna"));

    assert_eq!(Deck::new(desk, Day(0)).import(&export).unwrap(), 5);
    assert_eq!(Deck::new(desk, Day(0)).export().unwrap(), export);
    assert!(Deck::new(desk, Day(0)).rating(false).unwrap() > 1600);
    attempt_due(desk, 2, true);
    assert_eq!(Deck::new(desk, Day(2)).import(&export).unwrap(), 0);
    assert_eq!((due(desk, 2).len(), due(phone, 2).len()), (0, 4));
}

#[test]
fn the_first_format_of_an_export_is_read_and_a_damaged_or_later_one_is_not() {
    let export = r#"{"rookroll_progress": 1, "repertoires": {}, "ratings": {}, "cards": {
        "puzzle 6k1/5ppp/8/8/8/8/8/R5K1 w - -": {
            "exercise": {"kind": "puzzle", "ply": 0, "pgn": "[FEN \"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\"] 1. Ra8# *"},
            "memory": {"stability": 8.3, "difficulty": 1.0, "first": 0, "last": 0, "due": 8, "attempts": 1}}}}"#;
    let library = &mut library();
    let mut import = |text: &str| Deck::new(library, Day(0)).import(text);
    assert!(matches!(import(&export.replace(": 1,", ": 2,")), Err(ImportError::Newer(2))));
    for damaged in [&export.replace("8.3", "-1"), &export.replace("Ra8", "Rh8"), &export[..200], "[]", ""] {
        assert!(matches!(import(damaged), Err(ImportError::Unreadable(_))), "{damaged}");
    }
    assert_eq!(import(export).unwrap(), 1);
    assert_eq!((due(library, 7).len(), due(library, 8)), (0, vec!["1. Ra8#".to_owned()]));
}

/// The figures are those of the Python package `fsrs` 6, without learning steps or fuzz.
#[test]
fn the_scheduler_agrees_with_the_reference_implementation() {
    use Grade::{Again, Easy, Good};
    let agrees = |first, later: &[(u32, Grade)], stability: f64, difficulty: f64| {
        let memory =
            later.iter().fold(Memory::new(first, Day(0)), |memory, &(day, grade)| memory.after(grade, Day(day)));
        assert!(
            (memory.stability - stability).abs() < 1e-3 && (memory.difficulty - difficulty).abs() < 1e-3,
            "{memory:?}"
        );
    };
    agrees(Good, &[(2, Good), (13, Good), (59, Again), (59, Good), (63, Good)], 8.8564, 7.3657);
    agrees(Again, &[(0, Again), (0, Good), (1, Good), (30, Good)], 5.143, 8.7656);
    agrees(Easy, &[(8, Good), (20, Again)], 2.5917, 7.027);
}
