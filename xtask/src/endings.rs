//! Outside suites of endings: who can still mate, and Syzygy tables.

use std::{fs, path::Path, time::Instant};

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::{Chess, Color, Position, Role, Setup, Square};
use rookroll_syzygy::Tablebase;

const TABLE_POSITIONS: usize = 10_000;
const EDGE_POSITIONS: usize = 200;

pub(crate) fn check(folder: &Path) -> Result<()> {
    for (name, least_share) in [("unwinnable-lichess.txt", 1.0), ("unwinnable-composed.txt", 0.8)] {
        let text = fs::read_to_string(folder.join(name)).with_context(|| format!("cannot read {name}"))?;
        println!("{name}: {}", check_unwinnable(&text, least_share).with_context(|| name)?);
    }
    let tables = Tablebase::open(folder.join("syzygy"))?;
    check_tables(&tables)?;
    check_clock(&tables)?;
    crate::drawn_endings::check(&tables)
}

/// A line is a mark and a FEN. The mark is `WB`, with a `-` for a side that cannot mate.
fn check_unwinnable(text: &str, least_share: f64) -> Result<String> {
    let mut cases = Vec::new();
    for line in text.lines() {
        let (mark, fen) = line.split_once(' ').with_context(|| format!("no mark in {line:?}"))?;
        cases.push(([mark.starts_with('W'), mark.ends_with('B')], fen.parse::<Chess>()?));
    }
    let start = Instant::now();
    let mut unwinnable = 0;
    let mut proved = 0;
    for (expected, position) in &cases {
        let found = Color::ALL.map(|color| position.can_mate(color));
        ensure!((0..2).all(|side| found[side] || !expected[side]), "a false proof for {position}");
        if expected.contains(&false) {
            unwinnable += 1;
            proved += u32::from(found == *expected);
        }
    }
    let micros = start.elapsed().as_secs_f64() * 1e6 / cases.len() as f64;
    ensure!(f64::from(proved) / f64::from(unwinnable) >= least_share, "only {proved} of {unwinnable} are proved");
    Ok(format!("{proved} of {unwinnable} proved, {micros:.1} µs for both sides of each of {} positions", cases.len()))
}

/// A position's values must follow from those after its moves, which lie all over the tables.
fn check_tables(tables: &Tablebase) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let positions = std::iter::repeat_with(|| random_ending(&mut rng, tables.max_men())).flatten();
    for position in positions.filter(Chess::has_legal_move).take(TABLE_POSITIONS) {
        let wdl = tables.wdl(&position)?;
        let dtz = tables.dtz(&position)?;
        let best = tables.rank_moves(&position)?[0];
        // A table that counts whole moves may be a ply short.
        ensure!(wdl == best.wdl && dtz.abs_diff(best.dtz) <= 1, "{position} is {wdl:?} in {dtz}, but has {best:?}");
    }
    println!("syzygy: {TABLE_POSITIONS} positions agree with their best moves");
    Ok(())
}

/// At the edge of the 50-move rule, where a rounded distance would mislead, a result must still follow from its moves.
fn check_clock(tables: &Tablebase) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut positions = std::iter::repeat_with(|| random_ending(&mut rng, tables.max_men())).flatten();
    let mut checked = 0;
    let mut rounded = 0;
    while checked < EDGE_POSITIONS {
        let position = positions.next().context("no more positions")?;
        let dtz = tables.dtz(&position)?.unsigned_abs();
        if !(1..100).contains(&dtz) || !position.has_legal_move() {
            continue;
        }
        let mut setup = position.to_setup();
        setup.halfmove_clock = 100 - dtz;
        let at_edge = Chess::from_setup(&setup)?;
        let verdict = tables.verdict(&at_edge)?;
        let best = tables.rank_moves(&at_edge)?[0];
        ensure!(verdict == best.wdl, "{at_edge} is {verdict:?}, but has {best:?}");
        checked += 1;
        rounded += usize::from(verdict != tables.wdl(&position)?);
    }
    ensure!(rounded > 0, "no rounded distance was found, so the edge is not tested");
    println!("syzygy: {checked} positions agree at the edge of the 50-move rule, where rounding draws {rounded}");
    Ok(())
}

fn random_ending(rng: &mut ChaCha8Rng, men: usize) -> Option<Chess> {
    let mut setup = Setup::EMPTY;
    setup.turn = Color::ALL[rng.random_range(0..2)];
    for man in 0..men {
        let piece = match Color::ALL.get(man) {
            Some(&color) => Role::King.of(color),
            None => Role::ALL[rng.random_range(0..5)].of(Color::ALL[rng.random_range(0..2)]),
        };
        setup.board.set(Square::ALL[rng.random_range(0..64)], Some(piece));
    }
    Chess::from_setup(&setup).ok()
}

#[cfg(test)]
mod tests {
    use super::check_unwinnable;

    #[test]
    fn a_false_proof_and_a_missed_one_fail() {
        assert!(check_unwinnable("W- k7/8/8/8/8/8/8/KR6 w - -", 1.0).is_ok());
        assert!(check_unwinnable("WB k7/8/8/8/8/8/8/KR6 w - -", 0.0).is_err());
        assert!(check_unwinnable("-- k7/8/8/8/8/8/8/KR6 w - -", 1.0).is_err());
    }
}
