//! The lenient path: any token in any spelling, with what is forgiven in it or why it is a fault.

pub(super) mod detect;
mod moves;
mod tokens;
