#![doc = include_str!("../README.md")]

pub mod limits;
pub mod san;

mod epd;
mod input;
#[cfg(feature = "json")]
mod json;
mod pgn;
mod position;
mod read;
mod report;
mod text;
mod tree;
mod values;

pub use epd::{Epd, EpdError};
pub use input::Decoded;
pub use position::{AnyPosition, MoveError, Variant};
pub use read::{Bookmark, Entry, ParseGameError, Reader, Record, Visitor};
pub use report::{Diagnostic, Fault, Limit, Report, Warning};
pub use san::{San, SanError};
pub use tree::{Advantage, Arrow, Brush, Eval, Glyph, Highlight, Notes};
pub use tree::{GameResult, GameTree, Node, NodeId, NullMoveError, ParseValueError, Step, Tags, Walk};
pub use values::{Date, ParseTagError, Rating, Speed, TimeControl};
