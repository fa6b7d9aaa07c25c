//! The parts of the search that the trainer can leave out, to see whether they earn their place.

use super::worker::Worker;

/// A part of the search that is not needed for it to be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    /// Quiet moves are ordered by how often they have cut off.
    History,
    /// A node far above its window cuts off at once.
    ReverseFutility,
    /// A node that is good enough even after a pass cuts off.
    NullMove,
    /// Late moves are searched less deeply at first.
    Reductions,
    /// Very late quiet moves are skipped.
    LateMoves,
    /// Quiet moves are skipped far below the window.
    Futility,
    /// Moves that lose an exchange are skipped near the horizon.
    LosingMoves,
    /// The only good move is searched more deeply.
    Singular,
    /// Checks are searched more deeply, and seldom skipped.
    Checks,
    /// Each depth starts with a narrow window around the last score.
    Aspiration,
}

#[cfg(feature = "training")]
impl Idea {
    /// Every idea.
    pub const ALL: [Self; 10] = [
        Self::History,
        Self::ReverseFutility,
        Self::NullMove,
        Self::Reductions,
        Self::LateMoves,
        Self::Futility,
        Self::LosingMoves,
        Self::Singular,
        Self::Checks,
        Self::Aspiration,
    ];
}

impl<C> Worker<'_, C> {
    #[inline(always)]
    pub(super) fn uses(&self, idea: Idea) -> bool {
        !cfg!(feature = "training") || self.setting.without != Some(idea)
    }
}
