//! The crate's tests, in one binary.

#[cfg(feature = "alloc")]
mod random_games;
mod rules;
#[cfg(feature = "alloc")]
mod several;
