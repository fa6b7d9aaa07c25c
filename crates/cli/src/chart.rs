//! Results as small charts of text.

use rookroll_query::Tally;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::{safe_text, words};

/// The characters of a bar: for wins, draws and losses.
fn signs(ascii: bool) -> [&'static str; 3] {
    if ascii { ["#", "=", "."] } else { ["█", "▒", "░"] }
}

/// What the parts of a bar mean.
pub(crate) fn legend(ascii: bool) -> String {
    let [win, draw, loss] = signs(ascii);
    format!("{win} won {draw} drawn {loss} lost")
}

/// A bar that wins, draws and losses share. It is blank if no game has a result.
pub(crate) fn bar(tally: &Tally, width: usize, ascii: bool) -> String {
    let finished = tally.wins + tally.draws + tally.losses;
    if finished == 0 {
        return " ".repeat(width);
    }
    let edge = |games: u64| ((games * width as u64 + finished / 2) / finished) as usize;
    let wins = edge(tally.wins);
    let draws = edge(tally.wins + tally.draws) - wins;
    let [win, draw, loss] = signs(ascii);
    win.repeat(wins) + &draw.repeat(draws) + &loss.repeat(width - wins - draws)
}

/// `56%`, or a dash.
pub(crate) fn score(tally: &Tally) -> String {
    tally.score().map_or("-".to_owned(), words::whole_percent)
}

/// `± 4`: the score's 95% margin in hundredths.
pub(crate) fn margin(tally: &Tally, ascii: bool) -> String {
    let sign = if ascii { "+-" } else { "±" };
    match tally.margin().map(|margin| 100.0 * margin) {
        Some(margin @ ..0.95) => format!("{sign} {margin:.1}"),
        Some(margin) => format!("{sign} {margin:.0}"),
        None => String::new(),
    }
}

/// The mean rating, or nothing.
pub(crate) fn rating(tally: &Tally) -> String {
    tally.rating().map(|rating| rating.to_string()).unwrap_or_default()
}

/// Text from a file, cut or padded to so many columns.
pub(crate) fn cell(text: &str, width: usize) -> String {
    let mut text = safe_text::line(text).into_owned();
    if text.width() > width {
        let mut used = 0;
        text.retain(|c| {
            used += c.width().unwrap_or(0);
            used + 2 <= width
        });
        text.push_str("..");
    }
    let padding = width.saturating_sub(text.width());
    text + &" ".repeat(padding)
}
