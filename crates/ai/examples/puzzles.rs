//! Runs the chess engine on an EPD file of puzzles, for so many milliseconds each, and prints the misses and the score.
//!
//! A puzzle is solved by one of its `bm` moves, if it has any, and by none of its `am` moves.
//!
//! ```sh
//! cargo run --release -p rookroll-ai --example puzzles -- puzzles.epd 1000
//! ```

use std::{env, error::Error, fs, process::ExitCode, time::Duration};

use rookroll_ai::{ChessEngine, Limits};
use rookroll_core::Game;
use rookroll_notation::{Epd, San};

/// What the engine played instead, if it missed the answer.
fn miss(engine: &mut ChessEngine, line: &str, limits: &Limits) -> Result<Option<String>, Box<dyn Error>> {
    let epd: Epd = line.parse()?;
    let position = epd.position()?;
    let best = epd.moves("bm", &position)?;
    let avoid = epd.moves("am", &position)?;
    if best.is_empty() && avoid.is_empty() {
        return Err("there is no bm or am to judge by".into());
    }
    engine.clear();
    let report = engine.search(&Game::new(position), limits, |_| {});
    let found = report.best().ok_or("there is no legal move")?;
    if (best.is_empty() || best.contains(&found.mv)) && !avoid.contains(&found.mv) {
        return Ok(None);
    }
    let wanted = ["bm", "am"].into_iter().filter_map(|name| Some(format!("{name} {}", epd.operands(name)?.join(" "))));
    Ok(Some(format!(
        "{} played {} ({} at depth {}); {}",
        epd.operand("id").unwrap_or("the engine").escape_debug(),
        San::new(&position, found.mv),
        found.evaluation,
        report.depth,
        wanted.collect::<Vec<_>>().join("; ")
    )))
}

fn run() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: puzzles FILE [MILLISECONDS]")?;
    let time = env::args().nth(2).map_or(Ok(1_000), |time| time.parse())?;
    let mut engine = ChessEngine::new();
    let limits = Limits::time(Duration::from_millis(time));
    let bytes = fs::read(path)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    let mut solved = 0;
    let mut total = 0;
    for (line, number) in lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')) {
        total += 1;
        match miss(&mut engine, line, &limits) {
            Ok(None) => solved += 1,
            Ok(Some(miss)) => println!("line {number}: {miss}"),
            Err(error) => println!("line {number} is faulty: {error}"),
        }
    }
    println!("solved {solved}/{total}");
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
