//! Where the pairs of a match start.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use rookroll_core::{Game, Position, Role, Setup};
use rookroll_notation::{Decoded, Epd, Reader};

use super::{Args, Contested};
use crate::input::{Input, cannot_read};

/// More random openings would only delay the start.
const MOST_RANDOM: usize = 5_000;
const LARGEST_FILE: u64 = 256 << 20;

/// `vary` makes an opening from a start and a seed, when the user has not fixed one.
pub(super) fn choose<P: Contested>(
    args: &Args,
    start: P,
    seed: u64,
    vary: fn(P, u64) -> Game<P>,
) -> anyhow::Result<Vec<Game<P>>> {
    let pairs = args.games.div_ceil(2);
    if let Some(path) = &args.openings {
        return read(path, &start, pairs).with_context(|| cannot_read(&path.display().to_string()));
    }
    if args.position.fen.is_some() {
        return Ok(vec![Game::new(start)]);
    }
    let opening = |pair: u64| {
        let seed = seed.wrapping_mul(1_000_003).wrapping_add(pair);
        // A step that shares no factor with 960 visits every start before it repeats one.
        let shuffled = Setup::chess960((seed % 960 * 373 % 960) as u16).filter(|_| args.position.chess960);
        Ok(vary(shuffled.map_or(Ok(start), |setup| start.convert(&setup))?, seed))
    };
    (0..pairs.min(MOST_RANDOM) as u64).map(opening).collect()
}

/// The first `count` openings of a file.
fn read<P: Contested>(path: &Path, like: &P, count: usize) -> anyhow::Result<Vec<Game<P>>> {
    let mut bytes = Vec::new();
    Decoded::new(Input::open(path)?.bytes)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "a file of openings may hold {} MiB", LARGEST_FILE >> 20);
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.lines().flat_map(|line| line.split('\r')).map(|line| line.trim_matches([' ', '\t', '\u{feff}']));
    let mut lines = lines.zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).peekable();
    let is_fen = |line: &str| line.split_whitespace().next().is_some_and(|field| field.matches('/').count() > 4);
    let start = |mut setup: Setup| {
        setup.chess960 |= like.is_chess960();
        like.convert(&setup).map(Game::new)
    };
    let reader = |text| Reader::new(text).map(|reader| reader.dice(like.as_dice().map(|dice| dice.rule())));

    let mut openings = Vec::new();
    if lines.peek().is_some_and(|(line, _)| is_fen(line)) {
        for (line, number) in lines.take(count) {
            let read = || -> anyhow::Result<Game<P>> {
                // A line that is exact keeps all its rights, even those that only Chess960 allows.
                let exact = line.parse().or_else(|_| line.parse::<Epd>().map(|epd| epd.setup));
                if let Some(game) = exact.ok().and_then(|setup| start(setup).ok()) {
                    return Ok(game);
                }
                let record = reader(line.as_bytes())?.next().context("it holds no position")??;
                Ok(start(record.into_tree()?.start().to_setup())?)
            };
            openings.push(read().with_context(|| format!("line {number}"))?);
        }
    } else {
        for (record, number) in reader(&bytes[..])?.take(count).zip(1..) {
            let tree = record?.into_tree().with_context(|| format!("game {number}"))?;
            let mut game = start(tree.start().to_setup()).with_context(|| format!("game {number}"))?;
            for (id, mv) in tree.main_line().zip(tree.main_moves()) {
                // Only with three dice do the moves need their rolls.
                let position = *game.position();
                let needs_roll = position.into().needs_roll();
                let dice: Vec<Role> = tree[id].rolls().iter().map(|face| face.role()).collect();
                let rolled = position.with_unspent(&dice).filter(|_| needs_roll).unwrap_or(position);
                game.play_rolled(rolled, mv).with_context(|| format!("game {number}"))?;
            }
            openings.push(game);
        }
    }
    match openings.iter().position(|game| game.outcome().is_some()) {
        Some(index) => bail!("opening {} is a game that is over", index + 1),
        None if openings.is_empty() => bail!("it holds no openings"),
        None => Ok(openings),
    }
}
