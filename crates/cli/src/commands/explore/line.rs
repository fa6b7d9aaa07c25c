//! The position that is explored, and the way to it.

use anyhow::Context;
use rookroll_core::Position;
use rookroll_dice::Rule;
use rookroll_notation::AnyPosition;
use rookroll_query::{Branches, Line};

use crate::args::{DiceArg, PositionArgs};
use crate::{diagnostics, typed_moves, words};

fn read(fen: Option<&str>, moves: Option<&str>, dice: DiceArg) -> anyhow::Result<Line> {
    let start = PositionArgs { fen: fen.map(str::to_owned), dice, chess960: false }.position()?;
    let moves = typed_moves::line(&start, moves.unwrap_or("")).context("--moves is wrong")?;
    let mut line = Line::new(start);
    moves.into_iter().for_each(|mv| line.push(mv));
    Ok(line)
}

/// `after 1. e4 c5`, or what else tells the position.
pub(super) fn describe(line: &Line) -> String {
    if !line.moves().is_empty() {
        format!("after {}", line.san_after(0))
    } else if line.position().key() == AnyPosition::default().key() {
        "at the start".to_owned()
    } else {
        format!("at {}", line.position())
    }
}

/// The line in each game that it can belong to, by the number of dice. Without `--dice`, only the records tell which is meant.
pub(super) struct Lines {
    lines: Vec<Line>,
    /// Why it is no line of chess.
    objection: Option<anyhow::Error>,
}

impl Lines {
    pub(super) fn read(fen: Option<&str>, moves: Option<&str>, dice: DiceArg) -> anyhow::Result<Self> {
        // Of the rules with one die, the first allows every move and pass that another does.
        let rules = [Rule::Pass, Rule::Two, Rule::Three].into_iter().filter(|_| dice.rule.is_none());
        let others: Vec<Line> = rules.filter_map(|rule| read(fen, moves, DiceArg { rule: Some(rule) }).ok()).collect();
        match read(fen, moves, dice) {
            Ok(line) => Ok(Self { lines: [line].into_iter().chain(others).collect(), objection: None }),
            Err(error) if others.is_empty() => Err(error),
            Err(error) => Ok(Self { lines: others, objection: Some(error) }),
        }
    }

    /// There is at least one, and all have the same pieces.
    pub(super) fn positions(&self) -> Vec<AnyPosition> {
        self.lines.iter().map(|line| *line.position()).collect()
    }

    /// Takes what was `found` in each of the positions, and chooses the first that some game has reached.
    pub(super) fn choose(mut self, mut found: Vec<Branches>) -> anyhow::Result<(Line, Branches)> {
        let chosen = found.iter().position(|branches| branches.total().games > 0);
        if let (None, Some(objection)) = (chosen, self.objection) {
            return Err(objection);
        }
        let chosen = chosen.unwrap_or(0);
        for (line, branches) in self.lines.iter().zip(&found).skip(chosen + 1) {
            let Some(position) = line.position().dice().filter(|_| branches.total().games > 0) else { continue };
            let games = words::count(branches.total().games, "game");
            diagnostics::note(match position.rule() {
                Rule::Pass => format!("Dice Chess is left out ({games}); --dice shows it"),
                rule => format!("Dice Chess with {} dice is left out ({games}); --dice {0} shows it", rule.name()),
            });
        }
        Ok((self.lines.swap_remove(chosen), found.swap_remove(chosen)))
    }
}
