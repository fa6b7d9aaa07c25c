//! Rows, and the search over them.

use rookroll_notation::Reader;
use rookroll_query::{GameList, GameRow, Query};

use crate::GAMES;

fn numbers(query: &str, wanted: std::ops::Range<usize>) -> (usize, Vec<u64>) {
    let page = query.parse::<Query>().unwrap().list(Reader::new(GAMES.as_bytes()).unwrap(), wanted).unwrap();
    (page.count, page.rows.iter().map(|(number, _)| *number).collect())
}

#[test]
fn words_are_folded_parts_of_a_row() {
    assert_eq!(numbers("lova 1924", 0..9), (1, vec![1]));
    assert_eq!(numbers("ann DRAW", 0..9), (1, vec![3]));
    assert_eq!(numbers("dice player:anna", 0..9), (1, vec![5]));
    assert_eq!(numbers("", 1..3), (5, vec![2, 3]));
}

#[test]
fn a_list_gives_back_its_rows() {
    let rows = Query::default().list(Reader::new(GAMES.as_bytes()).unwrap(), 0..9).unwrap().rows;
    let mut list = GameList::default();
    rows.iter().for_each(|(_, row)| list.push(row));
    let query: Query = "øyvind".parse().unwrap();
    for (index, (number, row)) in rows.iter().enumerate() {
        assert_eq!(list.row(index).as_ref(), Some(row));
        assert_eq!(list.fits(index, &query), *number == 1);
    }
    assert_eq!(list.row(5), None);
}

#[test]
fn a_faulty_game_is_listed_but_passes_no_filter() {
    let pgn = "[Event \"Study\"] [Date \"2024.03.??\"] [Result \"*\"] 1. Ke2 *";
    let row = GameRow::of_pgn(pgn).unwrap();
    assert_eq!([row.title(), row.details()], ["Study", "2024.03"]);
    assert_eq!("plies:..9".parse::<Query>().unwrap().row_of(pgn), None);
}
