//! How Windows asks a program to end: by Ctrl-C, by Ctrl-Break, or by closing its console.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::SeqCst;

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

use super::{CAUGHT, NEW, SIGHUP, wait_for_the_end};

const SIGINT: i32 = 2;
const TRUE: i32 = 1;

pub(super) fn listen() {
    // SAFETY: the handler lives as long as the program, and may run on any thread.
    unsafe { SetConsoleCtrlHandler(Some(handle), TRUE) };
}

/// Windows starts a thread for each event.
extern "system" fn handle(event: u32) -> i32 {
    let is_key = [CTRL_C_EVENT, CTRL_BREAK_EVENT].contains(&event);
    let signal = if is_key { SIGINT } else { SIGHUP };
    for flag in [&CAUGHT, &NEW] {
        flag.store(signal as usize, SeqCst);
    }
    if !is_key {
        // A return would end the program at once. This way it has five seconds to save its work.
        wait_for_the_end();
    }
    TRUE
}
