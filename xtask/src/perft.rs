//! Perft suites: counts of move sequences against known ones.

use std::path::{Path, PathBuf};
use std::{fs, time::Instant};

use anyhow::{Context, Result, bail, ensure};
use rookroll_core::perft::{Options, Perft, divide, perft};
use rookroll_core::{Chess, Position};
use rookroll_dice::{Dice, DiceChess};

use crate::cargo::root;

pub(crate) const DEFAULT_NODES: u64 = 50_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files of `FEN; D1 20; D2 400` lines, or Dice Chess tables with a heading [default: a built-in suite]
    pub(crate) suites: Vec<PathBuf>,
    /// Skip the counts above this. Each position's smallest count is checked whatever it is
    #[arg(long, default_value_t = DEFAULT_NODES)]
    pub(crate) nodes: u64,
}

const BUILT_IN: [&str; 5] = [
    "xtask/suites/chess.epd",
    "xtask/suites/chess960.epd",
    "tests/cases/dice/perft.tsv",
    "xtask/suites/several-dice.tsv",
    "tests/cases/several-dice/turns.tsv",
];

pub(crate) fn check(args: &Args) -> Result<()> {
    let (folder, suites) = if args.suites.is_empty() {
        (root(), BUILT_IN.map(PathBuf::from).into())
    } else {
        (Path::new(""), args.suites.clone())
    };
    suites.iter().try_for_each(|path: &PathBuf| {
        let text = fs::read(folder.join(path)).with_context(|| format!("cannot read {}", path.display()))?;
        check_suite(&path.display().to_string(), &String::from_utf8_lossy(&text), args.nodes)
    })
}

fn check_suite(name: &str, text: &str, budget: u64) -> Result<()> {
    let lines = text.lines().map(|line| line.trim_matches([' ', '\0', '\r', '\u{feff}'])).zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).peekable();
    let heading = lines.next_if(|(line, _)| line.split('\t').any(|title| title == "fen")).map(|(line, _)| line);
    let start = Instant::now();
    let mut positions = 0;
    let mut nodes = 0;
    for (line, number) in lines {
        let checked = heading.map_or_else(|| check_epd(line, budget), |heading| check_row(heading, line, budget));
        nodes += checked.with_context(|| format!("{name}, line {number}"))?;
        positions += 1;
    }
    ensure!(positions > 0, "{name} holds no positions");
    let speed = nodes as f64 / start.elapsed().as_secs_f64() / 1e6;
    println!(
        "{name}: {positions} positions pass{}",
        if nodes > 0 { format!(", {nodes} nodes, {speed:.0} million a second") } else { String::new() }
    );
    Ok(())
}

fn check_epd(line: &str, budget: u64) -> Result<u64> {
    let mut fields = line.split(';').map(str::trim).filter(|field| !field.is_empty());
    let position: Chess = fields.next().unwrap_or_default().parse()?;
    check_counts(&position, fields.filter_map(|field| field.split_once(' ')), budget)
}

/// The columns are `rule` and `fen`, and then `d1`, `d2`, … or `roll` with `choices`, or with `first moves` and
/// the number of `whole turns`.
fn check_row(heading: &str, line: &str, budget: u64) -> Result<u64> {
    let cells = heading.split('\t').zip(line.split('\t'));
    let cell = |title: &str| cells.clone().find(|&(found, _)| found == title).map(|(_, value)| value);
    let position = DiceChess::from_fen(cell("fen").unwrap_or_default(), cell("rule").unwrap_or_default().parse()?)?;
    let Some(roll) = cell("roll") else { return check_counts(&position, cells, budget) };
    let roll: Dice = roll.parse()?;
    let found = choices_in_uci(&position, roll);
    let expected = cell("choices").or(cell("first moves")).unwrap_or_default();
    ensure!(found == expected, "a {roll} in {position:?} allows [{found}], not [{expected}]");
    if let Some(expected) = cell("whole turns") {
        let found = position.with_dice(roll)?.turns().len();
        ensure!(found == expected.parse::<usize>()?, "a {roll} in {position:?} has {found} turns, not {expected}");
    }
    Ok(0)
}

/// The moves that may come first after a roll. There are none if it does not stand.
pub(crate) fn choices_in_uci(position: &DiceChess, roll: Dice) -> String {
    let moves = position.with_dice(roll).into_iter().flat_map(|rolled| rolled.legal_moves());
    sorted(moves.map(|mv| position.uci(mv).to_string()).collect())
}

pub(crate) fn turns_in_uci(position: &DiceChess, roll: Dice) -> String {
    let turns = position.with_dice(roll).into_iter().flat_map(|rolled| rolled.turns());
    sorted(turns.map(|turn| turn.uci(position).to_string()).collect())
}

fn sorted(mut names: Vec<String>) -> String {
    names.sort();
    names.join(" ")
}

/// Checks the fields that are named as depths, and returns the nodes counted.
fn check_counts<'a>(
    position: &impl Perft,
    fields: impl Iterator<Item = (&'a str, &'a str)>,
    budget: u64,
) -> Result<u64> {
    let depths = fields.filter_map(|(name, count)| Some((name.strip_prefix(['D', 'd'])?.parse::<u32>().ok()?, count)));
    let counts =
        depths.map(|(depth, count)| Ok((depth, count.trim().parse()?))).collect::<Result<Vec<(u32, u64)>>>()?;
    let budget = counts.iter().map(|&(_, count)| count).min().context("there is no count to check")?.max(budget);
    let mut nodes = 0;
    for (depth, expected) in counts.into_iter().filter(|&(_, count)| count <= budget) {
        let found = perft(position, depth);
        if found != expected {
            let line = |&(mv, count): &(_, u128)| format!("\n  {} {count}", position.uci(mv));
            let moves: String = divide(position, depth, Options::default())?.iter().map(line).collect();
            bail!("{position:?} has {found} nodes at depth {depth}, not {expected}:{moves}");
        }
        nodes += found;
    }
    Ok(nodes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mismatch_fails_with_the_position_and_its_divide() {
        let error = format!("{:#}", check_suite("mine", "\nk7/8/8/8/8/8/8/K7 w - - ;D1 3 ;D2 10\n", 100).unwrap_err());
        assert!(
            error.starts_with("mine, line 2: Chess(k7/8/8/8/8/8/8/K7 w - - 0 1) has 9 nodes at depth 2"),
            "{error}"
        );
        assert!(error.ends_with("a1b1 3\n  a1a2 3\n  a1b2 3"), "{error}");
    }

    #[test]
    fn a_suite_that_checks_nothing_fails() {
        assert!(check_suite("empty", "", 100).is_err());
        assert!(check_suite("no counts", "k7/8/8/8/8/8/8/K7 w - - ; id x", 100).is_err());
    }
}
