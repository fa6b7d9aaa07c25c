use rookroll_library::{Error, Library};

use crate::{game, import, in_memory, sizes};

fn club() -> Library {
    let mut library = in_memory();
    import(&mut library, Some("Club"), &(game("Łukasz Weiß", "1. e4 1-0") + &game("Anna", "1. d4 d5 1/2-1/2")));
    import(&mut library, Some("Best"), &(game("Anna", "1. d4 d5 1/2-1/2") + &game("Ann", "1. c4 0-1")));
    library
}

#[test]
fn a_search_finds_words_and_filters_newest_first() {
    let library = club();
    let names = |collection, query: &str, skip| {
        let page = library.list(collection, &query.parse().unwrap(), skip, 2).unwrap();
        let names: Vec<String> = page.games.into_iter().filter_map(|game| game.row.white).collect();
        format!("{}: {}", page.count, names.join(", "))
    };
    assert_eq!(names(None, "", 0), "3: Ann, Anna");
    assert_eq!(names(None, "", 2), "3: Łukasz Weiß");
    assert_eq!(names(Some("club"), "", 0), "2: Anna, Łukasz Weiß");
    assert_eq!(names(None, "weiss lukasz", 0), "1: Łukasz Weiß");
    assert_eq!(names(None, "ann", 0), "2: Ann, Anna");
    assert_eq!(names(None, "player:ann", 0), "1: Ann");
    assert_eq!(names(None, "black:ann", 0), "0: ");
    assert_eq!(names(None, "player:bo result:win", 0), "1: Ann");
    assert_eq!(names(None, "draw", 0), "1: Anna");
    assert_eq!(names(None, "plies:1", 0), "2: Ann, Łukasz Weiß");
}

#[test]
fn deleting_a_collection_spares_the_games_of_others() {
    let mut library = club();
    assert_eq!(library.delete_collection("CLUB").unwrap(), 1);
    assert_eq!((sizes(&library), library.count(None).unwrap()), (vec!["Best 2".to_owned()], 2));
    assert!(matches!(library.ids(Some("Club")), Err(Error::NoSuchCollection(_))));
}

#[test]
fn a_name_is_any_line_that_no_other_has() {
    let mut library = club();
    assert!(matches!(library.rename_collection("Club", "best"), Err(Error::NameTaken(_))));
    for name in [" ", "a\nb", &"x".repeat(101)] {
        assert!(matches!(library.rename_collection("Club", name), Err(Error::BadName)));
    }
    library.rename_collection("Club", "CLUB").unwrap();
    library.rename_collection("Best", "'; DROP TABLE games; -- ♞").unwrap();
    assert_eq!(sizes(&library), ["'; DROP TABLE games; -- ♞ 2", "CLUB 2"]);
}

#[test]
fn a_game_moves_between_collections() {
    let mut library = club();
    let ids = library.ids(None).unwrap();
    library.move_game(ids[1], Some("Club"), "Draws").unwrap();
    assert_eq!(sizes(&library), ["Best 2", "Club 1", "Draws 1"]);
    library.move_game(ids[1], None, "Club").unwrap();
    assert_eq!(sizes(&library), ["Best 1", "Club 2"]);
    assert_eq!(library.collections_of(ids[1]).unwrap()[0].name, "Club");
}
