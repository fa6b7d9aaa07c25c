#![doc = include_str!("../README.md")]

mod account;
mod chesscom;
#[cfg(feature = "http")]
mod client;
mod download;
mod error;
#[cfg(feature = "http")]
mod http;
mod lichess;
mod message;
mod plan;
mod study;
mod tally;

pub use account::{Account, Site, Sites};
#[cfg(feature = "http")]
pub use client::Client;
pub use download::Download;
pub use error::Error;
pub use message::{Head, Request};
pub use study::Study;
pub use tally::Tally;
