//! Rookroll, called as any crate outside its workspace would call it.

use rookroll_core::{Chess, Position, perft::perft};
use rookroll_peers::{Library, arguments, keep, run};

struct Rookroll;

impl Library for Rookroll {
    type Position = Chess;

    fn parse_fen(fen: &str) -> Chess {
        fen.parse().expect("a valid FEN")
    }

    fn perft(position: &Chess, depth: u32) -> u64 {
        perft(position, depth)
    }

    fn list_and_play(position: &Chess) -> u64 {
        position.legal_moves().iter().map(|&mv| keep(position.after_unchecked(mv))).sum()
    }
}

fn main() {
    let arguments = arguments();
    run::<Rookroll>(&arguments[1], &arguments[2..]);
}
