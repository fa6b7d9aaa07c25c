//! Seeded random actions from many pages on one or two hubs, with crashes and failing writes, against a plain model.

mod actions;
mod checks;

use std::collections::BTreeMap;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_library::Memory;
use rookroll_web::ClientId;
use serde_json::Value;

use crate::Host;

/// What must last of a game.
#[derive(Debug, Default)]
struct Game {
    /// In UCI form. The hub adds the passes.
    moves: Vec<String>,
    is_over: bool,
    /// The owner's comment after so many plies.
    notes: BTreeMap<usize, String>,
    /// Its index in `World::series`.
    series: Option<usize>,
    /// The least that each clock has shown.
    clocks: [Option<u64>; 2],
}

/// The games of one invitation, the deleted ones too.
#[derive(Debug)]
struct Series {
    keys: [String; 2],
    games: Vec<String>,
    has_ended: bool,
}

#[derive(Debug)]
struct Page {
    host: usize,
    client: ClientId,
    /// For a guest or a watcher: the series, and which of its keys.
    link: Option<(usize, usize)>,
    /// The last state that it was sent, while that is open.
    screen: Value,
}

struct World {
    random: ChaCha8Rng,
    memory: Memory,
    hosts: Vec<Host>,
    pages: Vec<Page>,
    games: BTreeMap<String, Game>,
    series: Vec<Series>,
    /// How often each thing has happened.
    counts: BTreeMap<&'static str, usize>,
}

impl World {
    fn new(seed: u64) -> Self {
        let memory = Memory::default();
        let start = |index| Duration::new(1_000, (2 * seed + index) as u32);
        Self {
            random: ChaCha8Rng::seed_from_u64(seed),
            hosts: (0..=seed % 2).map(|index| Host::on(&memory, start(index))).collect(),
            memory,
            pages: Vec::new(),
            games: BTreeMap::new(),
            series: Vec::new(),
            counts: BTreeMap::new(),
        }
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count.max(1)
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }
}

#[test]
fn each_page_sees_what_it_may_and_what_was_shown_lasts() {
    let mut counts = BTreeMap::<&str, usize>::new();
    for seed in 0..9 {
        println!("seed {seed}");
        let mut world = World::new(seed);
        for _ in 0..500 {
            world.act();
            world.check();
        }
        world.counts.into_iter().for_each(|(what, count)| *counts.entry(what).or_default() += count);
    }
    let in_games = ["move", "undo", "note", "rematch", "deletion", "guest's engine"];
    for what in in_games.into_iter().chain(["restart", "restart within a turn", "failed write", "dead link"]) {
        assert!(counts.get(what).is_some_and(|&count| count >= 5), "too few of {what}: {counts:?}");
    }
}
