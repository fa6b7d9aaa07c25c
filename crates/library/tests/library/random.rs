//! The two stores are held against each other, with restarts, and with every write failing in turn.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_library::{Error, Incoming, Library, Memory, Shelf};

use crate::seats::invited;
use crate::{game, tree};

const NAMES: [&str; 3] = ["A", "b", "Played"];
const MOVES: [&str; 5] = ["1. e4 *", "1. e4 e5 *", "1. e4 {A} e5 1-0", "1. e4 e5 (1... c5) 1-0", "1. d4 0-1"];

/// The same seed gives the same change to the same library.
fn change(library: &mut Library, seed: u64) -> Result<(), Error> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let [name, other] = [(); 2].map(|()| NAMES[random.random_range(0..NAMES.len())]);
    let [one, two] = [(); 2].map(|()| tree(&game(name, MOVES[random.random_range(0..MOVES.len())])));
    let ids = library.ids(None)?;
    let id = ids.get(random.random_range(0..=ids.len())).copied().ok_or(Error::NoSuchGame);
    match random.random_range(0..12) {
        0 => library.add(name, &one).map(drop),
        1 => library.add_played(&one, &invited(name)).map(drop),
        2 | 3 => library.import(Some(other), &[Incoming::of_tree(&one)?, Incoming::of_tree(&two)?]).map(drop),
        4 => library.save_notes(id?, &one, &two).map(drop),
        5 => library.update_played(id?, random.random_range(0..2), &one, &invited(name)).map(drop),
        6 => library.delete(id?),
        7 => library.move_game(id?, Some(name), other),
        8 => library.rename_collection(name, other),
        9 => library.delete_collection(name).map(drop),
        10 => library.put_review(&one, &seed),
        _ => library.put(Shelf::Cards, name, &seed),
    }
}

/// All that can be seen of it, with each game known by its place, since ids depend on the clock.
fn contents(library: &Library) -> String {
    let ids = library.ids(None).unwrap();
    let places = |some: Vec<_>| some.iter().map(|id| ids.binary_search(id).unwrap()).collect::<Vec<_>>();
    let mut text = format!("{:?}", library.all::<u64>(Shelf::Cards, "").unwrap());
    for collection in library.collections().unwrap() {
        let members = library.ids(Some(&collection.name)).unwrap();
        assert_eq!(members.len() as u64, collection.games);
        text += &format!("{} {:?}", collection.name, places(members));
    }
    for &id in &ids {
        let game = library.game(id).unwrap();
        assert!(!library.collections_of(id).unwrap().is_empty());
        assert!(library.find(&game.record()).unwrap().is_some());
        let review = library.review::<u64>(&game.record()).unwrap();
        text += &format!("{:?}", (game.pgn, game.notes, game.revision, library.seat(id).unwrap(), review));
    }
    text + &format!("{:?}", places(library.invited_games().unwrap()))
}

#[test]
fn the_stores_agree_and_a_failed_write_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut on_disk = Library::open(folder.path()).unwrap();
    let mut browser: BTreeMap<String, String> = BTreeMap::new();
    for seed in 0..250 {
        let memory = Memory::new(browser.clone());
        let mut library = Library::in_memory(&memory, || Duration::ZERO).unwrap();
        let before = contents(&library);
        assert_eq!(before, contents(&on_disk), "before seed {seed}");

        let mut writes = 0;
        let result = loop {
            memory.fail_writes_after(Some(writes));
            match change(&mut library, seed) {
                Err(Error::Write { .. }) if writes % 4 == 1 => assert_eq!(contents(&library), before, "seed {seed}"),
                Err(Error::Write { .. }) => {}
                result => break result,
            }
            writes += 1;
        };
        assert_eq!(format!("{result:?}"), format!("{:?}", change(&mut on_disk, seed)), "seed {seed}");
        for (name, text) in memory.take_changes() {
            match text {
                Some(text) => browser.insert(name, text),
                None => browser.remove(&name),
            };
        }
        if seed % 50 == 0 {
            on_disk = Library::open(folder.path()).unwrap();
        }
    }
}
