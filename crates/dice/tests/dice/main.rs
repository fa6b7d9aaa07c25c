//! The crate's tests, in one binary.

mod capture;
#[cfg(feature = "alloc")]
mod random_games;
mod rules;
#[cfg(feature = "alloc")]
mod several;
