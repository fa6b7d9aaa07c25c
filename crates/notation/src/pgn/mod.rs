//! PGN, in layers: bytes to tokens (`lexer`), tokens to games (`gap`, `frame`), and games to moves (`header`,
//! `movetext`).

pub(crate) mod frame;
pub(crate) mod game;
pub(crate) mod gap;
pub(crate) mod header;
pub(crate) mod lexer;
mod line;
mod movetext;
pub(crate) mod plain;
#[cfg(feature = "dice")]
mod rolls;
pub(crate) mod split;
pub(crate) mod tag;
pub(crate) mod write;
