//! The program as its users see it. One binary, so that it is linked once.

mod analyze;
mod cases;
mod matches;
mod pictures;
mod play_lines;
#[cfg(unix)]
mod play_screen;
mod program;
#[cfg(unix)]
mod pty;
mod uci;
#[cfg(unix)]
mod viewer;
