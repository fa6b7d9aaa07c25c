//! The crate's tests, in one binary. Strength is measured by benchmarks, not here.

mod chess;
#[cfg(feature = "dice")]
mod dice;
#[cfg(feature = "arena")]
mod review;
