//! A review that runs behind a screen.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use anyhow::anyhow;
use rookroll_ai::Stop;
use rookroll_ai::review::{Review, Reviewer};
use rookroll_notation::GameTree;
use rookroll_session::review::{self, ReviewError};

use crate::outside;
use crate::thinking::Thinker;

/// Dropping it stops it.
pub(super) struct Reviewing {
    work: JoinHandle<anyhow::Result<Review>>,
    percent: Arc<AtomicUsize>,
    _stop: StopOnDrop,
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Reviewing {
    pub(super) fn start(tree: GameTree, thinker: Thinker) -> Self {
        let mut reviewer = Reviewer::new();
        reviewer.tablebase = thinker.tablebase.clone();
        let stop = StopOnDrop(reviewer.stop.clone());
        let percent = Arc::new(AtomicUsize::new(0));
        let told = Arc::clone(&percent);
        let progress = move |done: usize, all: usize| told.store(100 * done / all.max(1), Relaxed);
        let work = thread::spawn(move || match thinker.engine() {
            None => Ok(review::review(&reviewer, &tree, progress)?),
            Some(mut engine) => {
                review::review_with(&reviewer, &mut *engine, &tree, progress).map_err(|error| match error {
                    ReviewError::Engine(error) => outside::failure(engine.settings(), error),
                    other => other.into(),
                })
            }
        });
        Self { work, percent, _stop: stop }
    }

    /// From 0 to 1.
    pub(super) fn progress(&self) -> f64 {
        self.percent.load(Relaxed) as f64 / 100.0
    }

    pub(super) fn is_done(&self) -> bool {
        self.work.is_finished()
    }

    pub(super) fn finish(self) -> anyhow::Result<Review> {
        self.work.join().map_err(|_| anyhow!("the review failed"))?
    }
}
