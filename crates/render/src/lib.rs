#![doc = include_str!("../README.md")]

pub mod caption;
pub mod html;

mod art;
mod diagram;
#[cfg(feature = "gif")]
mod gif;
mod scene;
mod svg;
mod text;
mod theme;

#[cfg(feature = "gif")]
pub use crate::gif::Gif;
pub use diagram::Diagram;
pub use text::{Charset, figurine};
