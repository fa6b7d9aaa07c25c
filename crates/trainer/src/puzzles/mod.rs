//! Puzzles from self-play, for those who have no file of their own.

mod chess;
mod dice;

use std::fmt;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// Easy puzzles abound, so only one in so many may be below [`EASY`].
const ONE_EASY_IN: usize = 4;
const EASY: u32 = 1000;

#[derive(clap::Args)]
pub(crate) struct Plan {
    /// How many puzzles each game is to have. Those that its file holds count, so delete it for a new set
    #[arg(long, default_value_t = 500)]
    count: usize,
    /// Make only those of this game
    #[arg(long, value_parser = ["chess", "dice"])]
    game: Option<String>,
    /// Where the randomness starts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The folder for chess.csv and dice.csv
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../coach/puzzles"))]
    out: PathBuf,
}

/// It displays as a row of the file that `rookroll-coach` reads.
struct Puzzle {
    fen: String,
    /// The rule and the roll, as `pass 3`. In chess it is empty.
    dice: String,
    moves: Vec<String>,
    rating: u32,
    themes: Vec<String>,
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{},{},{},{},{}", self.fen, self.dice, self.moves.join(" "), self.rating, self.themes.join(" "))
    }
}

/// Plays one game, and gives a puzzle from it that is rated at least so high.
type Finder = fn(&mut ChaCha8Rng, u32) -> Option<Puzzle>;

pub(crate) fn make(plan: &Plan) -> Result<()> {
    for (name, find) in [("chess", chess::find as Finder), ("dice", dice::find)] {
        if plan.game.as_ref().is_none_or(|game| game == name) {
            let path = plan.out.join(format!("{name}.csv"));
            fill(&path, plan, find).with_context(|| format!("cannot add to {}", path.display()))?;
        }
    }
    Ok(())
}

/// Adds each puzzle to the file as it is found, so that a stopped run goes on.
fn fill(path: &Path, plan: &Plan, find: Finder) -> Result<()> {
    let mut file = File::options().append(true).create(true).open(path)?;
    let mut rows: Vec<String> = fs::read_to_string(path)?.lines().map(str::to_owned).collect();
    while rows.len() < plan.count {
        let easy = rows.iter().filter_map(|row| rating_of(row)).filter(|&rating| rating < EASY).count();
        let least_rating = if easy * ONE_EASY_IN < plan.count { 0 } else { EASY };
        let mut rng = ChaCha8Rng::seed_from_u64(plan.seed);
        rng.set_stream(rows.len() as u64);
        let row = loop {
            if let Some(row) = find(&mut rng, least_rating).map(|puzzle| puzzle.to_string())
                && rows.iter().all(|known| board_of(known) != board_of(&row))
            {
                break row;
            }
        };
        file.write_all(row.as_bytes())?;
        rows.push(row);
    }
    Ok(())
}

fn board_of(row: &str) -> Option<&str> {
    row.split(' ').next()
}

fn rating_of(row: &str) -> Option<u32> {
    row.split(',').nth(3)?.parse().ok()
}

/// The names of the themes that hold.
fn themes<const N: usize>(all: [(&str, bool); N]) -> Vec<String> {
    all.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name.to_owned()).collect()
}
