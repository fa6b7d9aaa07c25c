use rookroll_core::{Chess, Position};
use rookroll_query::book::{Book, BookBuilder, BookError};

fn build(mut builder: BookBuilder, games: &[&str]) -> Book {
    for game in games {
        assert!(builder.add_game(&game.parse().unwrap()));
    }
    builder.build()
}

fn listed(book: &Book, moves: &str) -> String {
    let mut position = Chess::new();
    for uci in moves.split_whitespace() {
        position.play_uci(uci).unwrap();
    }
    let words = book.moves(&position).into_iter().map(|found| format!("{} {}", position.uci(found.mv), found.weight));
    words.collect::<Vec<_>>().join(", ")
}

fn bytes(book: &Book) -> Vec<u8> {
    let mut bytes = Vec::new();
    book.write(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_game_counts_once_by_any_move_order_and_with_its_variations() {
    let games = ["1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 d5 4. d4 c5 0-1", "1. d4 (1. Nf3) d5 2. Nf3 c5 *"];
    let book = build(BookBuilder::new(), &games);
    assert_eq!(listed(&book, ""), "g1f3 2, d2d4 1");
    assert_eq!(listed(&book, "d2d4 d7d5 g1f3"), "c7c5 2");
    assert_eq!(listed(&build(BookBuilder::new().min_games(2), &games), ""), "g1f3 2");
    assert_eq!(build(BookBuilder::new().max_ply(1), &games).len(), 2);
    assert!(!BookBuilder::new().add_game(&"[Variant \"Dice Chess\"]\n\n1. e4 *".parse().unwrap()));
}

#[test]
fn the_bytes_are_those_of_the_specification() {
    let expected = [0x46, 0x3b, 0x96, 0x18, 0x16, 0x91, 0xfc, 0x9c, 0x03, 0x1c, 0, 1, 0, 0, 0, 0];
    assert_eq!(bytes(&build(BookBuilder::new(), &["1. e4 *"])), expected);
    let position: Chess = "4k3/P7/8/8/8/8/8/4K2R w K -".parse().unwrap();
    for (uci, expected) in [("e1g1", [0x01, 0x07]), ("a7a8n", [0x1c, 0x38]), ("a7a8q", [0x4c, 0x38])] {
        let mv = position.parse_uci(uci).unwrap();
        let mut builder = BookBuilder::new();
        builder.add_move(&position, mv, 1);
        let bytes = bytes(&builder.build());
        assert_eq!(bytes[8..10], expected, "{uci}");
        assert_eq!(Book::read(&bytes[..]).unwrap().choose(&position, 7), Some(mv));
    }
}

#[test]
fn high_counts_are_scaled_and_moves_are_chosen_by_weight() {
    let start = Chess::new();
    let mut builder = BookBuilder::new();
    for (uci, games) in [("e2e4", 120_000), ("d2d4", 60_000), ("a2a3", 1)] {
        builder.add_move(&start, start.parse_uci(uci).unwrap(), games);
    }
    let book = builder.build();
    assert_eq!(listed(&book, ""), "e2e4 60000, d2d4 30000, a2a3 1");
    let chosen = [59_999, 60_000, 90_000].map(|random| start.uci(book.choose(&start, random).unwrap()).to_string());
    assert_eq!(chosen, ["e2e4", "d2d4", "a2a3"]);
}

#[test]
fn illegal_and_weightless_entries_are_never_played() {
    let sound = bytes(&build(BookBuilder::new(), &["1. e4 *"]));
    for (at, byte) in [(9, 0x24), (8, 0x73), (11, 0)] {
        let mut bytes = sound.clone();
        bytes[at] = byte;
        assert_eq!(Book::read(&bytes[..]).unwrap().choose(&Chess::new(), 0), None);
    }
}

#[test]
fn other_files_are_refused() {
    let sound = bytes(&build(BookBuilder::new(), &["1. e4 e5 *"]));
    assert!(matches!(Book::read(&sound[..20]), Err(BookError::CutOff)));
    let pgn = "[Event \"Casual game\"]\n[Site \"London\"]\n[Date \"1851.06.21\"]\n\n1. e4 e5 2. f4 *\n".repeat(16);
    assert!(matches!(Book::read(pgn.as_bytes()), Err(BookError::NotABook)));
}

#[test]
fn marked_mistakes_and_the_opponents_moves_are_left_out() {
    let pgn = "1. e4 e5 (1... f6? 2. d4!) (1... g5 $4) (1... d5?!) 2. Nf3 *";
    let book = build(BookBuilder::new(), &[pgn]);
    assert_eq!([listed(&book, "e2e4"), listed(&book, "e2e4 f7f6")], ["d7d5 1, e7e5 1", "d2d4 1"]);

    let mut builder = BookBuilder::new();
    builder.add_side(&pgn.parse().unwrap(), Some(rookroll_core::Color::White));
    let book = builder.build();
    assert_eq!(["", "e2e4", "e2e4 e7e5"].map(|moves| listed(&book, moves)), ["e2e4 1", "", "g1f3 1"]);
}
