#![doc = include_str!("../README.md")]

pub mod book;

mod filter;
mod header;
mod text;

pub use filter::{Filter, FilterError, FilterKind};
pub use header::Header;
pub use text::Words;
