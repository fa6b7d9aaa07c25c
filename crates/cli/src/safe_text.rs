//! Text from a file, made safe for a terminal.

pub(crate) use rookroll_render::safe_text::{line, lines};
