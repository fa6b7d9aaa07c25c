//! Perft for a position of either game. It is compiled here, and so is as fast whatever the caller is compiled with.

use std::collections::TryReserveError;

use rookroll_core::Move;
use rookroll_core::perft::{self, Options};

use crate::AnyPosition;

impl AnyPosition {
    /// As [`perft::perft`].
    #[must_use]
    pub fn perft(&self, depth: u32) -> u64 {
        match self {
            Self::Chess(position) => perft::perft(position, depth),
            #[cfg(feature = "dice")]
            Self::Dice(position) => perft::perft(position, depth),
        }
    }

    /// As [`perft::divide`].
    ///
    /// # Errors
    ///
    /// If there is no memory for the hash table.
    pub fn divide(&self, depth: u32, options: Options) -> Result<Vec<(Move, u128)>, TryReserveError> {
        match self {
            Self::Chess(position) => perft::divide(position, depth, options),
            #[cfg(feature = "dice")]
            Self::Dice(position) => perft::divide(position, depth, options),
        }
    }
}
