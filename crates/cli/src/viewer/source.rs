//! A file that can be read from any place, while it is also being read through.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

/// A place in a file that several threads read.
#[derive(Clone)]
pub(super) struct Source {
    file: Arc<Mutex<File>>,
    pub(super) offset: u64,
}

impl Source {
    pub(super) fn new(file: File) -> Self {
        Self { file: Arc::new(Mutex::new(file)), offset: 0 }
    }

    /// For a pipe, which can be read only once: a nameless temporary file, which reading the pipe fills from now on.
    pub(super) fn spool(bytes: &mut Box<dyn Read + Send>) -> io::Result<Self> {
        let copy = Self::new(tempfile::tempfile()?);
        let pipe = std::mem::replace(bytes, Box::new(io::empty()));
        *bytes = Box::new(Tee { pipe, copy: copy.clone() });
        Ok(copy)
    }

    fn at_offset(&mut self, act: impl FnOnce(&mut File) -> io::Result<usize>) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.offset))?;
        act(&mut file).inspect(|&count| self.offset += count as u64)
    }
}

impl Read for Source {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.at_offset(|file| file.read(bytes))
    }
}

struct Tee {
    pipe: Box<dyn Read + Send>,
    copy: Source,
}

impl Read for Tee {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(bytes)?;
        self.copy.at_offset(|file| file.write_all(&bytes[..count]).map(|()| count))
    }
}
