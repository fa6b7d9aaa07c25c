//! Lichess's puzzles, and the set-ups of chess servers.

use rookroll_notation::Variant;

use crate::{read, summary};

const HEADING: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
const ROW: &str = "zz001,r5k1/5ppp/8/8/8/8/P4PPP/4R1K1 b - - 0 25,a8a2 e1e8,620,80,95,140,backRankMate mateIn1,,";

#[test]
fn a_puzzle_is_a_game_that_starts_with_the_opponents_move() {
    let quoted = format!("\"{}\"", ROW.replace(',', "\";\""));
    for file in [ROW.to_owned(), format!("\u{feff}{HEADING}\r\n{ROW}\r\n\r\n{HEADING}\r\n"), quoted] {
        assert_eq!(summary(&file), ["25... Rxa2 26. Re8# *"]);
        let tags = read(&file).remove(0).tree.tags;
        let values = ["PuzzleId", "PuzzleRating", "PuzzleThemes", "Orientation", "Site"].map(|name| tags.get(name));
        assert_eq!(values, [Some("zz001"), Some("620"), Some("backRankMate mateIn1"), Some("white"), None]);
    }
}

#[test]
fn a_faulty_row_leaves_the_others_whole_across_chunks() {
    let rows = format!("{ROW}\n").repeat(4_000);
    let records = read(format!("{HEADING}\n{}\nzz002\n{rows}", ROW.replace("e1e8", "e1d8")));
    let faults: Vec<_> = records.iter().filter_map(|record| record.report.error.as_deref()).collect();
    let places: Vec<_> = faults.iter().map(|fault| (fault.line, fault.token.as_str())).collect();
    assert_eq!(places, [(2, "e1d8"), (3, "zz002")]);
    assert_eq!(records.len(), 4_002);
}

#[test]
fn a_wild_set_up_is_chess_unless_its_rules_differ() {
    let variant = |name: &str, back_rank: &str| {
        let fen = format!("{back_rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", back_rank.to_uppercase());
        let record = read(format!("[Variant \"{name}\"]\n[FEN \"{fen}\"]\n1. e4 *")).remove(0);
        record.into_tree().ok().map(|tree| tree.start().variant())
    };
    assert_eq!(variant("wild/8a", "rnbqkbnr"), Some(Variant::Chess));
    assert_eq!(variant("wild/2", "nrbkqbrn"), Some(Variant::Chess));
    assert_eq!(variant("Wild/3", "qqrrrkqq"), Some(Variant::Chess));
    assert_eq!(variant("wild/1", "rbnqknbr"), Some(Variant::Chess));
    assert_eq!(variant("wild/22", "nrbkqbrn"), Some(Variant::Chess960));
    assert_eq!(variant("wild/1", "rnbkqbnr"), None);
    assert_eq!(variant("wild/17", "rnbqkbnr"), None);
}
