//! A position that is explored, and the way to it.

use rookroll_core::{Move, Position};
use rookroll_notation::{AnyPosition, PositionSan};

use crate::Opening;

/// A start, and the moves that have been played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The start, then the position after each move.
    positions: Vec<AnyPosition>,
    moves: Vec<Move>,
}

impl Line {
    /// A line with no moves yet.
    #[must_use]
    pub fn new(start: impl Into<AnyPosition>) -> Self {
        Self { positions: vec![start.into()], moves: Vec::new() }
    }

    /// The position that it has come to.
    #[must_use]
    pub fn position(&self) -> &AnyPosition {
        &self.positions[self.moves.len()]
    }

    /// Its moves.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move, which must be one of its [`position`](Self::position)'s.
    pub fn push(&mut self, mv: Move) {
        self.positions.push(self.position().after_unchecked(mv));
        self.moves.push(mv);
    }

    /// Takes the last move back.
    pub fn pop(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// The moves after the first `plies`, in SAN with their numbers.
    #[must_use]
    pub fn san_after(&self, plies: usize) -> String {
        let plies = plies.min(self.moves.len());
        self.positions[plies].line_as_san(self.moves[plies..].iter().copied()).unwrap_or_default()
    }

    /// The name of the last position on its way that has one.
    #[must_use]
    pub fn opening(&self) -> Option<Opening> {
        Opening::of_line(self.positions.iter().copied())
    }

    pub(super) fn uci(&self) -> Vec<String> {
        self.positions.iter().zip(&self.moves).map(|(position, &mv)| position.uci(mv).to_string()).collect()
    }
}
