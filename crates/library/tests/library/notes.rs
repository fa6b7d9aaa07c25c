use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::Position;
use rookroll_library::{Error, Seat};
use rookroll_notation::{GameTree, NodeId, Step};

use crate::{annotated, in_memory, moves, tree};

/// The board after two writers have each saved their edits of `base`.
fn merged(base: &str, first: &str, second: &str) -> String {
    let mut library = in_memory();
    let id = library.add("Boards", &tree(base)).unwrap();
    library.save_notes(id, &tree(base), &tree(first)).unwrap();
    let board = library.save_notes(id, &tree(base), &tree(second)).unwrap();
    assert_eq!(moves(&board), moves(library.game(id).unwrap().board()));
    moves(board)
}

#[test]
fn a_writer_who_is_behind_wipes_nothing() {
    for [base, first, second, both] in [
        ["1. e4 e5 *", "1. e4 {A} e5 *", "1. e4 e5 {B} *", "1. e4 {A} 1... e5 {B} *"],
        ["1. e4 *", "1. e4 {A} *", "1. e4 $1 {B} *", "1. e4 $1 {A B} *"],
        ["*", "1. e4 *", "1. d4 *", "1. e4 (1. d4) *"],
        ["1. e4 {A} *", "1. e4 *", "1. e4 {A} e5 *", "1. e4 e5 *"],
        ["1. e4 (1. d4 d5) *", "1. e4 *", "1. e4 e5 (1... c5) *", "1. e4 e5 (1... c5) *"],
        ["1. e4 (1. d4 d5) *", "1. e4 *", "1. e4 {A} (1. d4 d5) *", "1. e4 {A} *"],
        ["1. e4 (1. d4 d5 2. c4) *", "1. e4 (1. d4 d5 {A} 2. c4) *", "1. e4 *", "1. e4 (1. d4 d5 {A} 2. c4) *"],
        ["1. e4 (1. d4) *", "1. e4 (1. d4) (1. c4) *", "1. d4 (1. e4) *", "1. d4 (1. e4) (1. c4) *"],
        [
            "1. e4 {[%clk 0:01:00]} *",
            "1. e4 {A [%clk 0:01:00]} *",
            "1. e4 {[%clk 0:01:00] [%csl Gd5]} *",
            "1. e4 {A [%clk 0:01:00] [%csl Gd5]} *",
        ],
    ] {
        assert_eq!(merged(base, first, second), both);
    }
}

#[test]
fn what_was_played_stays_the_main_line_of_a_download() {
    for [played, board, download] in [
        ["1. e4 e5 1-0", "1. e4 c5 {Better} (1... e5) *", "1. e4 e5 (1... c5 {Better}) 1-0"],
        ["1. e4 e5 1-0", "1. e4 {Only} *", "1. e4 {Only} 1... e5 1-0"],
        ["1. e4 e5 *", "1. e4 e5 {A} 2. Nf3 *", "1. e4 e5 {A} (1... e5 2. Nf3) *"],
        ["0-1", "1. e4 {A} e5 0-1", "{1. e4 (A) 1... e5} 0-1"],
    ] {
        let mut library = in_memory();
        let id = library.add_played(&tree(played), &Seat::default()).unwrap();
        library.save_notes(id, &tree(played), &tree(board)).unwrap();
        let game = library.game(id).unwrap();
        assert_eq!(
            [moves(&game.pgn), moves(game.board()), moves(game.annotated())],
            [played, &moves(tree(board)), download]
        );
    }
}

#[test]
fn a_study_may_change_its_main_line() {
    let mut library = in_memory();
    let id = library.add("Openings", &tree("1. e4 *")).unwrap();
    library.save_notes(id, &tree("1. e4 *"), &tree("1. d4 *")).unwrap();
    assert_eq!(annotated(&library, id), "1. d4 *");
    library.save_notes(id, &tree("1. d4 *"), &tree("1. e4 *")).unwrap();
    assert_eq!(library.game(id).unwrap().notes, None);
}

#[test]
fn notes_outlast_moves_take_backs_and_new_names() {
    let mut library = in_memory();
    let seat = Seat::default();
    let id = library.add_played(&tree("1. e4 e5 *"), &seat).unwrap();
    let noted = tree("1. e4 {A} e5 2. f4 *");
    library.save_notes(id, &tree("1. e4 e5 *"), &noted).unwrap();

    library.update_played(id, 0, &tree("[Black \"Gus\"] 1. e4 e5 2. Nf3 Nc6 *"), &seat).unwrap();
    assert_eq!(annotated(&library, id), "1. e4 {A} 1... e5 2. Nf3 (2. f4) 2... Nc6 *");
    library.update_played(id, 1, &tree("[Black \"Gus\"] 1. e4 e5 2. Nf3 d6 1-0"), &seat).unwrap();
    let board = library.save_notes(id, &noted, &tree("1. e4 {A} e5 {B} 2. f4 *")).unwrap();
    assert_eq!(moves(&board), "1. e4 {A} 1... e5 {B} 2. Nf3 (2. f4) 2... d6 1-0");
    assert_eq!(board.tags.get("Black"), Some("Gus"));
}

#[test]
fn notes_of_another_start_are_refused() {
    let mut library = in_memory();
    let id = library.add("Boards", &GameTree::default()).unwrap();
    let other = tree("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"] *");
    assert!(matches!(library.save_notes(id, &other, &other), Err(Error::OtherGame)));
}

#[test]
fn random_writers_lose_no_comment() {
    for seed in 0..20 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut library = in_memory();
        let played = tree("1. e4 e5 2. Nf3 1-0");
        let id = library.add_played(&played, &Seat::default()).unwrap();
        let mut bases = [played.clone(), played.clone(), played.clone()];
        for step in 0..25 {
            let base = &mut bases[random.random_range(0..3)];
            let mut edited = base.clone();
            let places = edited.walk().filter_map(|step| if let Step::Move(id) = step { Some(id) } else { None });
            let places: Vec<NodeId> = places.chain([NodeId::ROOT]).collect();
            let mut at = places[random.random_range(0..places.len())];
            if random.random_bool(0.6) {
                let mv = edited[at].position().legal_moves()[random.random_range(0..2)];
                at = edited.find(at, mv).unwrap_or_else(|| edited.add(at, mv).unwrap());
            }
            if random.random_bool(0.3) {
                edited.promote_to_main_line(at).unwrap();
            }
            edited[at].notes.add_comment(&format!("<{step}>"));
            *base = library.save_notes(id, base, &edited).unwrap();

            let download = library.game(id).unwrap().annotated();
            assert!((0..=step).all(|step| download.contains(&format!("<{step}>"))), "seed {seed}: {download}");
            assert!(tree(&download).main_moves().eq(played.main_moves()), "seed {seed}: {download}");
        }
    }
}
