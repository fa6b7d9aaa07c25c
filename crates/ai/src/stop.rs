//! Ending a search from outside.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A flag that ends a search from its callback or another thread. Clones share it, and so do clones of its
/// [`Limits`](crate::Limits).
///
/// Once raised it stays raised, so give the next search a new one.
///
/// ```
/// use rookroll_ai::Limits;
///
/// let limits = Limits::default();
/// let stop = limits.stop.clone();
/// std::thread::spawn(move || stop.stop()).join().unwrap();
/// assert!(limits.stop.is_stopped());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Flags>);

#[derive(Default)]
struct Flags {
    stopped: AtomicBool,
    pondering: AtomicBool,
    condition: Option<Box<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>>,
}

impl fmt::Debug for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Flags")
            .field("stopped", &self.stopped)
            .field("pondering", &self.pondering)
            .finish_non_exhaustive()
    }
}

impl Stop {
    /// A flag that is not raised.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// A flag that raises itself once `condition` holds. A search asks it about every millisecond, so a program
    /// without threads can end one by a clock or a signal of its own.
    ///
    /// ```
    /// use std::time::Instant;
    /// use rookroll_ai::{ChessEngine, Limits, Stop};
    ///
    /// let start = Instant::now();
    /// let mut limits = Limits::default();
    /// limits.stop = Stop::when(move || start.elapsed().as_millis() > 20);
    /// assert!(ChessEngine::new().search(&Default::default(), &limits, |_| {}).best().is_some());
    /// ```
    #[must_use]
    pub fn when(condition: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self(Arc::new(Flags { condition: Some(Box::new(condition)), ..Flags::default() }))
    }

    /// A flag that is raised once either of these is.
    pub(crate) fn or(&self, other: &Self) -> Self {
        let flags = [self.clone(), other.clone()];
        Self::when(move || flags.iter().any(Self::is_stopped))
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether it is raised.
    #[must_use]
    pub fn is_stopped(&self) -> bool {
        if self.0.condition.as_ref().is_some_and(|holds| holds()) {
            self.stop();
        }
        self.0.stopped.load(Relaxed)
    }

    /// While this is set, the search is on the opponent's time and its time limits do not end it.
    pub fn set_pondering(&self, pondering: bool) {
        self.0.pondering.store(pondering, Relaxed);
    }

    /// Whether the search is on the opponent's time.
    #[must_use]
    pub fn is_pondering(&self) -> bool {
        self.0.pondering.load(Relaxed)
    }
}
