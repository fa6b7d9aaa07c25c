//! Scores and lines as the engine's commands print them.

use rookroll_ai::Mean;
use rookroll_core::{Color, Move, Position};
use rookroll_notation::San;

pub(crate) fn percent(score: impl Into<f64>) -> String {
    format!("{:.1}%", 100.0 * score.into())
}

/// For JSON: six decimals, without the noise of a float's last digits.
pub(crate) fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e6).round() / 1e6 + 0.0
}

/// ` ± 1.2` in hundredths, or nothing if there are too few samples.
pub(crate) fn margin_percent(mean: &Mean) -> String {
    mean.margin().map(|margin| format!(" ± {:.1}", 100.0 * margin)).unwrap_or_default()
}

/// `12... Nf6 13. e5 Nd5`
pub(crate) fn numbered<P: Position>(start: &P, moves: impl IntoIterator<Item = Move>) -> String {
    let (mut position, mut words) = (*start, Vec::new());
    for mv in moves {
        if position.turn() == Color::White || words.is_empty() {
            words.push(format!("{}{}", position.fullmove_number(), position.turn().pick(".", "...")));
        }
        words.push(San::new(&position, mv).to_string());
        position = position.after_unchecked(mv);
    }
    words.join(" ")
}
