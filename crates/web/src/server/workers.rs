//! The threads that do the hub's slow work: searches of the AI, and tasks on the library.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

use rookroll_ai::Stop;
use rookroll_library::Library;
use rookroll_session::engine::{Finding, Job, Thinker};

use super::inbox::{Handle, Input};
use crate::{Done, Error, SearchId, Task, limits};

pub(super) struct Searches {
    /// Each search's thread holds a clone until it has ended, which may be a while after the search is cancelled.
    threads: Arc<()>,
    driver: Handle,
    stops: HashMap<SearchId, Stop>,
}

impl Searches {
    pub(super) fn new(driver: Handle) -> Self {
        Self { threads: Arc::default(), driver, stops: HashMap::new() }
    }

    pub(super) fn start(&mut self, search: SearchId, job: Job, thinker: Thinker) -> Result<(), String> {
        if Arc::strong_count(&self.threads) > 2 * limits::SEARCHES {
            return Err(Error::TooMany(limits::SEARCHES, "searches at once").to_string());
        }
        let stop = Stop::new();
        self.stops.insert(search, stop.clone());
        let token = Arc::clone(&self.threads);
        let driver = self.driver.clone();
        let started = thread::Builder::new().spawn(move || {
            let _token = token;
            let tell = |finding| driver.send(Input::Found(search, finding));
            if catch_unwind(AssertUnwindSafe(|| thinker.run(job, stop, tell))).is_err() {
                tell(Finding::Failure("the engine failed".to_owned()));
            }
        });
        started.map(drop).map_err(|error| error.to_string())
    }

    pub(super) fn stop(&mut self, search: SearchId) {
        if let Some(stop) = self.stops.remove(&search) {
            stop.stop();
        }
    }
}

/// Runs a task with its own handle on the library. If it cannot start, this gives its end at once.
pub(super) fn start_task(task: Task, library: &Library, driver: Handle) -> Option<Done> {
    let client = task.client();
    let mut library = match library.reopen() {
        Ok(library) => library,
        Err(error) => return Some(Done::failure(client, error.into())),
    };
    let started = thread::Builder::new().spawn(move || {
        let done = catch_unwind(AssertUnwindSafe(move || task.run(&mut library)));
        driver.send(Input::Done(done.unwrap_or_else(|_| Done::failure(client, Error::Failed))));
    });
    started.err().map(|_| Done::failure(client, Error::Failed))
}
