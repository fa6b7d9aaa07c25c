//! Moves as people type them in an argument: `e4 e5`, `1.e4 e5 2. Nf3`, `e2e4,e7e5`.

use anyhow::anyhow;
use rookroll_core::{Color, Move, Position};
use rookroll_notation::{AnyPosition, Letters, san};

/// Typed moves with the English piece letters, if `--letters` names others.
pub(crate) fn in_english(text: &str, letters: Option<Letters>) -> String {
    match letters {
        Some(letters) => words(text).map(|word| letters.to_english(word)).collect::<Vec<_>>().join(" "),
        None => text.to_owned(),
    }
}

/// `white` or `black`, whatever the case.
pub(crate) fn side(word: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(word.trim()))
}

/// Moves that follow one another.
pub(crate) fn line(start: &AnyPosition, text: &str) -> anyhow::Result<Vec<Move>> {
    let mut position = *start;
    let mut moves = Vec::new();
    for word in words(text) {
        let mv = parse(&position, word)?;
        position = position.after_unchecked(mv);
        moves.push(mv);
    }
    Ok(moves)
}

/// Different moves in one position.
pub(crate) fn choices(position: &AnyPosition, text: &str) -> anyhow::Result<Vec<Move>> {
    words(text).map(|word| parse(position, word)).collect()
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').map(without_number);
    words.filter(|word| !word.is_empty() && *word != "e.p.")
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

pub(crate) fn parse(position: &AnyPosition, word: &str) -> anyhow::Result<Move> {
    let mv = position.parse_uci(word).or_else(|_| san::parse_forgiving(position, word));
    let number = format!("{}{}", position.fullmove_number(), position.turn().pick(".", "..."));
    let mv = mv.map_err(|why| anyhow!("{number} {word}: {why}"))?;
    position.check_move(mv).map(|()| mv).map_err(|why| anyhow!("{number} {word}: {why}"))
}
