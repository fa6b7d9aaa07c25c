//! The insights on one screen.

use std::io::{self, Write};

use rookroll_coach::insights::{Example, Insights};
use unicode_width::UnicodeWidthStr;

use crate::safe_text;
use crate::select::GamesArgs;

const WIDTH: usize = 80;
/// What a screen of 24 rows has left beside the lead, the closing command with the gap before it, and the prompt.
const ROWS: usize = 20;
const SHOWN_EXAMPLES: usize = 3;

/// All that follows the lead.
pub(super) fn write(out: &mut impl Write, insights: &Insights, games: &GamesArgs) -> io::Result<()> {
    out.write_all(&findings(insights)?)?;
    write_command(out, insights, games)
}

/// A remark that would not fit on the screen is left to the page.
fn findings(insights: &Insights) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    let out = &mut text;
    if let Some(caveat) = insights.caveat() {
        paragraph(out, "", &caveat)?;
    }
    for (rank, weakness) in (1..).zip(insights.headlines()) {
        writeln!(out, "{}{rank}. {}", if rank == 1 { "\n" } else { "" }, weakness.title())?;
        paragraph(out, "   ", &weakness.words())?;
        let examples: Vec<String> = weakness.examples.iter().take(SHOWN_EXAMPLES).map(place).collect();
        paragraph(out, "   ", &format!("See {}.", examples.join(", ")))?;
    }
    for (index, remark) in insights.remarks().iter().enumerate() {
        let mut longer = text.clone();
        if index == 0 {
            writeln!(longer)?;
        }
        paragraph(&mut longer, &format!("{:<11}", remark.heading), &remark.words)?;
        if longer.iter().filter(|&&byte| byte == b'\n').count() <= ROWS {
            text = longer;
        }
    }
    Ok(text)
}

fn write_command(out: &mut impl Write, insights: &Insights, games: &GamesArgs) -> io::Result<()> {
    let Some(example) = insights.headlines().find_map(|weakness| weakness.examples.first()) else { return Ok(()) };
    let file = example.file.clone().unwrap_or_else(|| games.files[0].display().to_string());
    let file = safe_text::line(&file);
    // Windows's shells know no escapes, and cmd knows only double quotes.
    let file = if cfg!(windows) { format!("\"{file}\"").into() } else { shlex::try_quote(&file).unwrap_or_default() };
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
