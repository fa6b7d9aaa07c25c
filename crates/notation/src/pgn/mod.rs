//! PGN, in layers, each of which uses only those before it:
//!
//! 1. bytes to tokens: `usual` for what programs write, `tag` and `lexer` for all the rest;
//! 2. tokens to games: `leap`, `skim`, `frame`, `gap` and `split`;
//! 3. games to moves: `header`, `line`, `rolls`, `movetext`, `three_dice`, `judge`, `usual_moves`, `run`, `trial` and `game`.
//!
//! At every token the usual spelling is tried first. If that fails, this one token goes to the lexer.

pub(crate) mod frame;
pub(crate) mod game;
pub(crate) mod gap;
pub(crate) mod header;
mod judge;
mod leap;
pub(crate) mod lexer;
mod line;
mod movetext;
#[cfg(feature = "dice")]
mod rolls;
mod run;
mod skim;
pub(crate) mod split;
pub(crate) mod tag;
#[cfg(feature = "dice")]
mod three_dice;
mod trial;
mod usual;
mod usual_moves;
pub(crate) mod write;
