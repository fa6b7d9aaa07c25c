//! The library through its public interface.

mod collections;
mod files;
mod import;
mod notes;
mod random;
mod released;
mod seats;

use std::time::Duration;

use rookroll_library::{GameId, Imported, Library, Memory};
use rookroll_notation::{GameTree, Reader};
use rookroll_query::{Filter, Search};

fn in_memory() -> Library {
    Library::in_memory(&Memory::default(), || Duration::ZERO).unwrap()
}

fn tree(pgn: &str) -> GameTree {
    pgn.parse().unwrap()
}

/// A game between two players on one day.
fn game(white: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"Bo\"]\n[Date \"2024.03.09\"]\n\n{moves}\n\n")
}

/// The moves of a game's PGN, on one line.
fn moves(pgn: impl ToString) -> String {
    let pgn = pgn.to_string();
    pgn.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn annotated(library: &Library, id: GameId) -> String {
    moves(library.game(id).unwrap().annotated())
}

fn import(library: &mut Library, into: Option<&str>, pgn: &str) -> Imported {
    library.import_all(into, Reader::new(pgn.as_bytes()).unwrap(), &Search::new(Filter::new()), 1, |_| {}).unwrap()
}

/// Added, updated and skipped.
fn counts(imported: &Imported) -> [u64; 3] {
    [imported.added, imported.updated, imported.skipped]
}

fn sizes(library: &Library) -> Vec<String> {
    library.collections().unwrap().iter().map(|found| format!("{} {}", found.name, found.games)).collect()
}
