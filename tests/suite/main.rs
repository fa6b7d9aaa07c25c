//! The program as its users see it. One binary, so that it is linked once.

mod analyze;
mod cases;
mod matches;
mod program;
mod uci;
