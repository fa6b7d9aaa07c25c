//! Practice.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::Color;
use rookroll_session::practice::{Action, Event, Exercise, Phase, Practice};

use crate::random_play::pick;
use crate::{shallow, through_json};

const LADDER: &str = "[FEN \"7k/8/8/8/8/8/R7/1R4K1 w - - 0 1\"] 1. Ra7 Kg8 2. Rb8# *";
const STUDY: &str =
    "[FEN \"r3k3/8/8/3N4/8/8/4P3/4K3 w - - 0 1\"] {Win a rook.} 1. Nc7+ (1. Nb6? {Too slow.}) Kd7 2. Nxa8 *";
const HUNG_QUEEN: &str = "1. e4 e5 2. Nf3 Qh4?? 3. a3?? *";
const DICE: &str = "[Variant \"Dice Chess\"] [DiceRule \"pass\"] [FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]
1. Ra8 {[%roll 4]} -- {[%roll 2]} 2. Rxe8 {[%roll 4]} *";
const THREE_DICE: &str = "[Variant \"Dice Chess\"] [DiceRule \"three\"] [FEN \"7k/7p/8/8/8/8/P7/RN2K3 w - - 0 1\"]
1. a4 {[%roll 1,2,4]} Nc3 Rb1 1... -- {[%roll 2,3,5]} 2. Rb8 {[%roll 4,4,5]} Rxh8 *";

fn exercises(pgns: &[&str], player: Option<Color>) -> Vec<Exercise> {
    pgns.iter().flat_map(|pgn| Exercise::all_in(&pgn.parse().unwrap(), player)).collect()
}

fn think(practice: &mut Practice, mut events: Vec<Event>, depth: u32) -> Vec<Event> {
    while let Some(question) = practice.question() {
        events.extend(practice.answer(question.ticket(), shallow(question, depth)).unwrap());
    }
    events
}

/// All that is said when these words are typed.
pub(crate) fn dialogue(exercises: Vec<Exercise>, words: &str) -> String {
    let (mut practice, events) = Practice::start(exercises);
    let mut events = think(&mut practice, events, 5);
    for word in words.split_whitespace() {
        let action = match word {
            "hint" => Action::Hint,
            "show" => Action::Solution,
            "next" => Action::Next,
            "undo" => Action::Undo,
            text => Action::Move { text: text.to_owned() },
        };
        let said = practice.apply(action).unwrap();
        events.extend(think(&mut practice, said, 5));
    }
    events.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn another_mate_is_accepted_only_if_it_is_as_quick() {
    let said = dialogue(exercises(&[LADDER], None), "Rb7 Ra8 next");
    assert!(said.contains("Rb7 is right, and as good as Ra7. Black replies Kg8. Ra8# is right. Solved!"), "{said}");
    assert!(said.ends_with("Score: 1 of 1 at the first try."), "{said}");
    assert!(dialogue(exercises(&[LADDER], None), "Kf2").contains("Kf2 is not it."));
}

#[test]
fn what_is_failed_comes_back_until_it_is_solved() {
    let said =
        dialogue(exercises(&[STUDY, LADDER], None), "Nb6 hint Nc7 Nxa8 next Ra7 Rb8 next show next Nc7 Nxa8 next");
    for words in ["Win a rook.", "Nb6 is not it. Too slow.", "the knight on d5", "is 1. Nc7+ Kd7 2. Nxa8."] {
        assert!(said.contains(words), "{words}: {said}");
    }
    assert!(said.ends_with("Score: 1 of 2 at the first try, and 1 more at a later one."), "{said}");
}

#[test]
fn a_players_mistakes_are_set() {
    assert_eq!(exercises(&[HUNG_QUEEN], None).len(), 2);
    let said = dialogue(exercises(&[HUNG_QUEEN], Some(Color::White)), "a3 Nxh4");
    assert!(said.starts_with("White played a3 here.") && said.contains("move of the game"), "{said}");
    assert!(said.contains("Nxh4 is right."), "{said}");
}

#[test]
fn any_move_that_avoids_a_mistake_is_right() {
    let fools_mate = || exercises(&["1. f3 e5 2. g4?? Qh4# 0-1"], None);
    for mv in ["Nc3", "e4", "d4", "g3"] {
        assert!(dialogue(fools_mate(), &format!("{mv} next")).ends_with("Score: 1 of 1 at the first try."), "{mv}");
    }
    let said = dialogue(exercises(&["1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6?? 4. Qxf7# 1-0"], None), "a6 g6");
    assert!(said.contains("a6 is not it.") && said.contains("g6 is right"), "{said}");
}

#[test]
fn dice_come_from_the_record() {
    let said = dialogue(exercises(&[DICE], None), "Ra8 Rxe8");
    assert!(said.contains("White rolled a rook (die: 4). Ra8 is right. Black rolled a knight: no move"), "{said}");
    assert!(said.ends_with("Rxe8# is right. Solved!"), "{said}");
}

#[test]
fn the_answer_is_hidden() {
    let spoiled = STUDY.replace("Win a rook.", "Nc7 forks. [%cal Gd5c7]");
    let mut view = Practice::start(exercises(&[&spoiled], None)).0.view();
    view.board.as_mut().unwrap().choices.clear();
    assert!(!serde_json::to_string(&view).unwrap().contains("c7"));
}

#[test]
fn random_actions_keep_the_score_sound() {
    for seed in 0..20 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (mut practice, _) = Practice::start(exercises(&[THREE_DICE, LADDER, DICE, HUNG_QUEEN, STUDY], None));
        for _ in 0..50 {
            if rng.random_ratio(3, 4) {
                think(&mut practice, Vec::new(), 2);
            }
            let before = practice.view();
            let mut actions = vec![
                Action::Hint,
                Action::Solution,
                Action::Next,
                Action::Undo,
                Action::Move { text: "--".to_owned() },
            ];
            let choices = before.board.iter().flat_map(|board| &board.choices);
            actions.extend(choices.map(|choice| Action::Move { text: choice.san.clone() }));
            match practice.apply(through_json(&pick(rng, &actions))) {
                Ok(events) => assert_eq!(through_json(&events), events),
                Err(_) => assert_eq!(practice.view(), before, "seed {seed}"),
            }
            let score = practice.score();
            assert!(score.solved + score.solved_later <= score.tried && score.tried <= practice.positions_set());
        }
        if practice.phase() != Phase::Over {
            assert_eq!(practice.apply(Action::Stop).unwrap(), [Event::Finished(practice.score())]);
        }
    }
}
