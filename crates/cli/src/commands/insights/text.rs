//! The insights on one screen.

use std::io::{self, Write};

use rookroll_coach::insights::{Example, Insights};
use unicode_width::UnicodeWidthStr;

use crate::safe_text;
use crate::select::GamesArgs;

const WIDTH: usize = 80;
const SHOWN_EXAMPLES: usize = 3;

/// All that follows the lead.
pub(super) fn write(out: &mut impl Write, insights: &Insights, games: &GamesArgs) -> io::Result<()> {
    if let Some(caveat) = insights.caveat() {
        paragraph(out, "", &caveat)?;
    }
    for (rank, weakness) in (1..).zip(insights.headlines()) {
        writeln!(out, "{}{rank}. {}", if rank == 1 { "\n" } else { "" }, weakness.title())?;
        paragraph(out, "   ", &weakness.words())?;
        let examples: Vec<String> = weakness.examples.iter().take(SHOWN_EXAMPLES).map(place).collect();
        paragraph(out, "   ", &format!("See {}.", examples.join(", ")))?;
    }
    let remarks = insights.remarks();
    for (index, remark) in remarks.iter().enumerate() {
        if index == 0 {
            writeln!(out)?;
        }
        paragraph(out, &format!("{:<11}", remark.heading), &remark.words)?;
    }
    let Some(example) = insights.headlines().find_map(|weakness| weakness.examples.first()) else { return Ok(()) };
    let file = example.file.clone().unwrap_or_else(|| games.files[0].display().to_string());
    let file = safe_text::line(&file);
    let file = shlex::try_quote(&file).unwrap_or_default();
    writeln!(out, "\nTo see the first: rookroll replay {file} --game {} --ply {}", example.game, example.ply)
}

/// `game 17 (12... Nf6)`
fn place(example: &Example) -> String {
    let file = example.file.as_ref().map(|file| format!(" of {file}")).unwrap_or_default();
    let played = if example.played.is_empty() { String::new() } else { format!(" ({})", example.played) };
    format!("game {}{file}{played}", example.game)
}

/// Words after a heading, with their further lines indented as far.
pub(super) fn paragraph(out: &mut impl Write, heading: &str, words: &str) -> io::Result<()> {
    let mut start = heading.to_owned();
    for line in words.lines() {
        let mut row = String::new();
        for word in safe_text::line(line).split(' ') {
            if !row.is_empty() && heading.width() + row.width() + word.width() > WIDTH {
                writeln!(out, "{start}{}", row.trim_end())?;
                start = " ".repeat(heading.width());
                row.clear();
            }
            row.extend([word, " "]);
        }
        writeln!(out, "{start}{}", row.trim_end())?;
        start = " ".repeat(heading.width());
    }
    Ok(())
}
