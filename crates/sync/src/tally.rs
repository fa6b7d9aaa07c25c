//! What a download has brought.

use serde::Serialize;

/// The games of a download so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Those that are new to the account's collection.
    pub added: u64,
    /// Those that were kept unfinished, or have gained notes.
    pub updated: u64,
    /// Those of a variant that Rookroll lacks, or without moves that can be read.
    pub passed_over: u64,
    /// How many the collection has now.
    pub kept: u64,
    /// Whether the collection reaches from the newest game back without a gap, if perhaps not yet to the oldest.
    pub has_newest: bool,
    /// Whether there is nothing left to ask for.
    pub has_all: bool,
}
