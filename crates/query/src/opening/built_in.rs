//! The catalogue that the crate `esca` carries.

use rookroll_core::{Chess, Position};

use super::Opening;
use super::catalogue::sieve_bits;

/// Asking `esca` goes through a FEN, which takes as long as reading a third of a game. So this Bloom filter first rules
/// out nearly all positions without a name. `cargo xtask openings` makes it anew for another `esca`, or other keys.
static SIEVE: &[u8; 8192] = include_bytes!("sieve.bin");

pub(super) fn may_name(position: &Chess) -> bool {
    sieve_bits(position.key()).into_iter().all(|(byte, bit)| SIEVE[byte] & bit != 0)
}

pub(super) fn look_up(position: &Chess) -> Option<Opening> {
    let named = esca::openings::lookup(&esca::Position::from_fen(&position.to_string()).ok()?)?;
    Some(Opening { eco: Some(named.eco.to_owned()), name: named.name.to_owned() })
}
