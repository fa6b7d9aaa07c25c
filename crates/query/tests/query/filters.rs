//! Each filter, and what it refuses.

use rookroll_core::Color;
use rookroll_notation::Reader;
use rookroll_query::{Filter, Namesakes, PlayerName, Search};

use crate::{GAMES, found};

/// The numbers of the games that pass, on which a search and the test of whole trees must agree.
#[track_caller]
fn passing(pairs: &[(&str, &str)]) -> Vec<u64> {
    let filter = Filter::from_pairs(pairs.iter().copied()).unwrap();
    let trees = Reader::new(GAMES.as_bytes()).unwrap().map(|record| record.unwrap().into_tree().unwrap());
    let passing: Vec<u64> =
        (1..).zip(trees).filter(|(number, tree)| filter.matches(tree, *number)).map(|(number, _)| number).collect();
    let search = Search::new(filter).only_tags([]);
    for search in [search.clone(), search.skimming()] {
        assert_eq!(found(GAMES, &search, 1, |_| ()).iter().map(|&(number, ())| number).collect::<Vec<_>>(), passing);
    }
    passing
}

#[test]
fn names_match_in_any_case_accents_and_order() {
    assert_eq!(passing(&[("player", "reti")]), [1]);
    assert_eq!(passing(&[("player", "reti*")]), [1, 2]);
    assert_eq!(passing(&[("player", "Richard RE\u{301}TI")]), [1]);
    assert_eq!(passing(&[("black", "lovas, O*")]), [1]);
    assert_eq!(passing(&[("white", "anna")]), [2]);
    assert_eq!(passing(&[("player", "anna"), ("player", "bo")]), [3, 5]);
    assert_eq!(passing(&[("color", "black"), ("player", "reti*")]), [2]);
    assert_eq!(passing(&[("player", "anna bo")]), [0; 0]);
}

#[test]
fn a_word_matches_a_whole_word_of_the_name() {
    for (text, name, fits) in [
        ("anna_k", "Joanna_K99", false),
        ("anna", "anna_k", false),
        ("Ko, Wim", "Markov, Swimi", false),
        ("Morel-Dupuy", "Morel Dupuy, Anne", true),
        ("carlsen m.", "Carlsen,M", true),
        ("o’kelly", "O'Kelly de Galway", true),
        ("иван", "Иванов, Пётр", false),
        ("петр иван*", "Иванов, Пётр", true),
        ("*ann*", "Joanna_K99", true),
        ("c*l*n", "Carlsen", true),
        ("an*na", "Ana", false),
    ] {
        assert_eq!(PlayerName::new(text).unwrap().fits(name), fits, "{text} in {name}");
    }
}

#[test]
fn where_both_names_fit_the_one_typed_whole_counts() {
    let pgn = "[White \"pavo-77\"] [Black \"Pavo\"] 1-0\n\n[White \"pavo\"] [Black \"pavo-77\"] 0-1\n\n\
        [White \"Pavo, A\"] [Black \"Pavo, B\"] 1/2-1/2";
    let filter = Filter::new().with("player", "pavo").unwrap();
    let headers = found(pgn, &Search::new(filter.clone()), 1, |game| game.header().clone());
    let sides: Vec<_> = headers.iter().map(|(_, header)| filter.side_of_player(header).unwrap()).collect();
    assert_eq!(sides, [Color::Black, Color::White, Color::White]);
    assert_eq!(PlayerName::new("pavo").unwrap().side_in(headers[0].1.players()), Some(Color::Black));
    assert_eq!(found(pgn, &Search::new(filter.clone().with("result", "win").unwrap()), 1, |_| ()), []);

    let mut namesakes = Namesakes::default();
    headers.iter().for_each(|(_, header)| namesakes.add(&filter, header));
    assert_eq!(namesakes.names(), [("Pavo", 2), ("Pavo, A", 1), ("Pavo, B", 1)]);
}

