//! Puzzles from self-play, for those who have no file of their own.

mod chess;
mod dice;

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// Easy puzzles abound, so only one in so many may be below [`EASY`].
const ONE_EASY_IN: usize = 4;
const EASY: u32 = 1000;

#[derive(clap::Args)]
pub(crate) struct Plan {
    /// How many puzzles to make for each game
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
        if plan.game.as_ref().is_some_and(|game| game != name) {
            continue;
        }
        let rows: String = gather(plan, find).iter().map(ToString::to_string).collect();
        let path = plan.out.join(format!("{name}.csv"));
        rookroll_files::replace(&path, rows.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn gather(plan: &Plan, find: Finder) -> Vec<Puzzle> {
    let mut rng = ChaCha8Rng::seed_from_u64(plan.seed);
    let mut puzzles: Vec<Puzzle> = Vec::new();
    let mut boards = HashSet::new();
    let mut games = 0;
    while puzzles.len() < plan.count {
        games += 1;
        let easy = puzzles.iter().filter(|puzzle| puzzle.rating < EASY).count();
        let least_rating = if easy * ONE_EASY_IN < plan.count { 0 } else { EASY };
        let is_new = |puzzle: &Puzzle| boards.insert(puzzle.fen.split(' ').next().map(str::to_owned));
        puzzles.extend(find(&mut rng, least_rating).filter(is_new));
    }
    eprintln!("{} puzzles from {games} games", puzzles.len());
    puzzles
}

/// The names of the themes that hold.
fn themes<const N: usize>(all: [(&str, bool); N]) -> Vec<String> {
    all.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name.to_owned()).collect()
}
