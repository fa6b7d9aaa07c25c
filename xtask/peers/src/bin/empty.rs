//! The floor for start-up time.

fn main() {}
