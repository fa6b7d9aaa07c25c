//! EPD both ways.

use rookroll_core::Position;
use rookroll_notation::{Epd, EpdError};

use crate::read;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

#[test]
fn operations_round_trip() {
    let line = format!(r#"{START} bm e4 d4; pv e4 e5 Nf3; c0 "a; \"b\""; noop; hmvc 3; fmvn 9;"#);
    let epd: Epd = line.parse().unwrap();
    let position = epd.position().unwrap();
    assert_eq!((position.halfmove_clock(), position.fullmove_number()), (3, 9));
    assert_eq!((epd.moves("bm", &position).unwrap().len(), epd.line("pv", &position).unwrap().len()), (2, 3));
    assert!(epd.moves("pv", &position).is_err());
    assert_eq!((epd.operand("c0"), epd.operands("noop")), (Some("a; \"b\""), Some(&[][..])));
    assert_eq!(epd.to_string(), line);
}

#[test]
fn perft_suites_and_loose_lines_are_read() {
    for line in [format!("{START} 0 1 ;D1 20 ;D2 400"), format!("\u{feff}{START}; D1\t20;; D2 400;\r")] {
        assert_eq!(line.parse::<Epd>().unwrap().to_string(), format!("{START} D1 20; D2 400;"));
    }
}

#[test]
fn wrong_lines_are_refused() {
    for (rest, error) in [
        ("id \"open", EpdError::UnclosedString),
        ("bm e4; bm d4;", EpdError::Repeated("bm".to_owned())),
        ("hmvc many;", EpdError::Counter("hmvc".to_owned())),
    ] {
        assert_eq!(format!("{START} {rest}").parse::<Epd>(), Err(error));
    }
    assert!(matches!("8/8 w".parse::<Epd>(), Err(EpdError::Fen(_))));
}

#[test]
fn a_file_is_read_line_by_line() {
    let file = [format!("\u{feff}# Suite\r\n\r\n{START} id \"caf").as_bytes(), b"\xe9\";\rnonsense\n"].concat();
    let lines: Vec<_> = Epd::parse_lines(&file).collect();
    let ids: Vec<_> =
        lines.iter().map(|(number, epd)| (*number, epd.as_ref().ok().and_then(|epd| epd.operand("id")))).collect();
    assert_eq!(ids, [(3, Some("café")), (4, None)]);
}

#[test]
fn a_free_note_is_kept_and_is_no_fault() {
    for (rest, note) in [
        ("bm e4; 00:00;", "00:00"),
        ("bm e4; PV: e2e4 e7e5; 12\" wide", "PV: e2e4 e7e5; 12\" wide"),
        ("1-0; bm e4", "1-0"),
        ("; 20 400; bm e4;", "20 400"),
        ("bm e4; Mate soon; Mate now", "Mate now"),
    ] {
        let line = format!("{START} {rest}");
        let record = read(&line).remove(0);
        assert_eq!(record.report.error, None, "{line}");
        let epd = Epd::of_game(&record.tree).unwrap();
        assert_eq!((epd.note(), epd.operand("bm")), (note, Some("e4")));
        assert_eq!(epd.to_string().parse(), Ok(epd));
    }
}

#[test]
fn a_mate_is_told_in_either_spelling() {
    for (rest, mate) in [("dm 2;", Some(2)), ("bm #2;", Some(2)), ("bm #-2;", None), ("id x;", None)] {
        let epd: Epd = format!("{START} {rest}").parse().unwrap();
        assert_eq!(epd.mate_in(), mate);
        assert_eq!(epd.moves("bm", &epd.position().unwrap()), Ok(Vec::new()));
    }
}
