#![doc = include_str!("../README.md")]

mod collections;
mod entry;
mod error;
#[cfg(feature = "sqlite")]
mod folder;
mod game;
mod games;
mod id;
mod import;
mod incoming;
mod intake;
mod library;
mod list;
mod merge;
mod notes;
mod pgn;
mod released;
mod seats;
mod shelves;
mod store;
mod twins;

pub use collections::{ANALYSIS, Collection, IMPORTED, LONGEST_NAME, PLAYED};
pub use error::Error;
#[cfg(feature = "sqlite")]
pub use folder::default_folder;
pub use game::Game;
pub use id::GameId;
pub use import::Imported;
pub use incoming::Incoming;
pub use intake::Intake;
pub use library::Library;
pub use list::{Listed, Page};
pub use pgn::Pgn;
pub use released::ReleasedFile;
pub use seats::{Invitation, Seat};
pub use shelves::Shelf;
pub use store::Memory;
