//! Ctrl-C outside the full screens.

use std::io;
use std::sync::{Arc, atomic::AtomicBool};

use signal_hook::consts::SIGINT;

/// The exit status that shells give to a program that Ctrl-C ended.
pub(crate) const STATUS: i32 = 128 + SIGINT;

/// Raised by Ctrl-C, so that a command can end with its work written. A second Ctrl-C ends the program at once.
pub(crate) fn flag() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_shutdown(SIGINT, STATUS, flag.clone())?;
    signal_hook::flag::register(SIGINT, flag.clone()).map(|_| flag)
}
