//! The moves of a position as rows of text, for a page and for the screen alike.

use std::io::{self, Write};

use rookroll_core::{Color, Move, Position};
use rookroll_dice::Dice;
use rookroll_notation::AnyPosition;
use rookroll_query::{Branch, Branches, Line, Tally};

use super::line;
use crate::chart;
use crate::words::{self, count};

/// The columns of a row, but for its bar.
pub(super) const WITHOUT_BAR: usize = 27;

/// A move, or the heading of a roll.
pub(super) struct Row {
    pub(super) mv: Option<Move>,
    pub(super) roll: Option<Dice>,
    pub(super) text: String,
}

/// How the rows look.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    /// The side whose results are shown.
    pub(super) side: Color,
    pub(super) bar: usize,
    pub(super) ascii: bool,
}

impl Columns {
    pub(super) fn heading(self) -> String {
        let legend = Some(chart::legend(self.ascii)).filter(|legend| legend.chars().count() <= self.bar);
        format!("{:<7} {:>7} {:<bar$} score  Elo", "move", "games", legend.unwrap_or_default(), bar = self.bar)
    }

    pub(super) fn rows(self, position: &AnyPosition, branches: &Branches) -> Vec<Row> {
        let row = |roll, Branch { mv, tally, .. }: Branch| Row {
            mv: Some(mv),
            roll,
            text: self.text(&words::choice(position, mv), tally),
        };
        if position.dice().is_none() {
            return branches.moves().into_iter().map(|branch| row(None, branch)).collect();
        }
        let mut rows = Vec::new();
        for (roll, moves) in branches.rolls() {
            let games = count(moves.iter().map(|branch| branch.tally.games).sum(), "game");
            rows.push(Row { mv: None, roll, text: format!("{}: {games}", name_roll(position, roll)) });
            rows.extend(moves.into_iter().map(|branch| row(roll, branch)));
        }
        rows
    }

    pub(super) fn text(self, name: &str, tally: Tally) -> String {
        let tally = self.side.pick(tally, tally.reversed());
        let bar = chart::bar(&tally, self.bar, self.ascii);
        format!("{name:<7} {:>7} {bar} {:>5} {:>4}", tally.games, chart::score(&tally), chart::rating(&tally))
    }
}

/// `Rolled 1,2 (pawn, knight)`
fn name_roll(position: &AnyPosition, roll: Option<Dice>) -> String {
    let Some(dice) = roll else { return "Roll unknown".to_owned() };
    let roles: Vec<String> = dice.iter().map(|face| face.role().to_string()).collect();
    format!("{} {dice} ({})", if position.is_within_turn() { "Left" } else { "Rolled" }, roles.join(", "))
}

pub(super) fn write(out: &mut impl Write, line: &Line, branches: &Branches, ascii: bool) -> io::Result<()> {
    let total = branches.total();
    let opening = line.opening().map(|opening| format!(" ({opening})")).unwrap_or_default();
    writeln!(out, "{} {}{opening}", count(total.games, "game"), line::describe(line))?;
    if total.games == 0 {
        return Ok(());
    }
    let columns = Columns { side: Color::White, bar: 30, ascii };
    writeln!(out, "\n{}", columns.heading())?;
    for row in columns.rows(line.position(), branches) {
        writeln!(out, "{}", row.text.trim_end())?;
    }
    writeln!(out, "{}", columns.text("all", total).trim_end())?;
    writeln!(out, "\nResults are White's. Elo is the mean rating of those who played the move.")
}
