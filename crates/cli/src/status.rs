//! How the program ends.

use std::io;

use crate::diagnostics;

/// What a command that ran to its end has found. The later of two is the worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Success = 0,
    /// Some game in the input is faulty.
    Faulty = 1,
    /// A part of the work could not be done, and the user has been told.
    Failed = 2,
}

pub(crate) fn exit_code(result: anyhow::Result<Status>) -> u8 {
    let status = match result {
        Ok(status) => status,
        // Whoever reads the output has seen enough.
        Err(error) if is_closed_pipe(&error) => Status::Success,
        Err(error) => {
            diagnostics::error(format_args!("{error:#}"));
            Status::Failed
        }
    };
    status as u8
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let kind = cause.downcast_ref::<io::Error>().map(io::Error::kind);
        kind.or_else(|| cause.downcast_ref::<serde_json::Error>()?.io_error_kind()) == Some(io::ErrorKind::BrokenPipe)
    })
}
