//! Putting a game among the bytes of a file. The reader says where games begin and end, before and after.

use std::io;
use std::ops::Range;

use anyhow::{anyhow, bail};
use rookroll_notation::{Entry, GameResult, GameTree, Reader};

use super::Seen;

/// The file with `tree` in place of the game that was seen there, or else at its end.
pub(super) fn put(file: &[u8], seen: Option<&Seen>, tree: &GameTree) -> anyhow::Result<(Vec<u8>, Seen)> {
    let has_crlf = file.iter().position(|&byte| byte == b'\n').is_some_and(|end| file[..end].ends_with(b"\r"));
    let line_end = if has_crlf { "\r\n" } else { "\n" };
    let text = tree.to_string().trim_end().replace('\n', line_end);
    let tree: GameTree = text.parse().map_err(|error| anyhow!("the game could not be read again: {error}"))?;

    let games = skim(file)?;
    let index = seen.and_then(|seen| find(file, &games, seen));
    let (before, after) = match index {
        Some(index) => (&file[..span(&games[index]).start], &file[span(&games[index]).end..]),
        None => (file, line_end.as_bytes()),
    };
    // The game before may lack its end, and would then take ours for its own.
    let previous = games[..index.unwrap_or(games.len())].last();
    let result: GameResult = previous.and_then(|game| game.tags.get("Result")?.parse().ok()).unwrap_or_default();
    for closing in [String::new(), result.to_string(), format!("}} {result}")] {
        let mut bytes = before.to_vec();
        if index.is_none() || !closing.is_empty() {
            end_paragraph(&mut bytes, line_end);
            bytes.extend(closing.bytes());
            end_paragraph(&mut bytes, line_end);
        }
        let ours = bytes.len()..bytes.len() + text.len();
        bytes.extend(text.as_bytes());
        bytes.extend(after);
        if let Some(index) = skim(&bytes)?.iter().position(|game| span(game) == ours) {
            return Ok((bytes, Seen { tree, index }));
        }
    }
    bail!("the game would run together with the text beside it; save to another file")
}

fn end_paragraph(bytes: &mut Vec<u8>, line_end: &str) {
    while !bytes.is_empty() && !bytes.ends_with(line_end.repeat(2).as_bytes()) {
        bytes.extend(line_end.bytes());
    }
}

fn skim(file: &[u8]) -> io::Result<Vec<Entry>> {
    let mut reader = Reader::new(file)?;
    std::iter::from_fn(|| reader.skim().transpose()).collect()
}

fn span(game: &Entry) -> Range<usize> {
    game.span.start as usize..game.span.end as usize
}

/// The game that still says just what ours did. Among several, any will do; the nearest keeps the order.
fn find(file: &[u8], games: &[Entry], seen: &Seen) -> Option<usize> {
    let has_our_tags =
        |game: &Entry| ["White", "Date", "Seed"].iter().all(|name| game.tags.get(name) == seen.tree.tags.get(name));
    let rule = seen.tree.start().dice().map(|position| position.rule());
    let read = |game: &Entry| Reader::new(file.get(span(game))?).ok()?.dice(rule).next()?.ok()?.into_tree().ok();
    let mut likely: Vec<usize> = (0..games.len()).filter(|&index| has_our_tags(&games[index])).collect();
    likely.sort_by_key(|index| index.abs_diff(seen.index));
    likely.into_iter().find(|&index| read(&games[index]).as_ref() == Some(&seen.tree))
}

#[cfg(test)]
mod tests {
    use super::*;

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
            let (before, after) = (games(file), games(&bytes));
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
}
