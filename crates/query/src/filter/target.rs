//! What a main line must reach, and when it no longer can.

use rookroll_core::{Bitboard, Board, Color, Position, Role, State};

/// A position, a pattern or a balance of material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    goal: Goal,
    /// The pawns that must not have moved yet. No pawn ever comes back to its first square.
    home_pawns: Bitboard,
    /// How many men must be left. Their number never grows.
    men: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    Position(Board, Color),
    Pattern(Board),
    /// By colour and role.
    Material([[usize; 6]; 2]),
}

#[inline(always)]
fn home_pawns(board: &Board) -> Bitboard {
    const SECOND_RANK: Bitboard = Bitboard(0xff << 8);
    const SEVENTH_RANK: Bitboard = Bitboard(0xff << 48);
    let homes = (board.by_color(Color::White) & SECOND_RANK) | (board.by_color(Color::Black) & SEVENTH_RANK);
    homes & board.by_role(Role::Pawn)
}

impl Target {
    pub(crate) fn of(position: &impl Position) -> Self {
        Self::position(*position.board(), position.turn())
    }

    pub(super) fn position(board: Board, turn: Color) -> Self {
        Self { goal: Goal::Position(board, turn), ..Self::pattern(board) }
    }

    pub(super) fn pattern(board: Board) -> Self {
        Self { goal: Goal::Pattern(board), home_pawns: home_pawns(&board), men: board.occupied().len() }
    }

    pub(super) fn material(counts: [[usize; 6]; 2]) -> Self {
        Self { goal: Goal::Material(counts), home_pawns: Bitboard::EMPTY, men: counts.as_flattened().iter().sum() }
    }

    #[inline(always)]
    pub(crate) fn is_out_of_reach(&self, board: &Board) -> bool {
        (self.home_pawns & !home_pawns(board)).any() | (board.occupied().len() < self.men)
    }

    #[inline(always)]
    fn is_met(&self, state: &State) -> bool {
        let board = state.board();
        match &self.goal {
            Goal::Position(wanted, turn) => {
                board.occupied() == wanted.occupied() && state.turn() == *turn && board == wanted
            }
            Goal::Pattern(wanted) => {
                let mut missing = wanted.by_color(Color::White) & !board.by_color(Color::White);
                missing |= wanted.by_color(Color::Black) & !board.by_color(Color::Black);
                for role in Role::ALL {
                    missing |= wanted.by_role(role) & !board.by_role(role);
                }
                missing.is_empty()
            }
            Goal::Material(counts) => board.occupied().len() == self.men && has_material(board, counts),
        }
    }
}

fn has_material(board: &Board, counts: &[[usize; 6]; 2]) -> bool {
    let has = |color: Color, role: Role| board.pieces(color, role).len() == counts[color.index()][role.index()];
    Color::ALL.into_iter().all(|color| Role::ALL.into_iter().all(|role| has(color, role)))
}

/// The targets that a line has still to reach.
#[derive(Clone, Debug, Default)]
pub(crate) struct Watch(Vec<Target>);

impl Watch {
    pub(crate) fn restart(&mut self, targets: &[Target]) {
        self.0.clear();
        self.0.extend_from_slice(targets);
    }

    /// Takes the next position of the line, and says whether all targets can still be reached.
    #[inline(always)]
    pub(crate) fn see(&mut self, state: &State) -> bool {
        let mut index = 0;
        while let Some(target) = self.0.get(index) {
            if target.is_met(state) {
                self.0.swap_remove(index);
            } else if target.is_out_of_reach(state.board()) {
                return false;
            } else {
                index += 1;
            }
        }
        true
    }

    pub(crate) fn is_satisfied(&self) -> bool {
        self.0.is_empty()
    }
}
