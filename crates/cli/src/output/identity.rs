//! Whether two names, or a name and a standard stream, are one file.

use std::io;
use std::path::Path;

use anyhow::ensure;
use same_file::Handle;

use crate::source::is_standard_stream;

/// Only regular files are compared: opening a pipe would wait, and a terminal is rightly both input and output.
fn named(path: &Path) -> Option<Handle> {
    (!rookroll_files::is_special(path)).then(|| Handle::from_path(path).ok()).flatten()
}

fn regular(stream: io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|handle| rookroll_files::is_regular(handle.as_file()))
}

fn source(input: &Path) -> Option<Handle> {
    if is_standard_stream(input) { regular(Handle::stdin()) } else { named(input) }
}

fn same(one: Option<Handle>, other: Option<Handle>) -> bool {
    one.is_some() && one == other
}

/// Whether writing to `path` is writing to standard output.
pub(crate) fn is_stdout(path: &Path) -> bool {
    is_standard_stream(path) || rookroll_files::descriptor(path) == Some(1) || same(named(path), Handle::stdout().ok())
}

pub(super) fn is_stderr(path: &Path) -> bool {
    rookroll_files::descriptor(path) == Some(2) || same(named(path), Handle::stderr().ok())
}

pub(super) fn is_input(path: &Path, input: &Path) -> bool {
    same(named(path), source(input))
}

/// Refuses to read a file that the output or the messages are added to, as it might grow without end.
pub(crate) fn refuse_as_input(input: &Path) -> anyhow::Result<()> {
    let name = if is_standard_stream(input) { "standard input".into() } else { input.to_string_lossy() };
    for stream in [Handle::stdout(), Handle::stderr()] {
        ensure!(!same(source(input), stream.ok()), "{name} is the input and also the output; write to another file");
    }
    Ok(())
}
