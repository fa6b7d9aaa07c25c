//! What ends a search.

use std::time::Duration;

use rookroll_core::Move;

use crate::Stop;

/// When a search ends, and what it looks at. The first limit that is reached ends it; with none, only its [`Stop`]
/// does. However soon it ends, a search has a move.
///
/// On one thread, limits of depth and nodes give the same answer every time and on every machine.
///
/// ```
/// use std::time::Duration;
/// use rookroll_ai::Limits;
///
/// let mut limits = Limits::time(Duration::from_millis(200));
/// limits.depth = Some(12);
/// limits.lines = 3;
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// How many turns to look ahead, this one included.
    pub depth: Option<u32>,
    /// How many positions to visit. With several dice, the turns of the first depth are all valued whatever it is.
    pub nodes: Option<u64>,
    /// How long to think. `wasm32-unknown-unknown` has no clock, so there the time is estimated from the nodes.
    pub time: Option<Duration>,
    /// The mover's clock, of which the engine spends what it sees fit.
    pub clock: Option<Clock>,
    /// Look for a mate in so many moves, and stop on finding one. In Dice Chess it only limits the depth.
    pub mate: Option<u32>,
    /// The moves to choose among, or with three dice to start the turn with. If none of them is legal, all moves are.
    pub moves: Vec<Move>,
    /// How many of the best moves get a line and an exact score.
    pub lines: usize,
    /// Ends the search from its callback or another thread.
    pub stop: Stop,
}

impl Limits {
    /// Looks so many turns ahead.
    #[must_use]
    pub fn depth(turns: u32) -> Self {
        Self { depth: Some(turns), ..Self::default() }
    }

    /// Visits so many positions.
    #[must_use]
    pub fn nodes(count: u64) -> Self {
        Self { nodes: Some(count), ..Self::default() }
    }

    /// Thinks so long.
    #[must_use]
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// Spends a fair share of a clock.
    #[must_use]
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }

    /// Keeps the moves that [`moves`](Self::moves) allows.
    pub(crate) fn restrict(&self, legal: &mut rookroll_core::MoveList) {
        if legal.iter().any(|mv| self.moves.contains(mv)) {
            legal.retain(|mv| self.moves.contains(&mv));
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        let moves = Vec::new();
        let stop = Stop::new();
        Self { depth: None, nodes: None, time: None, clock: None, mate: None, moves, lines: 1, stop }
    }
}

/// A player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Clock {
    /// The time that is left.
    pub remaining: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// How many moves must be made before more time is given, if it ever is.
    pub moves_to_go: Option<u32>,
    /// What each move loses on its way to the clock.
    pub overhead: Duration,
}

impl Clock {
    /// A clock for the rest of the game, with an overhead of 10 ms.
    #[must_use]
    pub const fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None, overhead: Duration::from_millis(10) }
    }
}
