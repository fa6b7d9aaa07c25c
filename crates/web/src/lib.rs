#![doc = include_str!("../README.md")]

pub mod limits;
#[cfg(feature = "server")]
pub mod server;

mod error;
mod file;
mod hub;
mod job;
mod listing;
mod reply;
mod request;
#[cfg(all(target_family = "wasm", rookroll_supplied_networks))]
mod wasm;

pub use error::Error;
pub use file::GameFile;
pub use hub::{ClientId, Effect, Hub, SearchId};
pub use job::{Finding, Job};
pub use listing::Listing;
