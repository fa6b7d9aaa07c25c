//! Numbers, moves and sentences that several commands word alike.

use rookroll_ai::Mean;
use rookroll_core::{Move, Position};
use rookroll_notation::{AnyPosition, PositionSan, San};
use rookroll_session::{Situation, rules};

/// `1 game`, `2 games`, `3 plies`.
pub(crate) fn count(number: u64, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None => format!("{number} {noun}s"),
    }
}

/// `Game 3`, or `Game 3 of club.pgn`.
pub(crate) fn game(number: u64, file: Option<&str>) -> String {
    let file = file.map(|file| format!(" of {}", crate::safe_text::line(file)));
    format!("Game {number}{}", file.unwrap_or_default())
}

pub(crate) fn percent(score: impl Into<f64>) -> String {
    format!("{:.1}%", 100.0 * score.into())
}

pub(crate) fn whole_percent(score: impl Into<f64>) -> String {
    format!("{:.0}%", 100.0 * score.into())
}

/// For JSON: six decimals, without the noise of a float's last digits.
pub(crate) fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e6).round() / 1e6 + 0.0
}

/// The margin of a score, to tell a person. Samples that all agree, as after a few won games, would give a false one of zero.
pub(crate) fn margin(mean: &Mean) -> Option<f64> {
    mean.score_margin().filter(|&margin| margin > 0.0)
}

/// `12... Nf6 13. e5 Nd5`
pub(crate) fn numbered<P: Position>(start: &P, moves: impl IntoIterator<Item = Move>) -> String {
    start.line_as_san(moves).unwrap_or_default()
}

/// A move in SAN, or `pass`.
pub(crate) fn choice(position: &impl Position, mv: Move) -> String {
    if mv.is_pass() { "pass".to_owned() } else { San::new(position, mv).to_string() }
}

/// `Moves: Na3 Nc3`
pub(crate) fn choices(turn: Situation<'_>) -> String {
    let mut moves: Vec<String> = turn.choices().iter().map(|&mv| San::new(turn.position(), mv).to_string()).collect();
    moves.sort_unstable();
    format!("Moves: {}", moves.join(" "))
}

/// Which face moves what and how the rule in play works, if the game is Dice Chess.
pub(crate) fn dice_rules(position: &AnyPosition) -> Option<String> {
    position.dice().map(|position| rules::how_to_play(position.rule()))
}
