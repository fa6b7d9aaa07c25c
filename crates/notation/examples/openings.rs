//! Counts the commonest openings of a file of games, and how White scores in each.
//!
//! ```sh
//! cargo run --release -p rookroll-notation --features compression --example openings -- games.pgn.zst 4
//! ```

use std::{cmp::Reverse, collections::BTreeMap, env, error::Error, fs::File, process::ExitCode};

use rookroll_core::{Chess, Move};
use rookroll_notation::{AnyPosition, Reader, San, Visitor};

/// The first moves of one game's main line.
#[derive(Default)]
struct Opening {
    plies: usize,
    moves: Vec<String>,
    is_from_the_start: bool,
    open_variations: usize,
}

impl Visitor for Opening {
    fn start(&mut self, position: &AnyPosition) {
        self.is_from_the_start = position.chess() == Some(&Chess::new());
    }

    fn play(&mut self, before: &AnyPosition, mv: Move, _after: &AnyPosition) {
        if self.open_variations == 0 && self.moves.len() < self.plies {
            self.moves.push(San::new(before, mv).to_string());
        }
    }

    fn begin_variation(&mut self) {
        self.open_variations += 1;
    }

    fn end_variation(&mut self) {
        self.open_variations -= 1;
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: openings FILE [PLIES]")?;
    let plies = env::args().nth(2).map_or(Ok(2), |plies| plies.parse())?;
    let mut reader = Reader::new(File::open(path)?)?;
    // For each opening: its finished games, and White's points in them.
    let mut table: BTreeMap<String, (u64, f64)> = BTreeMap::new();
    loop {
        let mut opening = Opening { plies, ..Opening::default() };
        let Some(report) = reader.visit(&mut opening)? else { break };
        if let Some(fault) = report.error {
            eprintln!("left out {fault}");
        } else if let Some(points) = report.result.score().filter(|_| opening.is_from_the_start) {
            let (games, sum) = table.entry(opening.moves.join(" ")).or_default();
            *games += 1;
            *sum += f64::from(points);
        }
    }
    let mut rows: Vec<_> = table.into_iter().collect();
    rows.sort_by_key(|&(_, (games, _))| Reverse(games));
    println!("   games  White  opening");
    for (moves, (games, points)) in rows.into_iter().take(20) {
        println!("{games:>8}  {:>4.0}%  {moves}", 100.0 * points / games as f64);
    }
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
