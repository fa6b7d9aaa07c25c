//! Rows, and their files.

use parquet::file::reader::{FileReader, SerializedFileReader};
use rookroll_query::table::{ColumnError, CsvWriter, ParquetWriter, Rows, Table, Unit};
use rookroll_query::{Filter, Search};

use crate::{GAMES, found};

fn rows(pgn: &str, table: &Table) -> Vec<Rows> {
    let games = found(pgn, &table.prepare(Search::new(Filter::new())), 1, |game| table.rows(&game));
    games.into_iter().map(|(number, rows)| rows.placed("a.pgn", number)).collect()
}

fn csv(pgn: &str, unit: Unit, columns: &str) -> Vec<String> {
    let table = Table::with_columns(unit, columns.split(',')).unwrap();
    let mut writer = CsvWriter::new(&table, Vec::new()).unwrap();
    rows(pgn, &table).iter().for_each(|rows| writer.write(rows).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn what_a_game_does_not_say_is_empty() {
    let columns = "game,white,result,black_elo,date,year,plies,ending,rule";
    let expected = [
        columns,
        "1,\"Réti, Richard\",1-0,2400,1924-03-22,1924,5,,",
        "2,anna,0-1,,2024-03-09,2024,4,checkmate,",
        "3,Bo,1/2-1/2,,,1924,6,,",
        "4,,*,,,,3,,",
        "5,Bo,1-0,,,,5,king-captured,pass",
    ];
    assert_eq!(csv(GAMES, Unit::Game, columns), expected);
}

#[test]
fn a_move_has_its_own_comment_and_no_variations() {
    let lines = csv(GAMES, Unit::Move, "game,ply,san,uci,roll,clock,eval_cp,eval_mate,black");
    assert_eq!(lines.len(), 24);
    assert_eq!(
        lines[6..9],
        ["2,1,f3,f2f3,,59.5,-55,,RETI_fan", "2,2,e5,e7e5,,,,,RETI_fan", "2,3,g4,g2g4,,,,-1,RETI_fan"]
    );
    assert_eq!(lines[22], "5,4,--,0000,4,,,,anna");
    let pgn = "{[%clk 0:09:00]} 1. e4 (1. d4 {[%clk 0:00:01]}) e5 {a} {[%clk 0:01:00]} *";
    let fens = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1,",
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1,60.0",
    ];
    assert_eq!(csv(pgn, Unit::Move, "fen,clock")[1..], fens);
}

#[test]
fn engines_and_broadcasts_fill_the_same_columns() {
    let pgn = "[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 1\"] 1... Kd7 {-4.5/9 0.25s} 2. Ra6 {+M9/30 2s} *

        [TimeControl \"5400+30\"] 1. e4 {[%clk 1:30] [%emt 0:00:04]} *";
    assert_eq!(csv(pgn, Unit::Move, "clock,emt,eval_cp,eval_mate")[1..], [",0.25,450,", ",2.0,,5", "5400.0,4.0,,"]);
}

#[test]
fn a_move_has_its_piece_its_prey_its_phase_and_its_review() {
    let pgn = "[FEN \"4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 1\"]
        1. exd6 {[%loss 0]} Kd7 {[%loss 0.25] [%mark blunder] [%flaw hangs]} 2. O-O *\n\n1. Nf3 *";
    let expected =
        ["pawn,pawn,endgame,0.0,,", "king,,endgame,0.25,blunder,hangs", "king,,endgame,,,", "knight,,opening,,,"];
    assert_eq!(csv(pgn, Unit::Move, "piece,captured,phase,loss,mark,flaw")[1..], expected);
}

#[test]
fn a_tag_is_no_formula() {
    let pgn = r#"[White "=1+1"] [Black " @SUM(A1)"] [Event "a=\"b\""] [Diff "-5"] *"#;
    assert_eq!(csv(pgn, Unit::Game, "white,black,event,tag:Diff")[1], r#"'=1+1,'@SUM(A1),"a=""b""",'-5"#);
}

#[test]
fn columns_are_checked() {
    assert!(Table::with_columns(Unit::Game, ["fen"]).unwrap_err().to_string().contains("white_elo"));
    assert!(matches!(Table::with_columns(Unit::Move, ["white", "tag:White"]), Err(ColumnError::Twice(_))));
}

#[test]
fn parquet_keeps_types_and_nulls_over_many_batches() {
    let table = Table::with_columns(Unit::Move, ["game", "san", "clock", "eval_cp", "date", "white"]).unwrap();
    let mut writer = ParquetWriter::new(&table, tempfile::tempfile().unwrap()).unwrap();
    rows(&GAMES.repeat(500), &table).iter().for_each(|rows| writer.write(rows).unwrap());
    let reader = SerializedFileReader::new(writer.finish().unwrap()).unwrap();
    let read: Vec<String> = reader.get_row_iter(None).unwrap().map(|row| row.unwrap().to_string()).collect();
    assert_eq!(read.len(), 23 * 500);
    assert_eq!(
        read[23 * 499 + 5],
        r#"{game: 2497, san: "f3", clock: 59.5, eval_cp: -55, date: 2024-03-09, white: "anna"}"#
    );
    assert_eq!(read[15], r#"{game: 4, san: "Kxe2", clock: null, eval_cp: null, date: null, white: null}"#);
}

/// The file, with one game written so many times.
fn parquet(table: &Table, game: &Rows, copies: u64, threads: usize) -> Vec<u8> {
    let mut writer = ParquetWriter::new(table, Vec::new()).unwrap().threads(threads);
    (1..=copies).for_each(|number| writer.write(&game.clone().placed("a.pgn", number)).unwrap());
    writer.finish().unwrap()
}

fn open(bytes: &[u8]) -> SerializedFileReader<std::fs::File> {
    let mut file = tempfile::tempfile().unwrap();
    std::io::Write::write_all(&mut file, bytes).unwrap();
    SerializedFileReader::new(file).unwrap()
}

#[test]
fn parquet_is_the_same_on_any_threads_and_its_groups_say_what_they_hold() {
    let table = Table::with_columns(Unit::Game, ["game", "event", "white", "plies"]).unwrap();
    let game = rows(&format!("[Event \"{}\"] 1. e4 *", "x".repeat(60_000)), &table).remove(0);
    let bytes = parquet(&table, &game, 700, 1);
    assert!(bytes == parquet(&table, &game, 700, 2));
    let reader = open(&bytes);
    let groups = reader.metadata().row_groups();
    assert!(groups.len() > 2);
    let mut games = 0_i64;
    for group in groups {
        let numbers = group.column(0).statistics().unwrap();
        assert_eq!(numbers.min_bytes_opt().unwrap(), (games + 1).to_le_bytes());
        games += group.num_rows();
        assert_eq!(numbers.max_bytes_opt().unwrap(), games.to_le_bytes());
        assert_eq!(group.column(2).statistics().unwrap().null_count_opt(), Some(group.num_rows() as u64));
    }
    let last = reader.get_row_iter(None).unwrap().last().unwrap().unwrap().to_string();
    assert!(last.starts_with("{game: 700, event: \"xxx") && last.ends_with("white: null, plies: 1}"));
}

#[test]
fn parquet_holds_positions_large_dictionaries_and_no_rows() {
    let table = Table::with_columns(Unit::Move, ["game", "ply", "fen"]).unwrap();
    let game = rows("1. e4 *", &table).remove(0);
    let reader = open(&parquet(&table, &game, 17_000, 1));
    for (row, number) in reader.get_row_iter(None).unwrap().zip(1..).step_by(999) {
        let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
        assert_eq!(row.unwrap().to_string(), format!("{{game: {number}, ply: 1, fen: \"{fen}\"}}"));
    }
    assert_eq!(reader.metadata().file_metadata().num_rows(), 17_000);
    assert_eq!(open(&parquet(&table, &game, 0, 1)).get_row_iter(None).unwrap().count(), 0);
}

#[test]
fn csv_keeps_its_order_on_threads_and_past_a_game_that_is_too_large_to_hold() {
    let table = Table::with_columns(Unit::Move, ["game", "event"]).unwrap();
    let game = |length| format!("[Event \"{}\"] e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 *\n", "x".repeat(length));
    let mut writer = CsvWriter::new(&table, Vec::new()).unwrap().threads(2);
    let games = rows(&[20_000, 20_000, 20_000, 1, 60_000, 1].map(game).concat(), &table);
    games.iter().for_each(|rows| writer.write(rows).unwrap());
    let text = String::from_utf8(writer.finish().unwrap()).unwrap();
    assert!(text.lines().skip(1).map(|line| line[..1].parse::<usize>().unwrap()).eq((10..70).map(|row| row / 10)));
}

#[test]
fn a_turn_of_three_dice_has_its_roll_on_its_first_move() {
    let pgn = "[DiceRule \"three\"] 1. Na3 {[%roll 2,6,2]} Nb1 {[%eval 0.5]} 1... -- {[%roll 6,4,6]} *";
    let lines = csv(pgn, Unit::Move, "san,roll,eval_cp,fen");
    let expected = [
        "Na3,226,,rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "Nb1,,50,rnbqkbnr/pppppppp/8/8/8/N7/PPPPPPPP/R1BQKBNR w KQkq - 1 1 NK",
        "--,466,,rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 2 1",
    ];
    assert_eq!(lines[1..], expected);
}
