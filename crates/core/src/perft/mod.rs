//! Counting the move sequences of a given length, to test and time a move generator.
//!
//! ```
//! use rookroll_core::{Chess, perft::perft};
//!
//! assert_eq!(perft(&Chess::new(), 3), 8_902);
//! ```

mod chess;
#[cfg(feature = "std")]
mod divide;

#[cfg(feature = "std")]
pub use divide::{Options, divide};

use crate::cpu::{Cpu, Task, dispatch};
use crate::{Move, Position};

/// A game whose move sequences can be counted.
pub trait Perft: Position {
    /// Counts the sequences of `depth` turns on that CPU path. It recurses `depth` deep.
    fn perft_on<C: Cpu>(&self, cpu: C, depth: u32) -> u64;

    /// How many times a legal move counts. In Dice Chess, once for each face that allows it.
    fn weight(&self, _mv: Move) -> u64 {
        1
    }

    /// Whether a turn may have several moves. There are then so many that even the count of one turn is worth keeping.
    fn has_long_turns(&self) -> bool {
        false
    }

    /// Visits each turn with its first move, the position after it, and how many times it counts.
    fn visit_turns(&self, mut visit: impl FnMut(Move, Self, u64)) {
        for mv in self.legal_moves() {
            visit(mv, self.after_unchecked(mv), self.weight(mv));
        }
    }
}

/// Counts the sequences of `depth` turns, on one thread and with no hash table. Draws are ignored.
#[must_use]
pub fn perft<P: Perft>(position: &P, depth: u32) -> u64 {
    struct Count<'a, P>(&'a P, u32);

    impl<P: Perft> Task for Count<'_, P> {
        type Output = u64;

        #[inline(always)]
        fn run<C: Cpu>(self, cpu: C) -> u64 {
            self.0.perft_on(cpu, self.1)
        }
    }

    dispatch(Count(position, depth))
}
