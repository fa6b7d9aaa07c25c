//! What practice makes of repertoires, puzzles and EPD, and how it goes on later.

use rookroll_core::{Color, Position};
use rookroll_notation::Reader;
use rookroll_session::practice::{Action, Exercise, Kind, Lesson, Practice};

use crate::practice::dialogue;
use crate::through_json;

const BLACK_BOOK: &str =
    "1. e4 (1. d4 d5 2. c4 c6) 1... c6 {Solid.} 2. d4 (2. Nc3 d5) 2... d5 (2... e5? {Too loose.}) *";

fn lesson(file: &str, color: Option<Color>) -> Vec<Exercise> {
    let mut lesson = Lesson::new(color);
    for record in Reader::new(file.as_bytes()).unwrap() {
        lesson.add(&record.unwrap().into_tree().unwrap(), None);
    }
    lesson.finish()
}

fn solutions(file: &str, color: Option<Color>) -> Vec<String> {
    lesson(file, color).iter().map(Exercise::solution).collect()
}

fn solver(file: &str) -> Color {
    lesson(file, None)[0].position().turn()
}

fn play(practice: &mut Practice, moves: &str) {
    for text in moves.split(' ') {
        practice.apply(if text == "next" { Action::Next } else { Action::Move { text: text.to_owned() } }).unwrap();
    }
}

#[test]
fn a_person_who_gave_no_name_is_called_you() {
    let source = |black: &str| {
        let game = format!("[White \"Human\"] [Black \"{black}\"] 1. f3 e5 2. g4?? Qh4# 0-1");
        lesson(&game, None)[0].task().source
    };
    assert_eq!([source("Rookroll (club)"), source("Human")], ["You - Rookroll (club)", "You - Black"]);
}

#[test]
fn every_line_of_a_repertoire_is_set_once() {
    assert_eq!(solutions(BLACK_BOOK, None), ["1... c6 2. d4 d5", "1... c6 2. Nc3 d5", "1... d5 2. c4 c6"]);
    let chapters =
        "1. e4 e5 2. Nf3 Nc6 (2... d6) *\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 *\n\n1. e4 c5 2. c3 *\n\n1. e4 c5 2. c3 *";
    assert_eq!(solutions(chapters, Some(Color::White)), ["1. e4 e5 2. Nf3 Nc6 3. Bb5", "1. e4 c5 2. c3"]);
    let punished = "[Orientation \"white\"] 1. e4 e5 2. Nf3 f6? 3. Nxe5 *";
    assert_eq!(solutions(punished, None), ["1. e4 e5 2. Nf3 f6 3. Nxe5"]);
}

#[test]
fn an_unfinished_game_among_played_ones_is_no_repertoire() {
    assert_eq!(solutions("1. e4 e5 2. Nf3 *\n\n1. d4 d5 1/2-1/2", None), [""; 0]);
}

#[test]
fn a_repertoire_is_for_the_side_that_it_belongs_to() {
    for black in [
        "[Orientation \"black\"] 1. e4 c6 2. d4 *",
        "1. e4 c6 2. d4 d5 *",
        "1. e4 c5 2. Nf3 (2. c3 d5 3. exd5) (2. Nc3 Nc6) d6 3. d4 *",
        "1. e4 e6 2. d4 *\n\n1. d4 e6 *\n\n1. c4 e6 2. g3 *",
        "[Event \"Caro for Black\"] 1. e4 c6 2. d4 *",
    ] {
        assert_eq!(solver(black), Color::Black, "{black}");
    }
    for white in ["1. e4 e5 2. Nf3 *", "1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 *", "[Event \"Against Black\"] 1. e4 *"] {
        assert_eq!(solver(white), Color::White, "{white}");
    }
    assert_eq!(solutions("[Orientation \"white\"] 1. e4 c6 2. d4 *", Some(Color::Black)), ["1... c6"]);
}

#[test]
fn only_the_repertoires_move_is_right_and_its_comments_are_told() {
    let said = dialogue(lesson(BLACK_BOOK, None), "e5 c6 e5 d5");
    let expected = "Play your repertoire as Black. e5 is not it. It is not in your repertoire. Try again. \
        c6 is right. Solid. White replies d4. e5 is not it. Too loose. Try again. d5 is right. Solved. This one will come back.";
    assert_eq!(said, expected);
}

#[test]
fn of_two_moves_of_a_repertoire_either_comes_first_and_both_are_asked() {
    let lines = lesson("1. e4 e5 2. Nf3 (2. Bc4 Nf6 3. d3) *", Some(Color::White));
    let said = dialogue(lines, "e4 Bc4 d3 next e4 Bc4 Nf3 next");
    assert!(
        said.contains("Bc4 is right. Black replies Nf6.") && said.contains("Bc4 is in your repertoire too"),
        "{said}"
    );
    assert!(said.ends_with("Score: 2 of 2 at the first try."), "{said}");
}

