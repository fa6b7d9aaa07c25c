#![doc = include_str!("../README.md")]

pub mod book;
pub mod planes;
pub mod table;

mod explore;
mod filter;
mod header;
mod opening;
mod query;
mod sample;
mod search;
mod stats;
mod tally;
mod text;
mod unique;

pub use explore::{Branch, Branches, OpeningTree, StoredGame, Visit};
pub use filter::{Filter, FilterError, FilterKind};
pub use header::Header;
pub use opening::Opening;
pub use query::Query;
pub use sample::Sample;
pub use search::{Found, Ply, Search};
pub use stats::{Grouping, Memberships, Stats};
pub use tally::Tally;
pub use text::Words;
pub use unique::{Fingerprint, Seen};
