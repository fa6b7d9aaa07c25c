//! The position that is explored, and the way to it.

use anyhow::Context;
use rookroll_core::{Move, Position};
use rookroll_dice::Rule;
use rookroll_notation::AnyPosition;
use rookroll_query::{Branches, Opening};

use crate::args::{DiceArg, PositionArgs};
use crate::{diagnostics, typed_moves, words};

#[derive(Clone, Debug)]
pub(super) struct Line {
    /// The start, then the position after each move.
    positions: Vec<AnyPosition>,
    moves: Vec<Move>,
}

impl Line {
    fn read(fen: Option<&str>, moves: Option<&str>, dice: DiceArg) -> anyhow::Result<Self> {
        let start = PositionArgs { fen: fen.map(str::to_owned), dice, chess960: false }.position()?;
        let moves = typed_moves::line(&start, moves.unwrap_or("")).context("--moves is wrong")?;
        let mut line = Self { positions: vec![start], moves: Vec::new() };
        moves.into_iter().for_each(|mv| line.push(mv));
        Ok(line)
    }

    pub(super) fn position(&self) -> &AnyPosition {
        &self.positions[self.moves.len()]
    }

    pub(super) fn last_move(&self) -> Option<Move> {
        self.moves.last().copied()
    }

    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn push(&mut self, mv: Move) {
        self.positions.push(self.position().after_unchecked(mv));
        self.moves.push(mv);
    }

    pub(super) fn pop(&mut self) -> Option<Move> {
        self.moves.pop().inspect(|_| _ = self.positions.pop())
    }

    /// Whether one of the two is the start of the other.
    pub(super) fn is_on_the_way_of(&self, other: &Self) -> bool {
        self.moves.iter().zip(&other.moves).all(|(own, other)| own == other)
    }

    /// The moves after the first `plies`, with their numbers.
    pub(super) fn words_after(&self, plies: usize) -> String {
        words::numbered(&self.positions[plies], self.moves[plies..].iter().copied())
    }

    /// `after 1. e4 c5`, or what else tells the position.
    pub(super) fn describe(&self) -> String {
        if !self.moves.is_empty() {
            format!("after {}", self.words_after(0))
        } else if self.position().key() == AnyPosition::default().key() {
            "at the start".to_owned()
        } else {
            format!("at {}", self.position())
        }
    }

    pub(super) fn opening(&self) -> Option<Opening> {
        Opening::of_line(self.positions.iter().copied())
    }
}

/// The line in each game that it can belong to, chess first. Without `--dice`, only the records tell which is meant.
pub(super) struct Lines {
    lines: Vec<Line>,
    /// Why it is no line of chess.
    objection: Option<anyhow::Error>,
}

impl Lines {
    pub(super) fn read(fen: Option<&str>, moves: Option<&str>, dice: DiceArg) -> anyhow::Result<Self> {
        // This rule allows every move and pass that another does.
        let with_dice =
            || Line::read(fen, moves, DiceArg { rule: Some(Rule::Pass) }).ok().filter(|_| dice.rule.is_none());
        match (Line::read(fen, moves, dice), with_dice()) {
            (Ok(line), other) => Ok(Self { lines: [line].into_iter().chain(other).collect(), objection: None }),
            (Err(error), Some(other)) => Ok(Self { lines: vec![other], objection: Some(error) }),
            (Err(error), None) => Err(error),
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
        if let (Some(0), Some(dice @ 1..)) = (chosen, found.get(1).map(|branches| branches.total().games)) {
            diagnostics::note(format_args!("Dice Chess is left out ({}); --dice shows it", words::count(dice, "game")));
        }
        let chosen = chosen.unwrap_or(0);
        Ok((self.lines.swap_remove(chosen), found.swap_remove(chosen)))
    }
}
