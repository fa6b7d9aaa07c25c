//! What the full-screen commands share: the terminal, the look, and the parts of a game's screen.

pub(crate) mod board;
pub(crate) mod console;
pub(crate) mod die;
pub(crate) mod field;
pub(crate) mod help;
pub(crate) mod layout;
pub(crate) mod look;
pub(crate) mod moves;
pub(crate) mod pointer;
mod sprites;
mod terminal;
pub(crate) mod text;

pub(crate) use terminal::{Input, Screen, run};
