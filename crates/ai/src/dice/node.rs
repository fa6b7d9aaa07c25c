//! A position with its network sums, and its value without search.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Board, Color, Move, Position, Role, attacks};
use rookroll_dice::{DiceChess, Face, Faces};

use super::inputs::{self, Tactics};
use crate::math::logistic;
use crate::network::layers::{Layers, Row};

/// A position that the search with one die expands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The position.
    pub position: DiceChess,
    /// The sum of the pieces' inputs, as each colour sees them.
    sums: [Row; 2],
}

impl Node {
    /// Sums the inputs afresh.
    #[must_use]
    #[inline(always)]
    pub fn new(layers: &Layers, position: DiceChess) -> Self {
        let board = position.board();
        Self { position, sums: [sum_afresh(layers, board, Color::White), sum_afresh(layers, board, Color::Black)] }
    }

    /// The node after a legal move.
    #[must_use]
    #[inline(always)]
    pub fn child(&self, layers: &Layers, mv: Move) -> Self {
        let position = self.position.after_one_die(mv);
        let mut sums = self.sums;
        for viewer in Color::ALL {
            sums[viewer.index()] = self.sum_after(layers, mv, position.board(), viewer);
        }
        Self { position, sums }
    }

    /// What a legal move is worth to the side that makes it, without search.
    ///
    /// The chance that the next roll captures the king is exact; the network values only the other rolls.
    #[must_use]
    #[inline(always)]
    pub fn value_of(&self, cpu: impl Cpu, layers: &Layers, mv: Move) -> f32 {
        let next = self.position.after_one_die(mv);
        if let Some(value) = final_value(&next) {
            return 1.0 - value;
        }
        let sum = self.sum_after(layers, mv, next.board(), next.turn());
        let otherwise = otherwise(cpu, layers, &next, sum);
        (1.0 - next.capture_chance(cpu)) * (1.0 - otherwise)
    }

    #[inline(always)]
    fn sum_after(&self, layers: &Layers, mv: Move, board: &Board, viewer: Color) -> Row {
        sum_after(layers, &self.sums[viewer.index()], &self.position, mv, board, viewer)
    }
}

/// The network's value for the side to move, if its roll does not capture the king. `sum` is of the pieces, as that
/// side sees them.
#[inline(always)]
pub(super) fn otherwise(cpu: impl Cpu, layers: &Layers, position: &DiceChess, mut sum: Row) -> f32 {
    let tactics = Tactics::new(cpu, position.board(), position.turn());
    for &input in tactics.inputs() {
        sum.add(&layers.rows[usize::from(input)]);
    }
    logistic(layers.heads[inputs::head(position.board())].forward(cpu, sum))
}

/// Updates the sum of the pieces, as `viewer` sees them, for a move that leads from `before` to `board`.
#[inline(always)]
pub(super) fn sum_after(layers: &Layers, sum: &Row, before: &DiceChess, mv: Move, board: &Board, viewer: Color) -> Row {
    // A king is the origin of all the enemy's offsets.
    if mv.role() == Role::King {
        return sum_afresh(layers, board, viewer);
    }
    let mut sum = *sum;
    if mv.is_pass() {
        return sum;
    }
    let us = before.turn();
    let gone = inputs::of_piece(board, viewer, mv.role().of(us), mv.from());
    let come = inputs::of_piece(board, viewer, mv.promotion().unwrap_or(mv.role()).of(us), mv.to());
    for (gone, come) in gone.into_iter().zip(come) {
        sum.subtract(&layers.rows[gone]);
        sum.add(&layers.rows[come]);
    }
    let lost = before.board().by_color(!us) - board.by_color(!us);
    if let (Some(role), Some(square)) = (before.captured(mv), lost.first()) {
        for input in inputs::of_piece(board, viewer, role.of(!us), square) {
            sum.subtract(&layers.rows[input]);
        }
    }
    sum
}

#[inline(always)]
pub(super) fn sum_afresh(layers: &Layers, board: &Board, viewer: Color) -> Row {
    let mut sum = Row::ZERO;
    inputs::of_pieces(
        board,
        viewer,
        #[inline(always)]
        |input| sum.add(&layers.rows[input]),
    );
    sum
}

/// With one die, the points of the side to move if the game is over.
/// A draw that may be claimed counts as drawn.
#[must_use]
#[inline(always)]
pub fn final_value(position: &DiceChess) -> Option<f32> {
    let board = position.board();
    let us = position.turn();
    let Some(king) = board.king(us) else { return Some(0.0) };
    // Asking for the outcome is slow, and it can only be a stand-still if the king and the pawns are stuck.
    let free =
        (attacks::king(king) - board.by_color(us)) | (board.pieces(us, Role::Pawn).forward(us) - board.occupied());
    (position.claimable_draw_after(1).is_some() || free.is_empty() && position.outcome().is_some()).then_some(0.5)
}

/// The rolls of a turn, with those that offer the same choices taken together.
#[derive(Clone, Copy, Debug)]
pub struct Rolls {
    /// The chance of capturing the king.
    pub winning: f32,
    /// A face for each other case, with that case's chance.
    cases: [(Face, f32); 6],
    len: usize,
    /// The faces that stand although they have no move of their own.
    dead: Faces,
}

impl Rolls {
    /// The rolls of a position in which the game goes on.
    #[must_use]
    #[inline(always)]
    pub fn new(cpu: impl Cpu, position: &DiceChess) -> Self {
        let standing = position.standing_faces();
        let winning = position.winning_faces(cpu);
        let live = position.live_faces();
        let chance = |faces: Faces| faces.len() as f32 / standing.len() as f32;
        let open = standing & !winning;
        let dead = open & !live;
        let mut rolls = Self { winning: chance(winning), cases: [(Face::Pawn, 0.0); 6], len: 0, dead };
        let dead_case = dead.iter().next().map(|face| (face, chance(dead)));
        for case in dead_case.into_iter().chain((open & live).iter().map(|face| (face, chance(face.into())))) {
            rolls.cases[rolls.len] = case;
            rolls.len += 1;
        }
        rolls
    }

    /// The cases that do not capture the king.
    #[must_use]
    #[inline(always)]
    pub fn cases(&self) -> &[(Face, f32)] {
        &self.cases[..self.len]
    }

    /// The faces that a case's face stands for.
    #[inline(always)]
    pub(super) fn alike(&self, face: Face) -> Faces {
        if self.dead.contains(face) { self.dead } else { face.into() }
    }
}
