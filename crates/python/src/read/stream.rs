//! A Python file, read by whoever waits on the feed.
//!
//! Python ends a daemon thread at exit by unwinding it, which aborts the process if Rust is on its stack. So Rust never
//! calls `read`: it raises `BytesWanted`, and Python code reads and gives the bytes to a [`Reply`].

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Sender};

use pyo3::prelude::*;

pub(super) type Bytes = io::Result<Vec<u8>>;

#[pyclass(frozen, module = "rookroll._native")]
pub(crate) struct Reply(pub(super) Sender<Bytes>);

#[pymethods]
impl Reply {
    fn give(&self, bytes: &[u8]) {
        drop(self.0.send(Ok(bytes.to_vec())));
    }

    fn fail(&self, cause: String) {
        drop(self.0.send(Err(io::Error::other(cause))));
    }
}

pub(super) fn closed() -> io::Error {
    io::Error::other("the reading was broken off")
}

pub(super) struct Stream<F> {
    /// Asks Python to send the next bytes.
    pub(super) ask: F,
    pub(super) bytes: Cursor<Vec<u8>>,
}

impl<F: Fn(Sender<Bytes>) -> io::Result<()>> Read for Stream<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes.position() == self.bytes.get_ref().len() as u64 {
            let (reply, bytes) = mpsc::channel();
            (self.ask)(reply)?;
            self.bytes = Cursor::new(bytes.recv().map_err(|_| closed())??);
        }
        self.bytes.read(buffer)
    }
}
