//! How Unix asks a program to end.

use std::fs;
use std::io::{self, IsTerminal};
use std::sync::Arc;

use signal_hook::consts::TERM_SIGNALS;

use super::{CAUGHT, NEW, SIGHUP};

pub(super) fn listen() {
    let hang_up = (!ignores_hang_up()).then_some(&SIGHUP);
    for &signal in TERM_SIGNALS.iter().chain(hang_up) {
        for flag in [&CAUGHT, &NEW] {
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(flag), signal as usize);
        }
    }
}

/// Whether the program was started to outlive its terminal. Only Linux tells; elsewhere, `nohup` shows in that it
/// takes standard error off the terminal.
fn ignores_hang_up() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.map_or_else(|| !io::stderr().is_terminal(), |mask| mask >> (SIGHUP - 1) & 1 == 1)
}
