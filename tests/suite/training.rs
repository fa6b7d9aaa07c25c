//! `practice` from day to day, and `repertoire`.

use std::fs;
use std::path::Path;

use crate::library::Data;

const CARO: &str = "1. e4 c6 2. d4 (2. Nc3 d5) 2... d5 *";

/// A file beside the data folder.
fn file(data: &Data, name: &str, text: &str) -> String {
    let path = Path::new(&data.folder()).with_file_name(name);
    fs::write(&path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

fn due(data: &Data) -> (u64, u64) {
    let count = data.run("practice --due --json", "").json().remove(0);
    (count["due"].as_u64().unwrap(), count["total"].as_u64().unwrap())
}

/// Mates on the back rank, rated from 1000 up in steps of 100. The first is the one fork.
fn puzzles(count: usize, padding: usize) -> String {
    let row = |n: usize| {
        let pawn = format!("{}P{}", 1 + n % 7, 6 - n % 7).replace('0', "");
        let king = format!("R{}K{}", n / 7 % 7, 6 - n / 7 % 7).replace('0', "");
        let theme = if n == 0 { "fork" } else { "mateIn1" };
        let rating = 1000 + 100 * (n % 21);
        format!(
            "p{n},6k1/5ppp/8/8/8/8/{pawn}/{king} b - - 0 30,g8h8 a1a8,{rating},80,90,100,{theme},{},\n",
            "x".repeat(padding)
        )
    };
    (0..count).map(row).collect()
}

#[test]
fn what_was_failed_or_never_tried_is_due_and_an_edit_keeps_the_rest() {
    let data = Data::new();
    assert_eq!(due(&data), (0, 0));
    assert!(!Path::new(&data.folder()).exists());
    let caro = file(&data, "caro.pgn", CARO);
    data.run(&format!("practice {caro}"), "c6\ne6\nd5\nquit\n").success();
    assert_eq!(due(&data), (2, 3));
    assert!(data.run("practice", "d5\nd5\n").success().ends_with("Score: 2 of 2 at the first try.\n"));
    assert!(data.run("practice", "").success().starts_with("Nothing is due today, of 3 positions."));

    file(&data, "caro.pgn", "1. e4 c6 2. d4 (2. Nc3 g6) (2. c4 d5) 2... d5 *");
    assert_eq!(due(&data), (2, 4));
    fs::remove_file(&caro).unwrap();
    assert_eq!(data.run("repertoire", "").success(), "caro.pgn: 4 positions for Black\n");
    data.run("repertoire forget caro.pgn", "").success();
    assert_eq!(due(&data), (0, 0));
}

#[test]
fn one_chapter_does_not_replace_the_repertoire_and_its_side_is_remembered() {
    let data = Data::new();
    let book = file(&data, "book.pgn", "1. e4 c6 2. d4 *\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 *");
    data.run(&format!("practice {book} --game 1 --color black"), "").success();
    assert_eq!(due(&data), (2, 2));
    assert!(data.run(&format!("practice {book}"), "").success().contains("Black to move"));
}

#[test]
fn progress_goes_to_another_device() {
    let [desk, laptop] = [Data::new(), Data::new()];
    desk.run(&format!("practice {}", file(&desk, "caro.pgn", CARO)), "c6\nd5\n").success();
    let export = file(&desk, "progress.json", "");
    desk.run(&format!("practice --export {export}"), "").success();
    laptop.run(&format!("practice --import {export}"), "").success();
    assert_eq!(due(&laptop), (1, 3));
    let junk = file(&desk, "junk.json", CARO);
    assert!(laptop.run(&format!("practice --import {junk}"), "").refusal().contains("not an export"));
}

#[test]
fn the_themes_that_are_suggested_have_built_in_puzzles() {
    let data = Data::new();
    for command in ["practice", "practice --dice reroll"] {
        let hint = data.run(&format!("{command} --theme nothing"), "").stderr;
        let (_, themes) = hint.split_once("such as ").unwrap();
        for theme in themes.trim().replace(" and ", ", ").split(", ") {
            let out = data.run(&format!("{command} --theme {theme}"), "").success();
            assert!(out.starts_with("Position 1 of"), "{theme}: {out}");
        }
    }
}

#[test]
fn puzzles_are_chosen_by_theme_by_rating_and_near_the_solver() {
    let data = Data::new();
    let few = file(&data, "few.csv", &puzzles(5, 0));
    let many = file(&data, "many.csv", &puzzles(21, 0));
    let first = |line: String| data.run(&line, "").success().lines().next().unwrap_or_default().to_owned();
    for path in [&few, &many] {
        assert_eq!(first(format!("practice {path} --theme fork")), "Position 1 of 1: Puzzle p0");
        assert_eq!(first(format!("practice {path} --rating 1200..1300")), "Position 1 of 2: Puzzle p2");
        assert!(data.run(&format!("practice {path} --theme pin"), "").stderr.contains("no puzzle has that theme"));
    }
    let resaved = |rating| file(&data, "resaved.csv", &puzzles(5, 0).replace(",1200,", rating));
    assert_eq!(first(format!("practice {} --rating 1200", resaved(",1200.0,"))), "Position 1 of 1: Puzzle p2");
    assert!(data.run(&format!("practice {} --rating 1200", resaved(",1.200,")), "").stderr.contains("\"1.200\""));
    let out = data.run(&format!("practice {many}"), "Ra8\n").success();
    assert!(out.starts_with("Position 1 of 21: Puzzle p5") && out.contains("Position 2 of 21: Puzzle p7"), "{out}");
}

#[test]
fn a_large_file_of_puzzles_is_sifted_once_for_each_version() {
    let data = Data::new();
    let large = file(&data, "large.csv", &puzzles(1000, 1500));
    let first_fork = || data.run(&format!("practice {large} --theme fork"), "").success();
    assert!(first_fork().contains("Puzzle p0"));
    let sifted = fs::read_dir(Path::new(&data.folder()).join("puzzles")).unwrap().next().unwrap().unwrap().path();
    fs::write(&sifted, fs::read_to_string(&sifted).unwrap().replace("p0,", "sifted,")).unwrap();
    assert!(first_fork().contains("Puzzle sifted"));
    file(&data, "large.csv", &puzzles(999, 1500).replace("p0,", "newer,"));
    assert!(first_fork().contains("Puzzle newer"));
}

#[test]
fn with_no_file_at_all_there_is_something_to_solve() {
    let data = Data::new();
    assert!(data.run("practice", "solution\n").success().starts_with("Position 1 of 20"));
    assert_eq!(due(&data), (1, 1));
    assert!(data.run("practice --puzzles --dice pawn", "").success().contains("Dice Chess, pawn rule"));
}

#[test]
fn looking_and_printing_make_no_folder() {
    let data = Data::new();
    data.run(&format!("practice {}", file(&data, "few.csv", &puzzles(3, 0))), "skip\nquit\n").success();
    let sheet = data.run(&format!("practice {} --worksheet -", file(&data, "caro.pgn", CARO)), "").success();
    assert_eq!(sheet.matches("<figure>").count(), 3);
    assert!(!Path::new(&data.folder()).exists());
}

#[test]
fn a_file_can_be_practised_where_nothing_can_be_kept() {
    let data = Data::new();
    fs::write(data.folder(), "not a folder").unwrap();
    let run = data.run(&format!("practice {}", file(&data, "caro.pgn", CARO)), "c6\nd5\n");
    assert!(run.stderr.contains("will not be kept") && run.success().contains("Score: 1 of 1"));
}

#[test]
fn games_are_checked_against_the_repertoire() {
    let data = Data::new();
    assert!(data.run("repertoire check -", "").refusal().contains("no repertoire is kept"));
    data.run("repertoire add - --name Caro", CARO).success();
    let games = "[Black \"Anna\"] 1. e4 c6 2. d4 g6 0-1\n\n[Black \"Anna\"] 1. d4 d5 0-1\n\n[White \"Anna\"] 1. c4 1-0";
    let expected = "3 games.

Where you left your repertoire
  1 game as Black: 1. e4 c6 2. d4 g6, where the repertoire has d5.

Where your opponents left it
  1 game as Black: 1. d4, where the repertoire has e4.

Replies that it has no answer to
  1 game as Black: 1. d4, where the repertoire has e4.
";
    assert_eq!(data.run("repertoire check - --player anna", games).success(), expected);
}
