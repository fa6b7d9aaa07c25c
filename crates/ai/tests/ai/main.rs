//! The crate's tests, in one binary. Strength is measured by benchmarks, not here.

mod chess;
mod chess_review;
#[cfg(feature = "dice")]
mod dice;
mod endings;
#[cfg(feature = "arena")]
mod review;
#[cfg(feature = "arena")]
mod several;
#[cfg(all(feature = "serde", feature = "dice"))]
mod stored;
