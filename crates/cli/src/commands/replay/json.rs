//! The game object of `replay --json`.

use std::io::{self, Write};

use rookroll_notation::Report;

use crate::diagnostics::FaultObject;
use crate::output::Output;

/// Writes an object that was rendered without its place, or the game's fault.
pub(super) fn write(out: &mut Output, file: Option<&str>, report: &Report, rendered: &[u8]) -> io::Result<()> {
    if let Some(mut fault) = FaultObject::of(report) {
        fault.file = file;
        return out.json_line(&fault);
    }
    out.write_all(b"{")?;
    if let Some(file) = file {
        write!(out, "\"file\":{},", serde_json::Value::from(file))?;
    }
    write!(out, "\"game\":{},", report.number)?;
    out.write_all(rendered.strip_prefix(b"{").unwrap_or(rendered))?;
    out.write_all(b"\n")
}
