//! A value that threads take turns at, for work that leaves the GIL free.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{process, thread};

use pyo3::prelude::*;

use crate::interrupt::PATIENCE;

/// Its mutex is only ever held with the GIL, so a fork never finds it locked.
pub(crate) struct Shared<T>(Mutex<State<T>>);

enum State<T> {
    Free(Option<T>),
    /// By a thread of this process.
    Taken(u32),
}

/// Gives the value back when it is dropped, which must be with the GIL.
pub(crate) struct Taken<'a, T> {
    shared: &'a Shared<T>,
    /// `None` at first, and in a fork whose parent was using the value.
    pub(crate) value: Option<T>,
}

impl<T> Shared<T> {
    pub(crate) fn empty() -> Self {
        Self(Mutex::new(State::Free(None)))
    }

    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for its turn, and answers Ctrl-C meanwhile.
    pub(crate) fn take(&self, py: Python<'_>) -> PyResult<Taken<'_, T>> {
        loop {
            let before = std::mem::replace(&mut *self.state(), State::Taken(process::id()));
            match before {
                State::Free(value) => return Ok(Taken { shared: self, value }),
                State::Taken(process) if process != process::id() => return Ok(Taken { shared: self, value: None }),
                State::Taken(_) => py.detach(|| thread::sleep(PATIENCE / 10)),
            }
            py.check_signals()?;
        }
    }
}

impl<T> Drop for Taken<'_, T> {
    fn drop(&mut self) {
        *self.shared.state() = State::Free(self.value.take());
    }
}
