//! PGN. There is one reader, with three ways to pass a token:
//!
//! - `fast` plays what programs write, as long as there is nothing to say about it;
//! - `lenient` takes any other token, forgives or explains it, and hands back to `fast`;
//! - `skip` passes over what nobody wants played.
//!
//! `paths` lets the first two take turns. `lexer` and `tag` cut out a token in any spelling, and `standard` one that is
//! spelled as programs do.
//!
//! The three ways share a game's state: `frame` knows where it ends, `header` its tags, and `movetext`, `line`, `draws`
//! and `rolls` its moves. `game` reads one game, and `gap` and `split` find what lies between two.

mod draws;
pub(crate) mod fast;
pub(crate) mod frame;
pub(crate) mod game;
pub(crate) mod gap;
pub(crate) mod header;
mod lenient;
pub(crate) mod lexer;
mod line;
mod movetext;
mod paths;
#[cfg(feature = "dice")]
mod rolls;
mod skip;
pub(crate) mod split;
mod standard;
pub(crate) mod tag;
#[cfg(feature = "dice")]
mod three_dice;
pub(crate) mod write;
