//! Saving among games that are cut off, edited outside, or equal to ours.

use rookroll_notation::{GameTree, Reader};

use super::Seen;
use super::splice::put;

const OURS: &str = "[White \"Us\"] 1. d4 {A note.} d5 *";

fn games(file: &[u8]) -> Vec<GameTree> {
    Reader::new(file).unwrap().map(|record| record.unwrap().tree).collect()
}

#[test]
fn a_file_that_is_cut_anywhere_keeps_its_games_and_gains_one() {
    let whole = "\u{feff}[White \"A\"]\n[Result \"1-0\"]\n\n{Intro} 1. e4 {a note} (1. c4 e5) e5 ; rest\n1-0\n\n[Round \"2\"]\n";
    let moves = |tree: &GameTree| tree.main_moves().collect::<Vec<_>>();
    for file in (3..=whole.len()).map(|length| &whole.as_bytes()[..length]) {
        let (bytes, seen) = put(file, None, &OURS.parse().unwrap()).unwrap();
        let before = games(file);
        let after = games(&bytes);
        let shown = String::from_utf8_lossy(&bytes);
        assert!(bytes.starts_with(file) && after.last() == Some(&seen.tree), "{shown}");
        for (old, new) in before.iter().zip(&after).filter(|(old, _)| !old.tags.is_empty()) {
            assert_eq!((moves(old), old.result()), (moves(new), new.result()), "{shown}");
            assert!(old.tags.iter().all(|(name, value)| new.tags.get(name) == Some(value)), "{shown}");
        }
    }
}

#[test]
fn a_game_that_was_edited_outside_stays_whole() {
    let seen = Seen { tree: "[White \"Us\"] 1. e4".parse().unwrap(), index: 0 };
    for edit in [" e5", " {mine}", "!", " (1. d4)", " Ke5", " 1-0"] {
        let file = format!("[White \"Us\"] 1. e4{edit}");
        let (bytes, seen) = put(file.as_bytes(), Some(&seen), &OURS.parse().unwrap()).unwrap();
        assert!(bytes.starts_with(file.as_bytes()) && seen.index == 1, "{edit}");
    }
}

#[test]
fn a_game_that_gains_tags_does_not_join_the_one_before() {
    let file = b"[White \"A\"]\n\n[White \"Us\"] 1. e4 *\n";
    let seen = Seen { tree: games(file).pop().unwrap(), index: 1 };
    let (bytes, seen) = put(file, Some(&seen), &OURS.parse().unwrap()).unwrap();
    assert_eq!(games(&bytes)[1..], [seen.tree]);
}

#[test]
fn a_list_of_positions_takes_no_game() {
    let file = b"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\n4k3/8/8/8/8/8/8/Q3K3 w - - 0 1\n";
    let seen = Seen { tree: games(file).remove(0), index: 0 };
    for seen in [None, Some(&seen)] {
        assert!(put(file, seen, &OURS.parse().unwrap()).is_err());
    }
}

#[test]
fn programs_that_play_the_same_game_keep_one_copy_each() {
    let mut file = Vec::new();
    let mut places = [None, None, None];
    for moves in ["*", "1. e4 *", "1. e4 e5 *", "1. e4 e5 2. Nf3 *"] {
        for seen in &mut places {
            let (bytes, now) = put(&file, seen.as_ref(), &moves.parse().unwrap()).unwrap();
            file = bytes;
            *seen = Some(now);
        }
    }
    assert_eq!(games(&file).iter().map(|game| game.main_line().count()).collect::<Vec<_>>(), [3, 3, 3]);
}
