//! An opening book for the AI to play from.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use anyhow::Context;
use rookroll_core::{Chess, Move};
use rookroll_query::book::Book;

pub(crate) fn open(path: &Path) -> anyhow::Result<Book> {
    Book::open(path).with_context(|| format!("cannot read the book {}", path.display()))
}

/// The same seed makes the same choice at the same place in a game.
pub(crate) fn choose(book: &Book, position: &Chess, seed: u64) -> Option<Move> {
    book.choose(position, BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, position.pack())))
}
