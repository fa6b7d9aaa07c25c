//! The catalogue that the crate `esca` carries.

use std::cell::RefCell;
use std::collections::hash_map::{Entry, HashMap};

use rookroll_core::{Chess, Position};

use super::Opening;
use super::catalogue::sieve_bits;

/// Asking `esca` goes through a FEN, which takes as long as reading a third of a game. So this Bloom filter first rules
/// out nearly all positions without a name. `cargo xtask openings` makes it anew for another `esca`, or other keys.
static SIEVE: &[u8; 8192] = include_bytes!("sieve.bin");

thread_local! {
    /// The answers so far, by the keys of their positions. There are no more than the catalogue has names.
    static NAMED: RefCell<HashMap<u64, esca::openings::Opening>> = RefCell::default();
}

pub(super) fn may_name(position: &Chess) -> bool {
    // All bits are tested, since a branch on the first could not be predicted.
    sieve_bits(position.key()).into_iter().fold(true, |all, (byte, bit)| all & (SIEVE[byte] & bit != 0))
}

pub(super) fn look_up(position: &Chess) -> Option<Opening> {
    let named = NAMED.with_borrow_mut(|known| match known.entry(position.key()) {
        Entry::Occupied(entry) => Some(*entry.get()),
        Entry::Vacant(entry) => {
            let named = esca::openings::lookup(&esca::Position::from_fen(&position.to_string()).ok()?)?;
            Some(*entry.insert(named))
        }
    })?;
    Some(Opening { eco: Some(named.eco.to_owned()), name: named.name.to_owned() })
}
