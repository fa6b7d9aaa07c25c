//! What the programs that run engine matches write after a move.
//!
//! cutechess writes `+0.31/18 0.52s`, with the score for the mover, and fastchess adds `, tl=9.4s` and more. TCEC has
//! only such pairs: `d=30, mt=12000, tl=1791000, wv=0.27`, with milliseconds and White's score.

use std::time::Duration;

use rookroll_core::Color;

use super::commands::parse_time;
use super::{Eval, Measures};
use crate::Evaluation;

/// Fills in what `measures` lacks. A comment of any other form leaves it as it is.
pub(super) fn read(comment: &str, mover: Color, measures: &mut Measures) {
    let found = after_score(comment, mover).or_else(|| of_pairs(comment)).unwrap_or_default();
    measures.clock = measures.clock.or(found.clock);
    measures.elapsed = measures.elapsed.or(found.elapsed);
    measures.eval = measures.eval.or(found.eval);
}

/// Other programs write `0.31/18` for White, so the time with its `s` must follow. The score may be missing.
fn after_score(comment: &str, mover: Color) -> Option<Measures> {
    let mut words = comment.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let mut measures = Measures::default();
    let first = words.next()?;
    if let Some((score, depth)) = first.split_once('/') {
        let depth = depth.parse().ok()?;
        measures.eval = advantage(score, mover).map(|advantage| Eval { advantage, depth: Some(depth) });
        measures.elapsed = Some(seconds(words.next()?)?);
    } else {
        // With words after it, "30s left" is a person's remark.
        measures.elapsed = Some(seconds(comment.split(',').next()?.trim())?);
    }
    measures.clock = value(comment, "tl").and_then(time);
    Some(measures)
}

fn of_pairs(comment: &str) -> Option<Measures> {
    let (name, _) = comment.trim_start().split_once('=')?;
    if !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    let mut measures = Measures::default();
    let depth = value(comment, "d").and_then(|depth| depth.parse().ok());
    let score = value(comment, "wv").and_then(|score| advantage(score, Color::White));
    measures.eval = score.map(|advantage| Eval { advantage, depth });
    measures.clock = value(comment, "tl").and_then(time);
    measures.elapsed = value(comment, "mt").and_then(time);
    Some(measures)
}

fn value<'a>(comment: &'a str, name: &str) -> Option<&'a str> {
    comment.split(',').find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

fn seconds(text: &str) -> Option<Duration> {
    parse_time(text.strip_suffix('s')?)
}

/// `9.4s`, `01:58:37`, or else milliseconds.
fn time(text: &str) -> Option<Duration> {
    if text.contains(':') {
        return parse_time(text);
    }
    seconds(text).or_else(|| text.parse().ok().map(Duration::from_millis))
}

/// Reads pawns, or `M5` for a mate in five plies, as `side` sees them.
fn advantage(text: &str, side: Color) -> Option<Evaluation> {
    let size = text.strip_prefix(['+', '-']).unwrap_or(text);
    let favoured = if text.starts_with('-') { !side } else { side };
    let sign = favoured.pick(1, -1);
    if let Some(plies) = size.strip_prefix('M') {
        let moves = plies.parse::<u16>().ok()?.div_ceil(2);
        return Some(Evaluation::Mate(sign * i32::from(moves)));
    }
    let pawns = size.parse::<f64>().ok().filter(|pawns| (0.0..1e6).contains(pawns))?;
    Some(Evaluation::Centipawns(sign * (pawns * 100.0).round() as i32))
}
