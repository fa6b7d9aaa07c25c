use std::time::Duration;

use rookroll_core::Color;
use rookroll_library::{Error, Invitation, Library, Memory, Seat};

use crate::{annotated, in_memory, tree};

pub(crate) fn invited(key: &str) -> Seat {
    let invitation = Invitation {
        guest_key: key.into(),
        watcher_key: format!("{key}-w"),
        guest_side: Color::Black,
        has_joined: true,
    };
    Seat { seed: Some(u64::MAX), invitation: Some(invitation), state: serde_json::json!({"offer": "draw"}) }
}

#[test]
fn a_link_leads_to_the_last_rematch_and_dies_with_it() {
    let mut library = in_memory();
    let seat = invited("k");
    let [first, second, third] = ["1-0", "0-1", "*"].map(|pgn| library.add_played(&tree(pgn), &seat).unwrap());
    library.update_played(first, 0, &tree("1-0"), &seat).unwrap();
    library.delete(second).unwrap();
    assert_eq!(library.games_of_key("k-w").unwrap(), [first, third]);
    assert_eq!(library.invited_games().unwrap(), [third]);
    assert_eq!(library.seat(third).unwrap(), Some(seat.clone()));

    library.delete(third).unwrap();
    library.update_played(first, 1, &tree("1-0"), &seat).unwrap();
    assert_eq!([library.game_of_key("k").unwrap(), library.game_of_key("k-w").unwrap()], [None, None]);
}

#[test]
fn a_player_who_is_behind_is_refused() {
    let mut library = in_memory();
    let mut other = library.reopen().unwrap();
    let id = library.add_played(&tree("*"), &Seat::default()).unwrap();
    let version = library.version().unwrap();
    assert_eq!(other.update_played(id, 0, &tree("1. e4 *"), &Seat::default()).unwrap(), 1);
    assert_ne!(library.version().unwrap(), version);
    assert!(matches!(library.update_played(id, 0, &tree("1. d4 *"), &Seat::default()), Err(Error::Stale)));
    assert_eq!(annotated(&library, id), "1. e4 *");
}

#[test]
fn a_deleted_game_leaves_nothing_and_its_id_is_not_used_again() {
    let memory = Memory::default();
    let mut library = Library::in_memory(&memory, || Duration::ZERO).unwrap();
    let [begun, played, board] = ["1. e4 *", "1. e4 e5 1-0", "1. d4 (1. e4 e5) 1-0"].map(tree);
    let id = library.add_played(&begun, &invited("k")).unwrap();
    library.put_review(&begun, &1).unwrap();
    library.update_played(id, 0, &played, &invited("k")).unwrap();
    library.save_notes(id, &played, &board).unwrap();
    library.put_review(&played, &2).unwrap();
    library.put_review(&board, &3).unwrap();
    assert_eq!(library.review(&tree("1. e4 {Noted} e5 1-0")).unwrap(), Some(2));
    assert_eq!(library.review::<String>(&played).unwrap(), None);

    library.delete(id).unwrap();
    let left: Vec<_> = memory.take_changes().into_iter().filter(|(_, text)| text.is_some()).collect();
    assert!(left.iter().all(|(name, _)| name.starts_with("meta/")), "{left:?}");
    assert!(matches!(library.save_notes(id, &played, &board), Err(Error::NoSuchGame)));
    assert!(library.add("New", &played).unwrap() > id);
}