#[test]
fn the_clocks_tell_a_time_control_in_minutes() {
    let game = |clock: &str| format!("[TimeControl \"90+30\"] 1. d4 {{A note}} d5 {{[%clk {clock}]}} *\n\n");
    let pgn = game("1:30:41") + &game("0:01:55");
    for (speed, number) in [("classical", 1), ("rapid", 2)] {
        let search = Search::new(Filter::new().with("speed", speed).unwrap()).only_tags([]).skimming();
        assert_eq!(found(&pgn, &search, 1, |_| ()), [(number, ())]);
    }
}

#[test]
fn results_are_the_records_own() {
    assert_eq!(passing(&[("result", "draw")]), [3]);
    assert_eq!(passing(&[("result", "1-0")]), [1, 5]);
    assert_eq!(passing(&[("result", "win"), ("player", "reti*")]), [1, 2]);
    assert_eq!(passing(&[("result", "loss"), ("black", "anna")]), [5]);
}

#[test]
fn ranges_include_both_ends_and_need_the_tag() {
    assert_eq!(passing(&[("elo", "..2600")]), [1]);
    assert_eq!(passing(&[("elo", "2401..")]), [0; 0]);
    assert_eq!(passing(&[("date", "1924")]), [1, 3]);
    assert_eq!(passing(&[("date", "1924-03..2024.03.09")]), [1, 2]);
    assert_eq!(passing(&[("eco", "a01..B")]), [1]);
    assert_eq!(passing(&[("eco", "A00")]), [2]);
    assert_eq!(passing(&[("games", "2..4"), ("plies", "..4")]), [2, 4]);
}

#[test]
fn other_tags_hold_a_text() {
    assert_eq!(passing(&[("opening", "Fool's Mate")]), [2]);
    assert_eq!(passing(&[("tag", "event=W YO")]), [1]);
    assert_eq!(["bullet", "classical", "correspondence"].map(|speed| passing(&[("speed", speed)])), [[2], [1], [3]]);
}

#[test]
fn only_the_main_line_reaches_a_target() {
    let queens_gambit = "rnbqkbnr/ppp2ppp/4p3/3p4/2PP4/5N2/PP2PPPP/RNBQKB1R";
    assert_eq!(passing(&[("position", &format!("{queens_gambit} b KQkq - 1 3"))]), [1, 3]);
    assert_eq!(passing(&[("position", &format!("https://lichess.org/analysis/{queens_gambit}_b_KQkq"))]), [1, 3]);
    assert_eq!(passing(&[("position", &format!("{queens_gambit} w"))]), [0; 0]);
    assert_eq!(passing(&[("pattern", "8/8/5n2/8/8/8/8/8")]), [3]);
    assert_eq!(passing(&[("material", "KRPvKR"), ("material", "krpvk")]), [4]);
    assert_eq!(passing(&[("material", "KRPvKRN")]), [4]);
    assert_eq!(passing(&[("material", "KRvKRP")]), [0; 0]);
    assert_eq!(passing(&[("ending", "checkmate")]), [2]);
    assert_eq!(passing(&[("ending", "king-captured")]), [5]);
}

#[test]
fn a_bad_value_is_refused_with_an_example_that_works() {
    for (name, value, cause) in [
        ("player", " , ", "no word"),
        ("color", "white", "needs a player"),
        ("result", "win", "needs a player"),
        ("elo", "2000-2400", "LOW..HIGH"),
        ("elo", "2400..2000", "ends before"),
        ("date", "2024-13", "a date"),
        ("eco", "F00", "A00 to E99"),
        ("speed", "fast", "bullet"),
        ("tag", "Event", "="),
        ("games", "0", "from 1"),
        ("ending", "resignation", "stalemate"),
        ("position", "8/8/8/8/8/8/8/K6k", "side to move"),
        ("pattern", "8/8/3N4", "ranks"),
        ("material", "RPvR", "one K"),
    ] {
        let refusal = Filter::new().with(name, value).unwrap_err().to_string();
        assert!(refusal.contains(cause) && refusal.contains("for example"), "{refusal}");
    }
    for kind in Filter::KINDS {
        Filter::new().with("player", "x").unwrap().with(kind.name, kind.example.trim_matches('\'')).unwrap();
    }
    assert!(Filter::new().with("rating", "1").unwrap_err().to_string().contains("elo"));
}
