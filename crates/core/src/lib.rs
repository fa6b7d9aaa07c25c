#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod attacks;
pub mod cpu;
pub mod movegen;
pub mod perft;

mod bitboard;
mod board;
mod castling;
mod chess;
mod coordinate;
mod dfen;
mod evaluation;
mod fen;
#[cfg(feature = "alloc")]
mod game;
mod illegal;
mod interpret;
mod masks;
mod material;
mod move_list;
mod moves;
mod names;
mod outcome;
mod packed;
mod piece;
mod polyglot;
mod position;
#[cfg(all(feature = "serde", feature = "alloc"))]
mod serde_game;
#[cfg(feature = "serde")]
mod serde_move;
#[cfg(feature = "serde")]
mod serde_text;
mod setup;
mod square;
mod state;
mod symmetry;
mod threats;
mod uci;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use castling::CastlingSide;
pub use chess::Chess;
#[doc(hidden)]
pub use chess::replay;
pub use evaluation::Evaluation;
pub use fen::{FenError, FenWriter};
#[cfg(feature = "alloc")]
pub use game::{Game, GameError};
pub use illegal::IllegalMove;
pub use material::{Material, ParseMaterialError};
pub use move_list::{MoveList, Moves};
pub use moves::Move;
pub use names::ParseNameError;
pub use outcome::{Outcome, Reason};
pub use packed::UnpackError;
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use setup::{Setup, SetupError};
pub use square::{File, ParseSquareError, Rank, Square};
pub use state::State;
pub use uci::{ParseUciError, UciMove};
