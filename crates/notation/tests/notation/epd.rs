//! EPD both ways.

use rookroll_core::Position;
use rookroll_notation::{Epd, EpdError};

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
        ("; 20 400", EpdError::Opcode("20".to_owned())),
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
