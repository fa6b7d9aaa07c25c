//! A position that is explored, and the way to it.

use rookroll_core::{Color, Move, Position};
use rookroll_dice::Dice;
use rookroll_notation::{AnyPosition, GameTree, NodeId, PositionSan, San};

use super::dice_count;
use crate::Opening;
use crate::search::after;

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

    /// The main line of a game.
    #[must_use]
    pub fn of_tree(game: &GameTree) -> Self {
        let places = [NodeId::ROOT].into_iter().chain(game.main_line());
        Self { positions: places.map(|id| *game[id].position()).collect(), moves: game.main_moves().collect() }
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
        self.push_rolled(None, mv);
    }

    /// As [`push`](Self::push), with the move's roll. The first move of a turn with three dice needs it.
    pub fn push_rolled(&mut self, roll: Option<Dice>, mv: Move) {
        self.positions.push(after(self.position(), roll.unwrap_or(Dice::NONE), mv));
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
        let dice = dice_count(self.position());
        if dice == 0 {
            return self.positions[plies].line_as_san(self.moves[plies..].iter().copied()).unwrap_or_default();
        }
        // The moves are not checked, since a pass may come from a game under another rule.
        let spell = |ply: usize| {
            let before = &self.positions[ply];
            let san = San::between(before, self.moves[ply], &self.positions[ply + 1]);
            let is_numbered = !before.is_within_turn() && (dice == 3 || before.turn() == Color::White);
            if ply > plies && !is_numbered {
                return san.to_string();
            }
            format!("{}{} {san}", before.fullmove_number(), before.turn().pick(".", "..."))
        };
        (plies..self.moves.len()).map(spell).collect::<Vec<_>>().join(" ")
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
