//! The policy, which gives the odds that a quiet move beats alpha once the moves before it have failed.
//!
//! It is a logistic model, learned from the engine's own searches. The log-odds are the sum of two parts. A move's *merit*
//! orders the moves. The node's *hope* is the same for all of them, and falls as they fail.

mod hope;
mod layout;
#[cfg(feature = "training")]
mod sampling;
mod scene;

use std::sync::{Arc, OnceLock};

use crate::network::file::{NetworkError, Reader, Shape};
pub(super) use hope::{Hope, Progress};
pub use layout::COUNT;
#[cfg(feature = "training")]
pub use sampling::Sample;
pub(super) use scene::Scene;

/// What stands for 1.0 in log-odds.
pub const ONE: i32 = 1_024;
/// So much history counts as an input that is on.
pub const HISTORY_ONE: i32 = 8_192;
/// A power of two, so that no input needs its bounds checked.
const SLOTS: usize = COUNT.next_power_of_two();
const SHAPE: Shape = [COUNT, 1, 1, 0];

/// A weight for each input, and then zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy(pub [i16; SLOTS]);

impl Policy {
    /// The one that the crate holds.
    #[must_use]
    pub fn shipped() -> Arc<Self> {
        static LOADED: OnceLock<Arc<Policy>> = OnceLock::new();
        let read = || Self::from_bytes(include_bytes!("chess.policy"));
        LOADED.get_or_init(|| Arc::new(read().expect("the tests load the shipped policy"))).clone()
    }

    /// Reads the header of a network, and the weights in 16 bits each.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole policy of this version and shape.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut reader = Reader::open(bytes, SHAPE)?;
        let weights: [i16; COUNT] = reader.numbers(i16::from_le_bytes)?;
        let mut policy = Self([0; SLOTS]);
        policy.0[..COUNT].copy_from_slice(&weights);
        reader.finish(policy)
    }

    /// The reverse of [`from_bytes`](Self::from_bytes).
    #[cfg(feature = "training")]
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = crate::network::file::header(SHAPE);
        bytes.extend(self.0[..COUNT].iter().flat_map(|weight| weight.to_le_bytes()));
        bytes
    }

    #[inline(always)]
    pub(super) fn sum<const N: usize>(&self, inputs: [usize; N]) -> i32 {
        let mut sum = 0;
        for input in inputs {
            sum += i32::from(self.0[input % SLOTS]);
        }
        sum
    }

    /// What a move's histories add to its merit.
    #[inline(always)]
    pub(super) fn weigh(&self, histories: [i16; 3]) -> i32 {
        let mut sum = 0;
        for (&weight, history) in self.0[layout::HISTORY..].iter().zip(histories) {
            sum += i32::from(weight) * i32::from(history);
        }
        sum >> HISTORY_ONE.ilog2()
    }
}
