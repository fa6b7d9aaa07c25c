#![doc = include_str!("../README.md")]

pub mod book;
pub mod planes;
pub mod table;

mod explore;
mod filter;
mod header;
mod list;
mod namesakes;
mod opening;
mod player;
mod sample;
mod search;
mod sort;
mod stage;
mod stats;
mod tally;
mod text;
mod totals;
mod unique;

pub use explore::{Branch, Branches, Line, OpeningTree, StoredGame, Visit};
pub use explore::{Exploration, ExploredMove, ExploredRoll, Preparation, Results, UsualLine};
pub use filter::{Filter, FilterError, FilterKind};
pub use header::Header;
pub use list::{GameList, GameRow, Page, Query};
pub use namesakes::Namesakes;
pub use opening::{Catalogue, Opening};
pub use player::{PlayerName, name_words};
pub use sample::Sample;
pub use search::{Found, Ply, Search};
pub use stage::Stage;
pub use stats::{Grouping, Memberships, Stats};
pub use tally::Tally;
pub use text::fold;
pub use totals::Totals;
pub use unique::{Fingerprint, Seen, Sighting};
