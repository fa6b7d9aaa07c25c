//! What a main line must reach, and when it no longer can.

use rookroll_core::{Bitboard, Board, Color, Position, Role};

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

    fn is_met(&self, board: &Board, turn: Color) -> bool {
        match &self.goal {
            Goal::Position(wanted, to_move) => turn == *to_move && board == wanted,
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

/// A quick test that lets through every position that meets a target or puts it out of reach, and few others.
#[derive(Clone, Copy, Debug)]
struct Gate {
    /// For each role, the squares on which the target needs it.
    squares: [Bitboard; 6],
    home_pawns: Bitboard,
    /// With fewer men, the target is met or lost.
    men: usize,
}

impl Gate {
    const SHUT: Self = Self { squares: [Bitboard::FULL; 6], home_pawns: Bitboard::EMPTY, men: 0 };
    const OPEN: Self = Self { squares: [Bitboard::EMPTY; 6], ..Self::SHUT };

    fn of(targets: &[Target]) -> Self {
        let &[Target { goal, home_pawns, men }] = targets else {
            return if targets.is_empty() { Self::SHUT } else { Self::OPEN };
        };
        match goal {
            Goal::Material(_) => Self { men: men + 1, ..Self::SHUT },
            Goal::Position(board, _) | Goal::Pattern(board) => {
                Self { squares: Role::ALL.map(|role| board.by_role(role)), home_pawns, men }
            }
        }
    }

    #[inline(always)]
    fn admits(&self, board: &Board) -> bool {
        let mut missing = Bitboard::EMPTY;
        for role in Role::ALL {
            missing |= self.squares[role.index()] & !board.by_role(role);
        }
        missing.is_empty()
            || board.occupied().len() < self.men
            || (self.home_pawns.any() && (self.home_pawns & !home_pawns(board)).any())
    }
}

/// The targets that a line has still to reach.
#[derive(Clone, Debug)]
pub(crate) struct Watch {
    targets: Vec<Target>,
    gate: Gate,
}

impl Default for Watch {
    fn default() -> Self {
        Self { targets: Vec::new(), gate: Gate::SHUT }
    }
}

impl Watch {
    pub(crate) fn restart(&mut self, targets: &[Target]) {
        self.targets.clear();
        self.targets.extend_from_slice(targets);
        self.gate = Gate::of(targets);
    }

    /// Takes the next position of the line, and says whether all targets can still be reached.
    #[inline(always)]
    pub(crate) fn see(&mut self, position: &impl Position) -> bool {
        !self.gate.admits(position.board()) || self.look_closely(*position.board(), position.turn())
    }

    /// It takes a copy, because a reference into the position would make the reader build all of that.
    #[inline(never)]
    fn look_closely(&mut self, board: Board, turn: Color) -> bool {
        let mut index = 0;
        while let Some(target) = self.targets.get(index) {
            if target.is_met(&board, turn) {
                self.targets.swap_remove(index);
                self.gate = Gate::of(&self.targets);
            } else if target.is_out_of_reach(&board) {
                return false;
            } else {
                index += 1;
            }
        }
        true
    }

    pub(crate) fn is_satisfied(&self) -> bool {
        self.targets.is_empty()
    }
}
