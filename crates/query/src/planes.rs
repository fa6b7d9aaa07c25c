//! Positions and moves as the inputs and outputs of a neural network.
//!
//! Both are seen by the side to move: for Black the ranks are flipped, so the mover's pawns always go up.
//!
//! ```
//! use rookroll_core::{Chess, Position};
//! use rookroll_query::planes;
//!
//! let mut position = Chess::new();
//! let white = planes::action(position.turn(), position.play_uci("e2e4")?);
//! let black = planes::action(position.turn(), position.play_uci("e7e5")?);
//! assert_eq!((white, black), (12 * 64 + 28, 12 * 64 + 28));
//! assert_eq!(planes::of(&position, None)[0][28], 1);
//! # Ok::<(), rookroll_core::IllegalMove>(())
//! ```

use rookroll_core::{Bitboard, Color, Move, MoveList, Position, Role};
use rookroll_dice::Face;
use rookroll_notation::AnyPosition;

/// How many planes a position has.
pub const PLANES: usize = 22;

/// How many numbers an [`action`] may be.
pub const ACTIONS: usize = 64 * 64 + 8 * 3 * 3;

const CASTLING: usize = 12;
const EN_PASSANT: usize = 13;
const BLACK: usize = 14;
const CLOCK: usize = 15;
const ROLL: usize = 16;

/// A position as planes of 64 squares, from the mover's a1 to h8.
///
/// | planes | hold |
/// |---|---|
/// | 0 to 5 | the mover's pawns, knights, bishops, rooks, queens and king |
/// | 6 to 11 | the opponent's |
/// | 12 | the rooks that may still castle |
/// | 13 | where a capture en passant lands; with three dice, every square whose right stands |
/// | 14 | ones if Black moves |
/// | 15 | the halfmove clock on every square, up to 255 |
/// | 16 to 21 | on every square of a face's plane, how many unspent dice show it |
///
/// `roll` is for a position of one die that is not [rolled](rookroll_dice::DiceChess::with_dice) itself.
#[must_use]
pub fn of(position: &impl Position, roll: Option<Face>) -> [[u8; 64]; PLANES] {
    let us = position.turn();
    let mut planes = [[0; 64]; PLANES];
    let mut mark = |plane: usize, squares: Bitboard| {
        for square in squares {
            planes[plane][square.relative_to(us).index()] = 1;
        }
    };
    for role in Role::ALL {
        mark(role.index(), position.board().pieces(us, role));
        mark(6 + role.index(), position.board().pieces(!us, role));
    }
    mark(CASTLING, position.castling_rooks());
    let setup = position.to_setup();
    mark(EN_PASSANT, setup.passed_squares());
    planes[BLACK].fill(us.pick(0, 1));
    planes[CLOCK].fill(position.halfmove_clock().try_into().unwrap_or(u8::MAX));
    for role in roll.map(Face::role).into_iter().chain(setup.unspent.into_iter().flatten()) {
        planes[ROLL + role.index()].iter_mut().for_each(|count| *count += 1);
    }
    planes
}

/// A move's number: 64 times its origin, plus its target. A pass is 0, castling is the king taking its rook, and a
/// pawn becomes a queen. Other promotions follow from 4096, by file, then direction, then knight, bishop or rook.
#[must_use]
pub fn action(mover: Color, mv: Move) -> usize {
    let from = mv.from().relative_to(mover);
    let to = mv.to().relative_to(mover);
    match mv.promotion() {
        _ if mv.is_pass() => 0,
        Some(role @ (Role::Knight | Role::Bishop | Role::Rook)) => {
            let direction = (to.file().index() + 1).saturating_sub(from.file().index()).min(2);
            64 * 64 + 9 * from.file().index() + 3 * direction + role.index() - Role::Knight.index()
        }
        _ => 64 * from.index() + to.index(),
    }
}

/// The moves that a mask allows: those of the roll, or all legal ones if there is none or the game is chess.
#[must_use]
pub fn allowed(position: &AnyPosition, roll: Option<Face>) -> MoveList {
    match position.dice().zip(roll) {
        Some((position, face)) => position.choices(face),
        None => position.legal_moves(),
    }
}
