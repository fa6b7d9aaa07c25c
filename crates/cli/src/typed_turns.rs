//! Turns of three dice as people type them in an argument, without their rolls: `e4,Nf3,Bc4 e5 Nc6`.

use anyhow::{Context, ensure};
use rookroll_core::{Move, Position};
use rookroll_dice::DiceChess;

use crate::typed_moves;

/// The position after whole turns. Each is as many of the next moves as some roll allows. Only a position that has
/// dice may be left within its turn.
pub(crate) fn replay(start: &DiceChess, text: &str) -> anyhow::Result<DiceChess> {
    let words: Vec<&str> = typed_moves::words(text).collect();
    let mut position = *start;
    let mut rest = &words[..];
    while let Some(word) = rest.first() {
        let (length, next) = if position.is_within_turn() {
            (1, after(&position, &[word])?)
        } else {
            let number = format!("{}{}", position.fullmove_number(), position.turn().pick(".", "..."));
            longest_turn(&position, rest)
                .with_context(|| format!("{number} {word} starts no whole turn that a roll allows"))?
        };
        position = next;
        rest = &rest[length..];
    }
    Ok(position)
}

fn longest_turn(position: &DiceChess, words: &[&str]) -> Option<(usize, DiceChess)> {
    (1..=words.len().min(3)).rev().find_map(|length| {
        let rolled = position.rule().rolls().iter().filter_map(|&roll| position.with_dice(roll).ok());
        let mut ends = rolled.filter_map(|rolled| after(&rolled, &words[..length]).ok());
        ends.find(|next| !next.is_within_turn()).map(|next| (length, next))
    })
}

fn after(rolled: &DiceChess, words: &[&str]) -> anyhow::Result<DiceChess> {
    Ok(moves(rolled, &words.join(","))?.into_iter().fold(*rolled, |position, mv| position.after_unchecked(mv)))
}

/// The moves of one turn, which need not be finished.
pub(crate) fn moves(rolled: &DiceChess, text: &str) -> anyhow::Result<Vec<Move>> {
    let mut position = *rolled;
    let mut moves = Vec::new();
    for word in typed_moves::words(text) {
        ensure!(position.is_within_turn(), "the turn is over before {word}");
        let mv = typed_moves::parse(&position.into(), word)?;
        position = position.after_unchecked(mv);
        moves.push(mv);
    }
    Ok(moves)
}
