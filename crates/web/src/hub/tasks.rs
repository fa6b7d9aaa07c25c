//! Slow work on the library, which must not hold up the games in play.

use std::fmt;
use std::time::Duration;

use rookroll_library::Library;

use super::{ClientId, Effect, Hub};
use crate::{Error, limits};

type Sequel = Box<dyn FnOnce(&mut Hub) -> Result<(), Error> + Send>;
type Work = Box<dyn FnOnce(&mut Library) -> Result<Sequel, Error> + Send>;

/// Work for a page that may take a while, such as a search among games or an import.
pub struct Task {
    client: ClientId,
    work: Work,
}

/// The end of a [`Task`], for [`Hub::finish`].
pub struct Done {
    client: ClientId,
    sequel: Result<Sequel, Error>,
}

impl Task {
    /// The page that waits for it.
    #[must_use]
    pub fn client(&self) -> ClientId {
        self.client
    }

    /// Does the work, with [another handle](Library::reopen) on the hub's library.
    #[must_use]
    pub fn run(self, library: &mut Library) -> Done {
        Done { client: self.client, sequel: (self.work)(library) }
    }
}

impl Done {
    /// The end of a page's task that could not be run.
    #[must_use]
    pub fn failure(client: ClientId, error: Error) -> Self {
        Self { client, sequel: Err(error) }
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task").field("client", &self.client).finish_non_exhaustive()
    }
}

impl fmt::Debug for Done {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Done").field("client", &self.client).finish_non_exhaustive()
    }
}

impl Hub {
    /// Takes the end of a task.
    pub fn finish(&mut self, done: Done, now: Duration) {
        self.catch_up(now);
        self.tasks = self.tasks.saturating_sub(1);
        self.conclude(done);
    }

    /// Has `work` done elsewhere, and then goes on with what it gives. The page is told of an error of either.
    pub(super) fn later<T: Send + 'static>(
        &mut self,
        client: ClientId,
        work: impl FnOnce(&mut Library) -> Result<T, Error> + Send + 'static,
        sequel: impl FnOnce(&mut Self, T) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let work = move |library: &mut Library| {
            let made = work(library)?;
            Ok(Box::new(move |hub: &mut Self| sequel(hub, made)) as Sequel)
        };
        self.start(Task { client, work: Box::new(work) })
    }

    fn start(&mut self, task: Task) -> Result<(), Error> {
        if self.memory.is_some() {
            // Records in memory are for one thread.
            let done = task.run(&mut self.library.reopen()?);
            self.catch_up(self.now);
            self.conclude(done);
        } else if self.tasks < limits::TASKS {
            self.tasks += 1;
            self.effects.push(Effect::Work(task));
        } else {
            return Err(Error::TooMany(limits::TASKS, "searches, imports and downloads at once"));
        }
        Ok(())
    }

    fn conclude(&mut self, Done { client, sequel }: Done) {
        if let Err(error) = sequel.and_then(|sequel| sequel(self)) {
            self.refuse(client, error);
        }
    }
}
