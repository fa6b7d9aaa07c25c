//! Skipping moves without playing them, to find where a game ends.

pub(crate) mod blocks;
pub(crate) mod tokens;
