#![doc = include_str!("../README.md")]

mod bytes;
mod error;
mod fifty_moves;
mod index;
mod layout;
mod mapped;
mod pairs;
mod probe;
mod table;
mod tablebase;
mod wdl;

pub use error::Error;
pub use probe::RankedMove;
pub use tablebase::Tablebase;
pub use wdl::Wdl;
