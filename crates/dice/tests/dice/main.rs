//! The crate's tests, in one binary.

mod random_games;
mod rules;
