//! The report on one player's openings with one colour, as text.

use rookroll_core::Color;
use rookroll_query::{Filter, Line, OpeningTree, Preparation, Tally, UsualLine};

use super::line;
use crate::chart;
use crate::select::Names;
use crate::words::count;

const MOVES_WIDTH: usize = 44;
const BAR: usize = 10;

/// Whom the report is on.
pub(super) struct Player {
    pub(super) color: Color,
    name: String,
}

impl Player {
    /// There is one if the filter names a player and a colour.
    pub(super) fn new(filter: &Filter, names: &Names) -> Option<Self> {
        Some(Self { color: filter.color()?, name: names.describe().unwrap_or_else(|| "The player".to_owned()) })
    }

    pub(super) fn describe(&self) -> String {
        format!("{} as {}", self.name, self.color)
    }
}

/// The lines of the report.
pub(super) fn report(tree: &OpeningTree, line: &Line, player: &Player, ascii: bool) -> Vec<String> {
    let Preparation { total, lines, weakest, .. } = tree.preparation(line, player.color);
    let scoring =
        |tally: &Tally| format!("{} {}", chart::score(tally), chart::margin(tally, ascii)).trim_end().to_owned();
    let place = if line.moves().is_empty() { String::new() } else { format!(" {}", line::describe(line)) };
    let title = format!("{}: {}{place}", player.describe(), count(total.games, "game"));
    if total.games == 0 {
        return vec![title];
    }
    let mut text = vec![format!("{title}, scoring {}", scoring(&total)), String::new()];
    text.push(format!("{:<MOVES_WIDTH$} games {:BAR$} score", "Their usual lines", ""));
    for UsualLine { depth, moves, opening, score, .. } in &lines {
        let moves = chart::cell(&format!("{:depth$}{moves}", ""), MOVES_WIDTH);
        let bar = chart::bar(score, BAR, ascii);
        let name = opening.as_ref().map(|name| format!("  {name}")).unwrap_or_default();
        text.push(format!("{moves} {:>5} {bar} {:>5}{name}", score.games, chart::score(score)));
    }
    if !weakest.is_empty() {
        text.extend([String::new(), "Where they drop the most points".to_owned()]);
    }
    for UsualLine { whole, score, .. } in &weakest {
        text.push(format!("{whole}: {} in {}", scoring(score), count(score.games, "game")));
    }
    text.extend([
        String::new(),
        format!("Results are theirs: {}. Margins are those of 95% confidence.", chart::legend(ascii)),
    ]);
    text
}
