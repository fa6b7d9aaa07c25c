#![doc = include_str!("../README.md")]

pub mod fen;
pub mod limits;
pub mod san;

mod decode;
mod epd;
mod findings;
mod input;
#[cfg(feature = "json")]
mod json;
mod options;
#[cfg(feature = "perft")]
mod perft;
mod pgn;
mod position;
mod read;
mod report;
mod scan;
#[cfg(feature = "serde")]
mod serde_report;
mod text;
mod tree;
mod values;
mod variant;
mod visitor;

pub use decode::{Encoding, ParseEncodingError};
pub use epd::{Epd, EpdError};
pub use input::{Decoded, unpack};
pub use pgn::write::PgnWriter;
pub use position::{AnyPosition, MoveError};
pub use read::{Bookmark, Collector, Entry, GameText, ParseGameError, Reader, Record, TreeBuilder, puzzle_fields};
pub use report::{Diagnostic, Fault, Limit, Report, Warning};
pub use rookroll_core::Evaluation;
pub use san::{GameSan, Letters, ParseLettersError, PositionSan, San, SanError};
pub use tree::{Arrow, Brush, Eval, Glyph, Highlight, Measures, Notes};
pub use tree::{GameResult, GameTree, Node, NodeId, NullMoveError, ParseValueError, Step, Tags, ToGameError, Walk};
pub use values::{Date, Elo, ParseTagError, ParseTimeControlError, Speed, TimeControl, TimeControlTag};
pub use variant::Variant;
pub use visitor::{Visitor, Wanted};
