//! The program as its users see it. One binary, so that it is linked once.

mod cases;
mod program;
