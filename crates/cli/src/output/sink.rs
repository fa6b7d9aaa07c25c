//! What takes an output's bytes: perhaps a compressor, and then a stream or a file.

use std::fs::File;
use std::io::{self, IsTerminal, Stderr, Stdout, Write};
use std::path::Path;

use bzip2::write::BzEncoder;
use flate2::write::GzEncoder;
use rookroll_files::Replacement;

use super::identity::{is_stderr, is_stdout};
use super::name::Compression;
use crate::{interrupt, safe_text};

pub(super) enum Sink {
    Stdout(Stdout),
    /// Shows escape codes in place of obeying them. It holds the bytes of a character that a write has split.
    Terminal(Box<dyn Write + Send>, Vec<u8>),
    Stderr(Stderr),
    /// A device, a pipe or a file that the caller has opened, none of which may be replaced.
    Direct(File),
    Atomic(Replacement),
}

impl Sink {
    pub(super) fn stdout() -> Self {
        Self::unless_terminal(io::stdout(), Self::Stdout)
    }

    fn unless_terminal<W: Write + IsTerminal + Send + 'static>(stream: W, plain: fn(W) -> Self) -> Self {
        if stream.is_terminal() { Self::Terminal(Box::new(stream), Vec::new()) } else { plain(stream) }
    }

    pub(super) fn open(path: &Path) -> io::Result<Self> {
        if is_stdout(path) {
            return Ok(Self::stdout());
        }
        if is_stderr(path) {
            return Ok(Self::unless_terminal(io::stderr(), Self::Stderr));
        }
        if rookroll_files::descriptor(path).is_some() || rookroll_files::is_special(path) {
            // Windows opens its console and its pipes for writing only, not for appending.
            return Ok(Self::unless_terminal(File::options().write(true).append(cfg!(unix)).open(path)?, Self::Direct));
        }
        interrupt::watch();
        Replacement::begin(path).map(Self::Atomic)
    }

    fn stream(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Terminal(terminal, _) => terminal,
            Self::Stderr(stderr) => stderr,
            Self::Direct(file) => file,
            Self::Atomic(replacement) => replacement,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Self::Terminal(terminal, pending) = self else { return self.stream().write(bytes) };
        pending.extend_from_slice(bytes);
        let split = std::str::from_utf8(pending).err().filter(|error| error.error_len().is_none());
        let whole = split.map_or(pending.len(), |error| error.valid_up_to());
        terminal.write_all(safe_text::lines(&String::from_utf8_lossy(&pending[..whole])).as_bytes())?;
        pending.drain(..whole);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream().flush()
    }
}

pub(super) enum Packed {
    Plain(Sink),
    Gzip(GzEncoder<Sink>),
    Zstd(zstd::Encoder<'static, Sink>),
    Bzip2(BzEncoder<Sink>),
}

impl Packed {
    pub(super) fn new(sink: Sink, compression: Option<Compression>) -> io::Result<Self> {
        Ok(match compression {
            None => Self::Plain(sink),
            Some(Compression::Gzip) => Self::Gzip(GzEncoder::new(sink, flate2::Compression::default())),
            Some(Compression::Zstd) => {
                let mut encoder = zstd::Encoder::new(sink, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Self::Zstd(encoder)
            }
            Some(Compression::Bzip2) => Self::Bzip2(BzEncoder::new(sink, bzip2::Compression::default())),
        })
    }

    pub(super) fn sink(&self) -> &Sink {
        match self {
            Self::Plain(sink) => sink,
            Self::Gzip(encoder) => encoder.get_ref(),
            Self::Zstd(encoder) => encoder.get_ref(),
            Self::Bzip2(encoder) => encoder.get_ref(),
        }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        let sink = match self {
            Self::Plain(sink) => sink,
            Self::Gzip(encoder) => encoder.finish()?,
            Self::Zstd(encoder) => encoder.finish()?,
            Self::Bzip2(encoder) => encoder.finish()?,
        };
        match sink {
            Sink::Atomic(replacement) => replacement.commit(),
            mut sink => sink.flush(),
        }
    }
}

impl Write for Packed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(sink) => sink.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
            Self::Zstd(encoder) => encoder.write(bytes),
            Self::Bzip2(encoder) => encoder.write(bytes),
        }
    }

    /// Nobody reads a compressed file before its end, and a flush would only make it larger.
    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Plain(sink) => sink.flush(),
            _ => Ok(()),
        }
    }
}
