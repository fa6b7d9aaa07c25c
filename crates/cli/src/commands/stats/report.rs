//! The statistics, for people.

use std::io::{self, Write};

use rookroll_query::{Grouping, Stats, Tally};

use super::UNKNOWN;
use crate::chart;
use crate::words::count;

pub(super) const OVERVIEW: [Grouping; 5] =
    [Grouping::All, Grouping::Color, Grouping::Family, Grouping::Speed, Grouping::Month];

/// How many openings and months the overview shows.
const SHORT_LIST: usize = 12;
const BAR: usize = 20;

type Group<'a> = (Option<&'a str>, Tally);

pub(super) fn write(
    out: &mut impl Write,
    stats: &Stats,
    player: Option<&str>,
    by: Option<Grouping>,
    ascii: bool,
) -> io::Result<()> {
    let Some(&(_, all)) = stats.groups(Grouping::All).first() else { return writeln!(out, "No game matches.") };
    summary(out, player, &all, ascii)?;
    if let Some(by) = by {
        return section(out, title(by), &stats.groups(by), 60, ascii);
    }
    let colors = if player.is_some() { stats.groups(Grouping::Color) } else { vec![(Some("white"), all)] };
    section(out, "colour", &colors, 28, ascii)?;
    for grouping in [Grouping::Family, Grouping::Speed, Grouping::Month] {
        let mut groups = stats.groups(grouping);
        let unknown = groups.pop_if(|(name, _)| name.is_none());
        if groups.is_empty() {
            continue;
        }
        let hidden = groups.len().saturating_sub(SHORT_LIST);
        // The latest months matter most, and the most played openings.
        groups.drain(if grouping == Grouping::Month { 0..hidden } else { groups.len() - hidden..groups.len() });
        groups.extend(unknown);
        section(out, title(grouping), &groups, 28, ascii)?;
        if hidden > 0 {
            let by = if grouping == Grouping::Month { "month" } else { "family" };
            writeln!(out, "({hidden} more: --by {by} lists all)")?;
        }
    }
    writeln!(out, "\nA score counts a draw as a half. Its margin is that of 95% confidence.")
}

fn title(grouping: Grouping) -> &'static str {
    match grouping {
        Grouping::Player => "player",
        Grouping::Opening | Grouping::Family => "opening",
        Grouping::Speed => "speed",
        Grouping::Month => "month",
        Grouping::Year => "year",
        _ => "colour",
    }
}

fn summary(out: &mut impl Write, player: Option<&str>, all: &Tally, ascii: bool) -> io::Result<()> {
    let whose = player.map_or(", as White sees them".to_owned(), |name| format!(" of {name}"));
    let open = all.games - all.wins - all.draws - all.losses;
    writeln!(out, "{}{whose}", count(all.games, "game"))?;
    write!(out, "{} won, {} drawn, {} lost", all.wins, all.draws, all.losses)?;
    if open > 0 {
        write!(out, ", {open} without a result")?;
    }
    if all.score().is_some() {
        write!(out, ": {}", format!("{} {}", chart::score(all), chart::margin(all, ascii)).trim_end())?;
    }
    all.rating().into_iter().try_for_each(|rating| write!(out, " against {rating} on average"))?;
    writeln!(out)
}

fn section(out: &mut impl Write, title: &str, groups: &[Group<'_>], widest: usize, ascii: bool) -> io::Result<()> {
    let longest = groups.iter().map(|(name, _)| name.map_or(0, |name| name.chars().count())).max();
    let width = longest.unwrap_or(0).clamp(28, widest);
    writeln!(out, "\n{title:<width$} {:>8}  {:<BAR$} score         against", "games", chart::legend(ascii))?;
    for (name, tally) in groups {
        let line = format!(
            "{} {:>8}  {} {:>5} {:<7} {:>7}",
            chart::cell(name.unwrap_or(UNKNOWN), width),
            tally.games,
            chart::bar(tally, BAR, ascii),
            chart::score(tally),
            chart::margin(tally, ascii),
            chart::rating(tally),
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
