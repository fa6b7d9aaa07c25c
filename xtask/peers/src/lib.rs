//! The harness that both programs share, so that every library is asked for the same work in the same way.
//!
//! A program takes `LIBRARY WORK ARGUMENT…` and prints a count, which must agree between libraries, and the seconds
//! that the work took.

use std::{env, fs, hint::black_box, time::Instant};

/// How often the small jobs go through their samples.
const PASSES: usize = 200;

/// A chess library, as far as the comparison needs it.
pub trait Library {
    /// Its position.
    type Position;

    /// Reads a FEN into a valid position.
    fn parse_fen(fen: &str) -> Self::Position;

    /// Counts move sequences, the last ply in bulk.
    fn perft(position: &Self::Position, depth: u32) -> u64;

    /// Lists the legal moves, plays each on a copy, and counts them.
    fn list_and_play(position: &Self::Position) -> u64;
}

/// A library that also knows SAN.
pub trait SanLibrary: Library {
    /// Its move.
    type Move;

    /// Reads SAN into a legal move.
    fn parse_san(position: &Self::Position, san: &str) -> Self::Move;

    /// Appends a move's SAN, with any check mark.
    fn write_san(position: &Self::Position, mv: &Self::Move, text: &mut String);
}

/// The command line.
pub fn arguments() -> Vec<String> {
    env::args().skip(1).collect()
}

/// Times the work and prints the result.
pub fn report(work: impl FnOnce() -> u64) {
    let start = Instant::now();
    let count = work();
    println!("{count} {}", start.elapsed().as_secs_f64());
}

/// Runs `perft DEPTH FEN`, `play SAMPLES` or `fen SAMPLES`. Each line of the samples is a FEN, a tab and a SAN.
pub fn run<L: Library>(work: &str, arguments: &[String]) {
    match work {
        "perft" => {
            let depth = arguments[0].parse().expect("a depth");
            let position = L::parse_fen(&arguments[1]);
            report(|| L::perft(&position, depth));
        }
        "play" => time_samples(&arguments[0], |fen, _| L::parse_fen(fen), |position| L::list_and_play(position)),
        "fen" => time_samples(&arguments[0], |fen, _| fen.to_owned(), |fen| keep(L::parse_fen(fen))),
        _ => panic!("this library cannot do {work}"),
    }
}

/// As [`run`], and also `parse-san SAMPLES` and `write-san SAMPLES`.
pub fn run_with_san<L: SanLibrary>(work: &str, arguments: &[String]) {
    match work {
        "parse-san" => {
            let prepare = |fen: &str, san: &str| (L::parse_fen(fen), san.to_owned());
            time_samples(&arguments[0], prepare, |(position, san)| keep(L::parse_san(position, san)));
        }
        "write-san" => {
            let prepare = |fen: &str, san: &str| (L::parse_fen(fen), L::parse_san(&L::parse_fen(fen), san));
            let mut text = String::new();
            time_samples(&arguments[0], prepare, |(position, mv)| {
                text.clear();
                L::write_san(position, mv, &mut text);
                black_box(&text).len() as u64
            });
        }
        _ => run::<L>(work, arguments),
    }
}

/// Makes the compiler produce the whole value, and counts it.
#[inline(always)]
pub fn keep<T>(value: T) -> u64 {
    black_box(&value);
    1
}

fn time_samples<T>(path: &str, prepare: impl Fn(&str, &str) -> T, mut work: impl FnMut(&T) -> u64) {
    let text = fs::read_to_string(path).expect("the samples");
    let samples: Vec<T> =
        text.lines().filter_map(|line| line.split_once('\t')).map(|(fen, san)| prepare(fen, san)).collect();
    report(|| (0..PASSES).map(|_| black_box(&samples).iter().map(&mut work).sum::<u64>()).sum());
}

/// What a PGN visitor has seen.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    moves: u64,
    squares: u64,
    bytes: usize,
}

impl Tally {
    /// Counts a move, with the squares that are occupied after it.
    #[inline(always)]
    pub fn position(&mut self, occupied: u64) {
        self.moves += 1;
        self.squares = self.squares.wrapping_add(occupied);
    }

    /// Counts a tag's name or value, or a comment.
    #[inline(always)]
    pub fn text(&mut self, text: &[u8]) {
        self.bytes += black_box(text).len();
    }

    /// Adds what another visitor has seen.
    pub fn add(&mut self, other: Self) {
        self.moves += other.moves;
        self.squares = self.squares.wrapping_add(other.squares);
        self.bytes += other.bytes;
    }

    /// Times the work, and prints the sum of the squares above the usual last line. Rivals must agree on both.
    pub fn report(work: impl FnOnce() -> Self) {
        report(|| {
            let tally = black_box(work());
            println!("squares {:016x}", tally.squares);
            tally.moves
        });
    }
}
