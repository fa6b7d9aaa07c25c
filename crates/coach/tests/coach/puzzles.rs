//! Choosing puzzles, and putting them on paper.

use rookroll_coach::cards::{Day, Deck};
use rookroll_coach::puzzles::{Pool, Row, Sieve, Wish};
use rookroll_coach::worksheet;
use rookroll_session::practice::{Action, Exercise, Phase};

use crate::cards::{attempt, library};

/// Mates on the back rank, each with White's king and a pawn elsewhere. Every third is called a fork too.
fn rows(count: usize, rating: impl Fn(usize) -> usize) -> Vec<String> {
    let on_file = |piece: char, file: usize| format!("{file}{piece}{}", 7 - file).replace('0', "");
    let row = |n: usize| {
        let mut ranks = ["8", "8", "8", "8"].map(str::to_owned);
        ranks[n / 49 % 4] = on_file('P', 1 + n % 7);
        let first_rank = format!("R{}K{}", n / 7 % 7, 6 - n / 7 % 7).replace('0', "");
        let side = if n < 196 { "6k1/5ppp" } else { "6k1/1p3ppp" };
        let themes = if n.is_multiple_of(3) { "fork mateIn1" } else { "mateIn1" };
        format!(
            "p{n},{side}/{}/8/{first_rank} b - - 0 30,g8h8 a1a8,{},80,90,100,{themes},,",
            ranks.join("/"),
            rating(n)
        )
    };
    (0..count).map(row).collect()
}

fn wish(ratings: Option<std::ops::RangeInclusive<u16>>, themes: &[&str]) -> Wish {
    let mut wish = Wish::default();
    wish.ratings = ratings;
    wish.themes = themes.iter().map(ToString::to_string).collect();
    wish
}

/// The ratings of the puzzles that a run sets, if each is solved or each is given up.
fn run(mut pool: Pool, deck: &mut Deck<'_>, solves: bool) -> Vec<u16> {
    let (mut practice, _) = pool.start(deck).unwrap();
    let mut ratings = Vec::new();
    while practice.phase() != Phase::Over && !practice.task().unwrap().is_retry {
        practice.apply(if solves { Action::Move { text: "Ra8".to_owned() } } else { Action::Solution }).unwrap();
        let recalls = practice.take_recalls();
        ratings.push(recalls[0].exercise.tags().get("PuzzleRating").unwrap().parse().unwrap());
        deck.record(&recalls).unwrap();
        pool.feed(&mut practice, deck).unwrap();
        practice.apply(Action::Next).unwrap();
    }
    ratings
}

#[test]
fn the_puzzles_follow_the_solver() {
    let pool = || Pool::of_csv(rows(300, |n| 10 * n), &Wish::default());
    for solves in [true, false] {
        let ratings = run(pool(), &mut Deck::new(&mut library(), Day(0)), solves);
        assert_eq!((ratings.len(), ratings[0]), (20, 1500));
        assert!(ratings.windows(2).all(|pair| (pair[1] > pair[0]) == solves), "{ratings:?}");
    }
}

#[test]
fn a_small_pool_is_set_whole_and_a_later_run_has_what_is_left() {
    let library = &mut library();
    let deck = &mut Deck::new(library, Day(0));
    let pool = |ratings, themes| Pool::of_csv(rows(60, |n| 1000 + n), &wish(ratings, themes));
    assert_eq!(run(pool(Some(1000..=1010), &["Fork", "mate in 1"]), deck, true), [1000, 1003, 1006, 1009]);
    assert_eq!(run(pool(None, &[]), deck, true).len(), 56);
    assert_eq!(run(pool(None, &[]), deck, true).len(), 60);
    assert!(pool(None, &["mate"]).is_empty());
}

#[test]
fn a_sieve_keeps_a_rare_theme_whole_and_knows_what_it_has_thinned() {
    let mut lines = rows(3000, |n| 1000 + n % 100);
    lines.push(lines[1].replace("mateIn1", "mateIn1 zugzwang"));
    let mut sieve = Sieve::default();
    lines.retain(|line| sieve.keeps(&Row::read(line).unwrap()));
    assert!(lines.len() < 700 && lines.last().unwrap().contains("zugzwang"));
    let may_have_dropped = |ratings, themes| sieve.may_have_dropped(&wish(ratings, themes));
    assert!(may_have_dropped(None, &["fork"]) && may_have_dropped(Some(1010..=1020), &[]));
    assert!(!may_have_dropped(None, &["zugzwang", "fork"]) && !may_have_dropped(Some(2000..=2100), &[]));
}

#[test]
fn a_separator_within_a_field_shifts_no_column() {
    let start = "p1,6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 30,g8h8 a1a8";
    for line in [
        format!(r#"{start},"1,200",80,90,"12,345",mateIn1,,"#),
        format!("{};1200,0;80,5;90;12,345;mateIn1;;", start.replace(',', ";")),
        format!(r#""{start},1200,80,90,100,mateIn1,,""#),
    ] {
        let row = Row::read(&line).unwrap();
        assert_eq!((row.rating, row.themes), (1200, "mateIn1"), "{line}");
        let game: rookroll_notation::GameTree = line.parse().unwrap();
        assert!(wish(Some(1200..=1200), &["mateIn1"]).fits(&game.tags), "{line}");
    }
}

#[test]
fn every_built_in_puzzle_can_be_set() {
    for is_dice in [false, true] {
        let library = &mut library();
        let deck = Deck::new(library, Day(0));
        let mut pool = Pool::own(is_dice, &Wish::default());
        let mut ids = std::collections::HashSet::new();
        while !pool.is_empty() {
            for puzzle in pool.draw_run(&deck).unwrap() {
                assert!(puzzle.has_solution() && puzzle.roll().is_some() == is_dice, "{}", puzzle.id());
                ids.insert(puzzle.id());
            }
        }
        assert_eq!(ids.len(), 500);
    }
}

#[test]
fn each_game_has_a_rating_of_its_own() {
    let library = &mut library();
    let mut deck = Deck::new(library, Day(0));
    let puzzles = Pool::own(true, &wish(None, &["reroll"])).draw_run(&deck).unwrap();
    assert!(puzzles.iter().all(|puzzle| puzzle.id().contains(" reroll ")));
    attempt(&mut deck, puzzles, false);
    assert!(deck.rating(true).unwrap() < 1200);
    assert_eq!(deck.rating(false).unwrap(), 1500);
}

#[test]
fn a_worksheet_has_the_rolls_and_gives_the_answers_last() {
    let pgn = "[Event \"<b>\"] [Variant \"Dice Chess\"] [DiceRule \"pass\"] [FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"] 1. Ra8 {[%roll 4]} *";
    let page = worksheet::html("A & B", &Exercise::all_in(&pgn.parse().unwrap(), None));
    let (tasks, answers) = page.split_once("Answers").unwrap();
    assert!(
        tasks.contains("White has rolled a rook.") && tasks.contains("A &amp; B") && !tasks.contains("Ra8"),
        "{tasks}"
    );
    assert!(answers.contains("1. Ra8<small>&lt;b&gt;"), "{answers}");
}
