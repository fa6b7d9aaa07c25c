//! What the caller has asked of the readers.

use crate::{AnyPosition, Letters};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) strict: bool,
    /// Whether a fault in a variation ends only that variation.
    pub(crate) goes_past_variations: bool,
    /// Where a game starts whose tags say nothing.
    pub(crate) start: AnyPosition,
    /// Without them, each game is read with the letters that fit it.
    pub(crate) letters: Option<Letters>,
}
