use std::io::Read;
use std::time::Duration;

use rookroll_dice::Rule;
use rookroll_library::{Error, Incoming, Library, Memory, Seat};
use rookroll_notation::Reader;
use rookroll_query::{Filter, PlayerName, Search};

use crate::{annotated, counts, game, import, in_memory, moves, sizes, tree};

fn download(library: &Library) -> String {
    let mut pgn = String::new();
    library.pgn(None).unwrap().read_to_string(&mut pgn).unwrap();
    pgn
}

#[test]
fn a_second_run_adds_nothing_however_the_file_is_saved() {
    let mut library = in_memory();
    let file = [game("Ann", "1. e4 {A long\ncomment} e5 1-0"), game("Cy", "1. e4 e5 1-0"), "1. d4 *".into()].concat();
    let first = import(&mut library, None, &file);
    assert_eq!(counts(&first), [3, 0, 0]);
    for again in [file.clone(), file.replace('\n', "\r\n"), file.replace("1. ", "1."), download(&library)] {
        let second = import(&mut library, None, &again);
        assert_eq!((counts(&second), second.ids), ([0, 0, 3], first.ids.clone()));
    }
}

#[test]
fn more_games_than_a_batch_keep_their_order() {
    let mut library = in_memory();
    let file: String = (0..Library::BATCH + 5).map(|n| game(&format!("P{n}"), "1. e4 1-0")).collect();
    let imported = import(&mut library, Some("Many"), &file);
    assert_eq!(imported.ids, library.ids(Some("many")).unwrap());
    let pgn = download(&library);
    let names =
        Reader::new(pgn.as_bytes()).unwrap().map(|record| record.unwrap().tree.tags.get("White").unwrap().to_owned());
    assert!(names.eq((0..Library::BATCH + 5).map(|n| format!("P{n}"))));
}

#[test]
fn an_import_on_threads_stops_at_a_failed_write_and_another_run_goes_on() {
    let memory = Memory::default();
    let mut library = Library::in_memory(&memory, Duration::default).unwrap();
    let file: String = (0..3 * Library::BATCH).map(|n| game(&format!("P{n}"), "1. e4 1-0")).collect();
    let mut run = || library.import_all(None, Reader::new(file.as_bytes())?, &Search::new(Filter::new()), 2, |_| {});
    memory.fail_writes_after(Some(7 * Library::BATCH as u64));
    assert!(matches!(run(), Err(Error::Write { .. })));
    memory.fail_writes_after(None);
    assert_eq!(counts(&run().unwrap()), [2 * Library::BATCH as u64, 0, Library::BATCH as u64]);
}

#[test]
fn a_player_is_found_by_whole_words_whatever_the_accents() {
    let mut library = in_memory();
    let file = ["Réti, Richard", "Gretina", "RETI"].map(|name| game(name, "1. e4 1-0")).concat();
    let ids = import(&mut library, None, &file).ids;
    let of = |name| library.ids_of_player(None, &PlayerName::new(name).unwrap()).unwrap();
    assert_eq!(of("reti"), [ids[0], ids[2]]);
    assert_eq!(of("richard RÉTI"), [ids[0]]);
    assert_eq!(of("g*na"), [ids[1]]);
}

#[test]
fn a_finished_copy_updates_a_live_one_and_keeps_its_notes() {
    let mut library = in_memory();
    let live = game("Ann", "1. e4 e5 *");
    let id = import(&mut library, None, &live).ids[0];
    let base = library.game(id).unwrap().board();
    let mut edited = base.clone();
    edited[base.end()].notes.add_comment("Mine");
    library.save_notes(id, &base, &edited).unwrap();

    let finished = import(&mut library, None, &game("Ann", "1. e4 e5 2. Nf3 1-0"));
    assert_eq!((counts(&finished), finished.ids), ([0, 1, 0], vec![id]));
    assert_eq!(counts(&import(&mut library, None, &live)), [0, 0, 1]);
    assert_eq!(moves(library.game(id).unwrap().pgn), "1. e4 e5 2. Nf3 1-0");
    assert_eq!(annotated(&library, id), "1. e4 e5 {Mine} 2. Nf3 1-0");
}

#[test]
fn a_tag_that_was_corrected_outlasts_the_finished_copy() {
    let mut library = in_memory();
    let id = import(&mut library, None, &game("Ann", "1. e4 *")).ids[0];
    let base = library.game(id).unwrap().board();
    let mut edited = base.clone();
    edited.tags.set("Event", "Club final");
    library.save_notes(id, &base, &edited).unwrap();

    assert_eq!(counts(&import(&mut library, None, &game("Ann", "1. e4 e5 1-0"))), [0, 1, 0]);
    let board = library.game(id).unwrap().board();
    assert_eq!([board.tags.get("Event"), board.tags.get("Result")], [Some("Club final"), Some("1-0")]);
}