#[test]
fn the_solver_of_a_puzzle_is_not_its_loser() {
    let fork = |tags: &str, moves: &str| format!("{tags} [FEN \"r3k3/6pp/8/3N4/8/8/5PPP/6K1 b - - 0 20\"] {moves}");
    for puzzle in [
        fork("[PuzzleThemes \"fork\"]", "20... Kd7 21. Nb6+ *"),
        fork("", "20... Kd7 21. Nb6+ Kc6 22. Nxa8 *"),
        fork("[Orientation \"black\"]", "20... Kd7 21. Nb6+ Kc6 22. Nxa8 *"),
        fork("", "20... Kd7?? 21. Nb6+ *"),
        fork("", "20... Kd7 21. Nb6+ 1-0"),
        "[FEN \"r3k3/8/8/3N4/8/8/4P3/4K3 w - - 0 1\"] 1. Nc7+ Kd7 2. Nxa8 Kc6 *".to_owned(),
        "[FEN \"4k3/8/4K3/4P3/8/8/8/8 w - - 0 1\"] 1. Kd6 Kd8 2. e6 Ke8 *".to_owned(),
        "[FEN \"7k/8/8/8/8/1q6/6R1/K7 w - - 0 1\"] 1. Rh2+ Kg7 2. Rh7+ Kxh7 *".to_owned(),
        "[Orientation \"black\"] [FEN \"r5k1/5ppp/8/8/8/8/P4PPP/4R1K1 b - - 0 25\"] 25... Rxa2 26. Re8# *".to_owned(),
    ] {
        assert_eq!(solver(&puzzle), Color::White, "{puzzle}");
    }
}

#[test]
fn epd_says_what_to_avoid_and_how_soon_to_mate() {
    let said = |line: &str, moves: &str| dialogue(lesson(line, None), moves);
    let luft = "r5k1/5ppp/8/8/8/8/P4PPP/4R1K1 b - -";
    assert!(said(&format!("{luft} bm h6; am g6;"), "g6").contains("g6 is not it."));
    let avoiding = said(&format!("{luft} am Rxa2;"), "Rxa2 Ra7 h6");
    assert!(avoiding.contains("Ra7 is not it.") && avoiding.contains("h6 is right"), "{avoiding}");
    for operation in ["dm 2;", "bm #2;"] {
        let ladder = said(&format!("7k/8/8/8/8/8/R7/1R4K1 w - - {operation}"), "Kf2 Rb7 Ra8");
        assert!(ladder.starts_with("White to move: mate in 2. Kf2 is not it."), "{ladder}");
        assert!(ladder.contains("Ra8# is right"), "{ladder}");
    }
}

#[test]
fn the_score_runs_and_a_run_goes_on_after_an_edit_of_its_file() {
    let (mut practice, _) = Practice::start(lesson(BLACK_BOOK, None));
    play(&mut practice, "c6 d5");
    assert_eq!(practice.view().score.solved, 1);
    play(&mut practice, "next e6");
    assert_eq!(practice.view().score.tried, 2);

    let edited = lesson(&format!("1. c4 e5 *\n\n{BLACK_BOOK}"), None);
    let (mut practice, _) = Practice::resume(edited, through_json(&practice.progress()));
    assert_eq!(practice.task().unwrap().title(), "Position 3 of 4");
    play(&mut practice, "e5 next d5 c6 next c6 d5");
    assert_eq!(practice.score().to_string(), "Score: 3 of 4 at the first try, and 1 more at a later one.");
}

#[test]
fn a_line_tells_of_each_position_and_an_exercise_can_be_kept() {
    let (mut practice, _) = Practice::start(lesson(BLACK_BOOK, None));
    play(&mut practice, "c6 e6 g6 d5");
    let recalls = practice.take_recalls();
    let told: Vec<_> = recalls.iter().map(|recall| (recall.exercise.solution(), recall.is_right)).collect();
    assert_eq!(told, [("1... c6".to_owned(), true), ("2... d5".to_owned(), false)]);
    let kept = through_json(&recalls[1].exercise);
    assert_eq!((kept.kind(), kept.id()), (Kind::Repertoire, recalls[1].exercise.id()));
    assert_eq!(kept.id(), "repertoire rnbqkbnr/pp1ppppp/2p5/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq -");
    assert!(dialogue(vec![kept], "e5 d5").contains("Too loose. Try again. d5 is right."));
}
