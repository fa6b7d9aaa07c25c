use std::{fmt::Debug, fmt::Display, str::FromStr};

use rookroll_core::{Bitboard, CastlingSide, Chess, Color, File, Move, Position, Rank, Role, Square};

#[test]
fn names_parse_from_what_they_display() {
    fn check<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(values: impl IntoIterator<Item = T>) {
        for value in values {
            assert_eq!(value.to_string().parse::<T>().unwrap(), value);
            assert!(format!("{value}x").parse::<T>().is_err() && "".parse::<T>().is_err());
        }
    }
    check(Color::ALL);
    check(Role::ALL);
    check(File::ALL);
    check(Rank::ALL);
    check(CastlingSide::ALL);
    check(Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|color| role.of(color))));
}

#[test]
fn a_set_of_squares_is_a_collection() {
    let mut set = Bitboard::from(Square::C3);
    set.extend([Square::H8, Square::A1]);
    assert!(set.into_iter().rev().eq([Square::H8, Square::C3, Square::A1]));
    assert_eq!(format!("{set:#x}"), "0x8000000000040001");
}

#[test]
fn any_bits_are_a_move_that_is_checked_without_a_panic() {
    let position: Chess = crate::chess("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1");
    let mut legal = position.legal_moves();
    legal.sort();
    let moves = (0..=u16::MAX).map(Move::from_bits);
    assert!(moves.filter(|&mv| position.is_legal(mv)).eq(legal));
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_chess960_where_the_fen_does_not_show_it() {
    let mut bare = crate::chess("4k3/8/8/8/8/8/8/4K3 w - -").to_setup();
    bare.chess960 = true;
    let positions = [Chess::chess960(518).unwrap(), Chess::chess960(0).unwrap(), bare.try_into().unwrap()];
    let json = serde_json::to_string(&(positions, bare)).unwrap();
    assert!(json.contains("w KQkq - 0 1 chess960"), "{json}");
    assert_eq!(serde_json::from_str::<([Chess; 3], _)>(&json).unwrap(), (positions, bare));
}

#[cfg(all(feature = "serde", feature = "alloc"))]
#[test]
fn serde_keeps_a_whole_game_and_refuses_a_false_one() {
    use rookroll_core::Game;

    let mut game = Game::new(Chess::chess960(518).unwrap());
    for uci in "g1f3 g8f6 g2g3 g7g6 f1g2 f8g7 e1h1".split(' ') {
        game.play_uci(uci).unwrap();
    }
    game.resign(Color::Black).unwrap();
    let json = serde_json::to_string(&game).unwrap();
    assert_eq!(serde_json::from_str::<Game>(&json).unwrap(), game);
    let refusal = |from, to| serde_json::from_str::<Game>(&json.replace(from, to)).unwrap_err().to_string();
    assert!(refusal("g2g3", "g2g5").contains("g2g5 at ply 3 is illegal"));
    assert!(refusal("\"version\":1", "\"version\":2").contains("format version 2"));
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_every_kind_of_move() {
    let mut moves = crate::chess("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1").legal_moves().to_vec();
    moves.push(Move::PASS);
    let json = serde_json::to_string(&moves).unwrap();
    assert!(json.contains(r#"{"plain":{"role":"rook","from":"a1","to":"a8"}}"#), "{json}");
    assert_eq!(serde_json::from_str::<Vec<Move>>(&json).unwrap(), moves);
}