#[test]
fn a_copy_fills_in_missing_tags_so_an_undated_game_joins_no_two() {
    let mut library = in_memory();
    let with = |tags: &str| format!("[White \"Ann\"]\n[Black \"Bo\"]\n{tags}\n\n1. d4 d5 1-0\n\n");
    let file =
        ["[Event \"?\"]", "[Date \"2024.03.01\"]\n[WhiteElo \"2000\"]", "[Date \"2019.03.01\"]"].map(with).concat();
    let first = import(&mut library, None, &file);
    assert_eq!(counts(&first), [2, 1, 0]);
    let kept = library.listed(first.ids[0]).unwrap();
    assert_eq!((kept.row.date.as_deref(), kept.row.white_elo, kept.has_notes), (Some("2024.03.01"), Some(2000), false));
    assert_eq!(counts(&import(&mut library, None, &file)), [0, 0, 3]);
}

#[test]
fn other_games_of_the_same_players_are_other_games() {
    let mut library = in_memory();
    let games = [
        game("Ann", "1. e4 e5 1-0"),
        game("Ann", "1. e4 e5 2. Nf3 1-0"),
        game("Ann", "1. e4 c5 *"),
        game("Ann", "1. e4 e5 1-0").replace("03.09", "03.10"),
        "1. e4 *\n\n1. e4 e5 *".to_owned(),
    ];
    assert_eq!(counts(&import(&mut library, None, &games.concat())), [6, 0, 0]);
}

#[test]
fn two_annotators_are_both_kept_once() {
    let mut library = in_memory();
    let file = game("Ann", "1. e4 {Good [%clk 0:01:00]} e5 1-0")
        + &game("Ann", "1. e4 {Bold [%clk 0:01:00]} e5 (1... c5) 1-0");
    let first = import(&mut library, None, &file);
    assert_eq!(counts(&first), [1, 1, 0]);
    assert_eq!(counts(&import(&mut library, None, &file)), [0, 0, 2]);
    assert_eq!(annotated(&library, first.ids[0]), "1. e4 {Good Bold [%clk 0:01:00]} 1... e5 (1... c5) 1-0");
}

#[test]
fn a_kept_game_joins_only_a_collection_that_is_named() {
    let mut library = in_memory();
    let file = game("Ann", "1. e4 1-0");
    import(&mut library, Some("A"), &file);
    assert_eq!(counts(&import(&mut library, None, &file)), [0, 0, 1]);
    assert_eq!(counts(&import(&mut library, Some("B"), &file)), [1, 0, 0]);
    assert_eq!((sizes(&library), library.count(None).unwrap()), (vec!["A 1".to_owned(), "B 1".to_owned()], 1));
}

#[test]
fn an_import_never_moves_in_a_game_that_is_played_here() {
    let mut library = in_memory();
    let id = library.add_played(&tree(&game("Ann", "1. e4 *")), &Seat::default()).unwrap();
    let longer = game("Ann", "1. e4 e5 0-1");
    assert_eq!(counts(&import(&mut library, None, &longer)), [1, 0, 0]);
    assert_eq!(counts(&import(&mut library, None, &longer)), [0, 0, 1]);
    assert_eq!(annotated(&library, id), "1. e4 *");
}

#[test]
fn a_game_needs_no_options_once_it_is_kept() {
    let mut library = in_memory();
    let reader = Reader::new(&b"1. Sf3 Sf6 *"[..]).unwrap().dice(Rule::Pawn).letters("de".parse().ok());
    let id = library.import_all(None, reader, &Search::new(Filter::new()), 1, |_| {}).unwrap().ids[0];
    let record = library.game(id).unwrap().record();
    assert_eq!(record.start().dice().map(|dice| dice.rule()), Some(Rule::Pawn));
    assert_eq!(moves(record), "1. Nf3 Nf6 *");
}

#[test]
fn games_with_a_time_stand_in_its_order() {
    let mut library = in_memory();
    let at = |white, seconds| {
        Incoming::of_tree(&tree(&game(white, "1. e4 1-0"))).unwrap().played_at(Duration::from_secs(seconds))
    };
    let ids = library.import(None, &[at("New", 30), at("Old", 10), at("Also", 10)]).unwrap().ids;
    assert_eq!(library.ids(None).unwrap(), [ids[1], ids[2], ids[0]]);
}

#[test]
fn a_board_is_listed_and_found_again_as_it_was_edited() {
    let mut library = in_memory();
    let id = library.add("Boards", &tree("*")).unwrap();
    library.save_notes(id, &tree("*"), &tree(&game("Réti", "1. Nf3 d5 1-0"))).unwrap();
    for query in ["reti", "player:reti plies:2"] {
        let page = library.list(None, &query.parse().unwrap(), 0, 1).unwrap();
        assert_eq!(page.games[0].row.white.as_deref(), Some("Réti"));
    }
    let backup = download(&library);
    assert_eq!(counts(&import(&mut library, None, &backup)), [0, 0, 1]);
}

#[test]
fn other_rolls_or_another_rule_make_another_game() {
    let dice = |rule: &str, rolls: &str| {
        format!("[Variant \"Dice Chess\"]\n[DiceRule \"{rule}\"]\n{}", game("Ann", &format!("1. e4 {rolls} 1-0")))
    };
    let file =
        [dice("pawn", "{[%roll 1]}"), dice("pawn", "{[%roll 4]}"), dice("pass", "{[%roll 1]}"), dice("pass", "")];
    assert_eq!(counts(&import(&mut in_memory(), None, &file.concat())), [3, 0, 1]);
}
