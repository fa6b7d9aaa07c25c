//! Up to each limit a game is read, and past it the game alone is refused.

use rookroll_notation::{Fault, GameTree, Limit, Reader, limits};

use crate::read;

const NEXT: &str = "\n\n[Event \"Next\"]\n\n1. d4 Ke7 *\n";

#[track_caller]
fn verdict(game: &str) -> Result<GameTree, Fault> {
    let mut games = read(format!("[Event \"A\"]\n{game}{NEXT}"));
    assert_eq!(games.len(), 2);
    // The next game's fault shows that lines are still counted.
    assert_eq!(games[1].report.error.as_ref().unwrap().line, 6 + game.matches('\n').count() as u64);
    games.remove(0).into_tree().map_err(|fault| fault.kind)
}

#[test]
fn deep_nesting_overflows_no_stack() {
    let nested = |depth: usize| format!("e4 {}{} *", "(d4 ".repeat(depth), ")".repeat(depth));
    assert!(verdict(&nested(limits::NESTING)).is_ok());
    assert_eq!(verdict(&nested(limits::NESTING + 1)), Err(Fault::Limit(Limit::Nesting)));

    // Each variation branches from the second move of the one before.
    let cycle = "(Nf3 Nc6 (Nf6 Ne5 (Ng1 Nd5 (Ng8 Nc3 ".repeat(limits::NESTING / 4);
    let tree = verdict(&format!("e4 {cycle}{} *", ")".repeat(limits::NESTING))).unwrap();
    let mut written = vec![tree.to_string().into_bytes()];
    #[cfg(feature = "json")]
    {
        written.push(Vec::new());
        tree.write_json(&mut written[1]).unwrap();
    }
    for text in &mut written {
        let mut copy = read(text).remove(0).into_tree().unwrap();
        copy.tags = tree.tags.clone();
        assert!(copy == tree);
    }
}

#[test]
fn moves_and_tags_are_counted() {
    let moves = "Nf3 Nf6 Ng1 Ng8\n".repeat(limits::MOVES / 4);
    assert_eq!(verdict(&moves).unwrap().main_line().count(), limits::MOVES);
    assert_eq!(verdict(&format!("{moves} e4")), Err(Fault::Limit(Limit::Moves)));

    let tags = |count: usize| (0..count).map(|index| format!("[T{index} \"\"]")).collect::<String>();
    let full = verdict(&tags(limits::TAGS)).unwrap();
    assert_eq!(full.to_string().parse::<GameTree>().unwrap().tags.len(), limits::TAGS + 7);
    assert_eq!(verdict(&tags(limits::TAGS + 1)), Err(Fault::Limit(Limit::Tags)));
    let long = format!("[Site \"{}\"] *", "x".repeat(limits::TAG_BYTES));
    assert_eq!(verdict(&long), Err(Fault::Limit(Limit::TagBytes)));
}

#[test]
fn a_game_may_fill_its_bytes_and_no_more() {
    let commented = |bytes: usize| format!("e4 {{{}}} *", "a line of text.\n".repeat(bytes / 16));
    assert!(verdict(&commented(limits::GAME_BYTES - 32)).is_ok());
    for bytes in [limits::GAME_BYTES, 3 * limits::GAME_BYTES] {
        assert_eq!(verdict(&commented(bytes)), Err(Fault::Limit(Limit::GameBytes)));
    }
}

#[test]
fn a_comment_left_open_loses_one_game_however_far_the_next_brace_is() {
    let game = format!("[Event \"{}\"]\n1. e4 *\n", "x".repeat(4000));
    let count = 2 * limits::GAME_BYTES / game.len();
    let games = read(format!("1. e4 {{open\n{}", game.repeat(count)));
    assert_eq!(games[0].report.error.as_ref().unwrap().kind, Fault::UnclosedComment);
    assert_eq!(games.iter().filter(|game| game.report.error.is_none()).count(), count);
}

#[test]
fn blank_lines_between_games_count_towards_nothing() {
    let text = format!("1. e4 *{}{}1. d4 *", "\r\n".repeat(limits::GAME_BYTES), " ".repeat(2 * limits::GAME_BYTES));
    let mut reader = Reader::new(text.as_bytes()).unwrap();
    assert!(reader.next().unwrap().unwrap().into_tree().is_ok());
    assert_eq!(reader.skim().unwrap().unwrap().bookmark.line(), limits::GAME_BYTES as u64 + 1);
}
