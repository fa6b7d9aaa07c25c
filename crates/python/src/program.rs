//! The `rookroll` program, which is in this library so that a wheel holds the engines and the rules only once.

use std::ffi::OsString;
use std::panic;

use pyo3::prelude::*;

/// The status with which any Rust program ends after a panic.
const PANICKED: u8 = 101;

/// Runs the program and ends the process. The program's threads, signals and statics allow no second run.
#[pyfunction]
pub(crate) fn run_program(py: Python<'_>, arguments: Vec<OsString>) {
    let status = py.detach(|| panic::catch_unwind(|| rookroll::run(arguments)));
    std::process::exit(status.unwrap_or(PANICKED).into());
}
