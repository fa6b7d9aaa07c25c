//! The libraries' errors as the exceptions of `rookroll.errors`.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::{PyTypeInfo, import_exception};
use rookroll_notation::{Diagnostic, SanError};

import_exception!(rookroll.errors, AmbiguousMoveError);
import_exception!(rookroll.errors, ArgumentError);
import_exception!(rookroll.errors, BytesWanted);
import_exception!(rookroll.errors, FenError);
import_exception!(rookroll.errors, IllegalMoveError);
import_exception!(rookroll.errors, InvalidMoveError);
import_exception!(rookroll.errors, LibraryError);
import_exception!(rookroll.errors, PgnError);
import_exception!(rookroll.errors, PgnWarning);
import_exception!(rookroll.errors, PositionError);
import_exception!(rookroll.errors, SiteError);
import_exception!(rookroll.errors, UnreachableError);

/// An exception about one text. Like all here it runs no Python until it is raised, so a lock may be held.
#[cold]
pub(crate) fn about<E: PyTypeInfo>(token: impl Display, cause: impl Display) -> PyErr {
    PyErr::new::<E, _>((cause.to_string(), token.to_string()))
}

#[cold]
pub(crate) fn argument(cause: impl Display) -> PyErr {
    ArgumentError::new_err(cause.to_string())
}

pub(crate) fn bad_san(text: &str, error: SanError<impl Display>) -> PyErr {
    match error {
        SanError::Invalid => about::<InvalidMoveError>(text, error),
        SanError::Ambiguous { .. } => about::<AmbiguousMoveError>(text, error),
        _ => about::<IllegalMoveError>(text, error),
    }
}

/// The arguments of a `PgnError` or a `PgnWarning`: cause, token, line, column, game and file.
pub(crate) type Finding = (String, String, u64, u64, u64, Option<String>);

pub(crate) fn finding(diagnostic: &Diagnostic<impl Display>, file: Option<&str>) -> Finding {
    let Diagnostic { kind, token, line, column, game, .. } = diagnostic;
    (kind.to_string(), token.clone(), *line, *column, *game, file.map(str::to_owned))
}
