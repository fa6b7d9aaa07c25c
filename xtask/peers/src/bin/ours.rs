//! Rookroll, called as any crate outside its workspace would call it.

use rookroll_core::{Chess, Move, Position, perft::perft};
use rookroll_notation::{San, san};
use rookroll_peers::{Library, SanLibrary, arguments, keep, run_with_san};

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

impl SanLibrary for Rookroll {
    type Move = Move;

    fn parse_san(position: &Chess, text: &str) -> Move {
        san::parse(position, text).expect("a legal move")
    }

    fn write_san(position: &Chess, mv: &Move, text: &mut String) {
        text.push_str(San::new(position, *mv).as_str());
    }
}

fn main() {
    let arguments = arguments();
    run_with_san::<Rookroll>(&arguments[1], &arguments[2..]);
}
