//! Putting a game among the bytes of a file. The reader says where games begin and end, before and after.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use anyhow::{anyhow, bail};
use encoding_rs::{Encoding, WINDOWS_1252};
use rookroll_notation::{Entry, GameResult, GameTree, Reader};

use super::Seen;

/// The file with `tree` in place of the game that was seen there, or else at its end.
pub(super) fn put(file: &[u8], seen: Option<&Seen>, tree: &GameTree) -> anyhow::Result<(Vec<u8>, Seen)> {
    let has_crlf = file.iter().position(|&byte| byte == b'\n').is_some_and(|end| file[..end].ends_with(b"\r"));
    let line_end = if has_crlf { "\r\n" } else { "\n" };
    let text = tree.to_string().trim_end().replace('\n', line_end);
    let tree: GameTree = text.parse().map_err(|error| anyhow!("the game could not be read again: {error}"))?;
    let text = encoded_like(file, &text)?;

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
        bytes.extend(text.iter());
        bytes.extend(after);
        let now = skim(&bytes)?;
        // Beside a game, the lines of a list of positions would be read as its title.
        let keeps_all = tagged(&now) >= tagged(&games) + usize::from(index.is_none());
        if let Some(index) = now.iter().position(|game| span(game) == ours).filter(|_| keeps_all) {
            return Ok((bytes, Seen { tree, index }));
        }
    }
    bail!("the game cannot stand beside what the file holds; save to another file")
}

/// The text in UTF-8, or in Windows-1252 if most of the file's characters beyond ASCII are.
fn encoded_like<'a>(file: &[u8], text: &'a str) -> anyhow::Result<Cow<'a, [u8]>> {
    if text.is_ascii() || std::str::from_utf8(file).is_ok() {
        return Ok(text.as_bytes().into());
    }
    let beyond_ascii =
        |text: &str| text[Encoding::ascii_valid_up_to(text.as_bytes())..].chars().filter(|c| !c.is_ascii()).count();
    let as_utf8: usize = file.utf8_chunks().map(|chunk| beyond_ascii(chunk.valid())).sum();
    let as_1252: usize = file.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    if as_1252 <= as_utf8 {
        return Ok(text.as_bytes().into());
    }
    let is_lacking = |c: &char| WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).2;
    if let Some(lacking) = text.chars().find(is_lacking) {
        bail!("the file is in Windows-1252, which has no {lacking}; save to another file");
    }
    Ok(WINDOWS_1252.encode(text).0)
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

fn tagged(games: &[Entry]) -> usize {
    games.iter().filter(|game| !game.tags.is_empty()).count()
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
