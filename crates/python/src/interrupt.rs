//! Long work that leaves the GIL free and answers Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rookroll_ai::Stop;

/// How long a signal may wait.
pub(crate) const PATIENCE: Duration = Duration::from_millis(20);

/// A thread with the stack that a program's main thread has.
pub(crate) fn worker() -> thread::Builder {
    thread::Builder::new().name("rookroll".to_owned()).stack_size(8 << 20)
}

/// Waits for a worker's message. It fails if a signal's handler raises, or the worker is gone without a last word.
pub(crate) fn receive<T: Send>(py: Python<'_>, messages: &mut Receiver<T>) -> PyResult<T> {
    loop {
        py.check_signals()?;
        let messages = &mut *messages;
        // Giving up the GIL for a message that is there would let a busy Python thread hold it for a whole turn.
        match messages.try_recv().or_else(|_| py.detach(move || messages.recv_timeout(PATIENCE))) {
            Ok(message) => return Ok(message),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("a thread of rookroll has failed; this is a bug in rookroll"));
            }
        }
    }
}

/// Runs work that `stop` ends on a thread of its own, as only Python's main thread hears signals.
pub(crate) fn run<T: Send>(py: Python<'_>, stop: &Stop, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    thread::scope(|scope| {
        let (sender, mut answer) = mpsc::channel();
        let thread = worker().spawn_scoped(scope, move || drop(sender.send(work())))?;
        let result = receive(py, &mut answer);
        stop.stop();
        // A panic has already become the error in `result`.
        drop(py.detach(|| thread.join()));
        result
    })
}
