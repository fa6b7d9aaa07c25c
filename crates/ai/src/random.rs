//! The player `random`.

use rookroll_core::{Move, Position};

use crate::math::{scramble, slot_of};

/// One of the choices, each as likely as the others, in any game. The seed and the position fix it.
///
/// ```
/// use rookroll_core::{Chess, Position};
///
/// let position = Chess::new();
/// let mv = rookroll_ai::random_move(&position, &position.legal_moves(), 7).unwrap();
/// assert!(position.is_legal(mv));
/// ```
#[must_use]
pub fn random_move(position: &impl Position, choices: &[Move], seed: u64) -> Option<Move> {
    // With the clocks, a position that comes again need not get the same move.
    let clocks = u64::from(position.fullmove_number()) << 32 | u64::from(position.halfmove_clock());
    let bits = scramble(scramble(scramble(seed) ^ clocks) ^ position.key());
    choices.get(slot_of(bits, choices.len())).copied()
}
