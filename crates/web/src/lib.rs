#![doc = include_str!("../README.md")]

pub mod limits;
#[cfg(feature = "server")]
pub mod server;

mod error;
mod file;
mod games;
mod hub;
mod reply;
mod request;
mod row;
mod syllabus;
#[cfg(all(target_family = "wasm", rookroll_supplied_networks))]
mod wasm;

pub use error::Error;
pub use file::GameFile;
pub use hub::{ClientId, Done, Effect, Hub, SearchId, Task};
