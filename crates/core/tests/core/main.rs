//! The crate's tests, in one binary.

mod attacks;
mod conveniences;
mod fen;
#[cfg(feature = "alloc")]
mod game;
mod interface;
mod perft;
#[cfg(feature = "alloc")]
mod random_games;
mod refusals;
mod winnable;

use rookroll_core::Chess;

fn chess(fen: &str) -> Chess {
    fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}"))
}
