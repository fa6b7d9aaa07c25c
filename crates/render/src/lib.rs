#![doc = include_str!("../README.md")]

pub mod caption;
pub mod html;
pub mod safe_text;

mod art;
mod diagram;
#[cfg(feature = "gif")]
mod gif;
#[cfg(feature = "png")]
mod png;
#[cfg(any(feature = "gif", feature = "png"))]
mod raster;
mod scene;
mod styled;
mod svg;
mod text;
mod theme;
mod transcript;

#[cfg(feature = "gif")]
pub use crate::gif::Gif;
pub use diagram::Diagram;
pub use styled::{Style, piece_svg};
pub use svg::Escaped;
pub use text::{Charset, figurine};
pub use transcript::transcript;
