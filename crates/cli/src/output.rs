//! Where results go: standard output, or a file that is replaced only when it is complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use same_file::Handle;

use crate::input::is_standard_stream;
use crate::safe_text;

const BUFFER: usize = 64 << 10;

/// A buffered destination. Call [`finish`](Self::finish): a file that is dropped without it is not written at all.
pub(crate) struct Output {
    writer: BufWriter<Sink>,
    /// What messages call it.
    name: String,
}

enum Sink {
    Stream(Stdout),
    /// Shows escape codes in place of obeying them. It holds the bytes of a character that a write has split.
    Terminal(Stdout, Vec<u8>),
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
    Atomic(Replacement),
}

impl Output {
    /// Standard output, for plain text. On a terminal, control characters in it are made visible.
    pub(crate) fn stdout() -> Self {
        let stdout = io::stdout();
        let sink = if stdout.is_terminal() { Sink::Terminal(stdout, Vec::new()) } else { Sink::Stream(stdout) };
        Self { writer: BufWriter::with_capacity(BUFFER, sink), name: "the output".to_owned() }
    }

    /// A file that takes the place of `path` on [`finish`](Self::finish), or standard output for `-`.
    pub(crate) fn file(path: &Path) -> anyhow::Result<Self> {
        if is_standard_stream(path) {
            return Ok(Self::stdout());
        }
        let name = path.display().to_string();
        let sink = match fs::metadata(path) {
            Ok(metadata) if !metadata.is_file() => File::options().write(true).open(path).map(Sink::Direct),
            _ => Replacement::begin(path).map(Sink::Atomic),
        };
        Ok(Self { writer: BufWriter::with_capacity(BUFFER, sink.with_context(|| cannot_write(&name))?), name })
    }

    /// As `-o` asks: the file if there is one, and else standard output. It refuses to replace `input`.
    pub(crate) fn beside(input: &Path, path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path else { return Ok(Self::stdout()) };
        let regular = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
        let source = if is_standard_stream(input) { Handle::stdin().ok() } else { regular(input) };
        if source.is_some() && !is_standard_stream(path) && source == regular(path) {
            bail!("{} is the input, which would be lost; write to another file", path.display());
        }
        Self::file(path)
    }

    /// Whether a person is looking at it.
    pub(crate) fn is_terminal(&self) -> bool {
        matches!(self.writer.get_ref(), Sink::Terminal(..))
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

    pub(crate) fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        match self.writer.into_parts().0 {
            Sink::Atomic(replacement) => replacement.commit().with_context(|| cannot_write(&self.name)),
            _ => Ok(()),
        }
    }

    #[cold]
    fn explain(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.name)))
    }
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
        self.writer.write_all(bytes).map_err(|error| self.explain(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.explain(error))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stdout) => stdout.write(bytes),
            Self::Direct(file) | Self::Atomic(Replacement { file, .. }) => file.write(bytes),
            Self::Terminal(stdout, pending) => {
                pending.extend_from_slice(bytes);
                let split = std::str::from_utf8(pending).err().filter(|error| error.error_len().is_none());
                let whole = split.map_or(pending.len(), |error| error.valid_up_to());
                stdout.write_all(safe_text::lines(&String::from_utf8_lossy(&pending[..whole])).as_bytes())?;
                pending.drain(..whole);
                Ok(bytes.len())
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream(stdout) | Self::Terminal(stdout, _) => stdout.flush(),
            Self::Direct(_) | Self::Atomic(_) => Ok(()),
        }
    }
}

/// A temporary file beside its target. It is removed unless it is committed.
struct Replacement {
    file: File,
    temporary: PathBuf,
    target: PathBuf,
}

impl Replacement {
    fn begin(path: &Path) -> io::Result<Self> {
        // A symbolic link stays, and the file behind it is replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let permissions = fs::metadata(&target).ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let mut attempt = 0;
        loop {
            let temporary = target.with_file_name(format!(".rookroll-{}-{attempt}.tmp", std::process::id()));
            match File::create_new(&temporary) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                file => {
                    let replacement = Self { file: file?, temporary, target };
                    permissions.map_or(Ok(()), |permissions| replacement.file.set_permissions(permissions))?;
                    return Ok(replacement);
                }
            }
        }
    }

    fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.temporary, &self.target)
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        // After a commit there is nothing to remove.
        let _ = fs::remove_file(&self.temporary);
    }
}
