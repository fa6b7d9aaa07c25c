//! Where results go: standard output, or a file that is replaced only when it is complete.

mod identity;
mod name;
mod sink;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, ensure};

pub(crate) use self::identity::{is_stdout, refuse_as_input};
use self::sink::{Packed, Sink};
use crate::interrupt;
use crate::source::{Source, is_standard_stream};

const BUFFER: usize = 64 << 10;

/// A buffered destination. Call [`finish`](Self::finish): a file that is dropped without it is not written at all.
pub(crate) struct Output {
    writer: BufWriter<Packed>,
    /// What messages call it.
    name: String,
    outlives_errors: bool,
    held_error: Option<io::Error>,
}

impl Output {
    fn new(sink: Packed, name: String) -> Self {
        Self { writer: BufWriter::with_capacity(BUFFER, sink), name, outlives_errors: false, held_error: None }
    }

    /// Standard output, for plain text. On a terminal, control characters in it are made visible.
    pub(crate) fn stdout() -> Self {
        Self::new(Packed::Plain(Sink::stdout()), "the output".to_owned())
    }

    /// As `-o` asks: the file if there is one, and else standard output. `format` is the usual extension of what will
    /// be written. A name that says otherwise is refused, and so is any of the `inputs`.
    pub(crate) fn create(path: Option<&Path>, format: &str, inputs: &[impl AsRef<Path>]) -> anyhow::Result<Self> {
        for input in inputs {
            refuse_as_input(input.as_ref())?;
        }
        let Some(path) = path.filter(|path| !is_standard_stream(path)) else { return Ok(Self::stdout()) };
        let name = path.display().to_string();
        ensure!(Source::of(path).is_none(), "{name} is no file to write; `rookroll import` keeps games in the library");
        ensure!(
            !inputs.iter().any(|input| identity::is_input(path, input.as_ref())),
            "{name} is the input, which would be lost; write to another file"
        );
        let compression = name::check(path, format).with_context(|| cannot_write(&name))?;
        let sink = Sink::open(path).and_then(|sink| Packed::new(sink, compression));
        Ok(Self::new(sink.with_context(|| cannot_write(&name))?, name))
    }

    /// Holds back a failure to write, such as a closed pipe, until the end, so that work for other files goes on.
    pub(crate) fn outlive_errors(&mut self) {
        self.outlives_errors = true;
    }

    /// Whether a person is looking at it.
    pub(crate) fn is_terminal(&self) -> bool {
        matches!(self.writer.get_ref().sink(), Sink::Terminal(..))
    }

    /// Shows what has been written so far if a person is looking, so that a message comes out in its place.
    pub(crate) fn flush_terminal(&mut self) -> io::Result<()> {
        if self.is_terminal() { self.flush() } else { Ok(()) }
    }

    /// Writes a value as one line of JSON.
    pub(crate) fn json_line(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        self.write_all(b"\n")
    }

    /// Puts the file in its place, unless a signal is ending the program: Ctrl-C also ends the command that feeds
    /// this one, and the input then only seems to be complete.
    pub(crate) fn finish(self) -> anyhow::Result<()> {
        if matches!(self.writer.get_ref().sink(), Sink::Atomic(_)) {
            interrupt::wait_if_ending();
        }
        self.save()
    }

    /// Puts the file in its place, signal or not.
    pub(crate) fn save(mut self) -> anyhow::Result<()> {
        self.flush()?;
        if let Some(error) = self.held_error {
            return Err(error.into());
        }
        self.writer.into_parts().0.finish().with_context(|| cannot_write(&self.name))
    }

    #[cold]
    fn fail(&mut self, error: io::Error) -> io::Result<()> {
        let error = io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.name)));
        if !self.outlives_errors {
            return Err(error);
        }
        self.held_error = Some(error);
        Ok(())
    }
}

/// Replaces a file of plain PGN that is edited in place.
pub(crate) fn replace_pgn(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let replace = || -> anyhow::Result<()> {
        ensure!(name::check(path, "pgn")?.is_none(), "games are saved uncompressed; end the name with .pgn");
        interrupt::watch();
        Ok(rookroll_files::replace(path, bytes)?)
    };
    replace().with_context(|| cannot_write(&path.display().to_string()))
}

fn cannot_write(name: &str) -> String {
    format!("cannot write {name}")
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.held_error.is_some() {
            return Ok(());
        }
        self.writer.write_all(bytes).or_else(|error| self.fail(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.held_error.is_some() {
            return Ok(());
        }
        self.writer.flush().or_else(|error| self.fail(error))
    }
}
