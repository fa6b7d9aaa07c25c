//! Clocks and scores, as broadcasts and engine matches write them.

use rookroll_notation::GameTree;

/// Each move as `clock/elapsed/eval`.
fn measures(pgn: &str) -> Vec<String> {
    let seconds =
        |time: Option<std::time::Duration>| time.map(|time| time.as_secs_f64().to_string()).unwrap_or_default();
    let game: GameTree = pgn.parse().unwrap();
    let show = |measures: &rookroll_notation::Measures| {
        let eval = measures.eval.map(|eval| eval.to_string()).unwrap_or_default();
        format!("{}/{}/{eval}", seconds(measures.clock), seconds(measures.elapsed))
    };
    game.measures().iter().map(show).collect()
}

#[test]
fn the_movers_score_is_turned_to_whites_side() {
    let pgn = "1. e4 {book} c5 {-0.24/17 0.5s} 2. Nf3 {+M5/9 2s} d6 {+M1/3 0.25s, Black mates} 3. d4 {1.5s} *";
    assert_eq!(measures(pgn), ["//", "/0.5/0.24,17", "/2/#3,9", "/0.25/#-1,3", "/1.5/"]);
    assert_eq!(measures("1. e4 {+0.31/18 0.500s, tl=9.500s, n=1234, sd=20} *"), ["9.5/0.5/0.31,18"]);
}

#[test]
fn tcec_gives_whites_score_and_milliseconds() {
    let pgn = "1. e4 {d=30, sd=41, mt=12000,\ntl=1791000, pv=e4 e5, wv=0.27, R50=50,}
        e5 {d=19, mt=00:01:23, tl=01:58:37, wv=-M8,} 2. Nf3 {book, mb=+0+0+0+0+0,} *";
    assert_eq!(measures(pgn), ["1791/12/0.27,30", "7117/83/#-4,19", "//"]);
}

#[test]
fn other_comments_measure_nothing() {
    let pgn = "1. e4 {1/2 seems fair} e5 {0.31/18} 2. Nf3 {30s left} Nc6 {if tl=5, then} *";
    assert_eq!(measures(pgn), ["//"; 4]);
}

#[test]
fn the_tag_is_in_minutes_only_if_the_clocks_say_so() {
    for (tag, clock, meant) in [
        ("90+30", "1:30:55", "5400+30"),
        ("3+2", "0:03:02", "180+2"),
        ("25+10", "24:50", "1500+10"),
        ("40/120:60", "1:59:00", "40/7200"),
        ("90+30", "0:01:30", "90+30"),
        ("90+30", "1:30", "90+30"),
        ("15+0", "0:00:30", "15+0"),
        ("60+0", "5:00:00", "60+0"),
    ] {
        let game: GameTree = format!("[TimeControl \"{tag}\"] 1. e4 {{[%clk {clock}]}} *").parse().unwrap();
        assert_eq!(game.time_control().unwrap().to_string(), meant, "{tag} with {clock}");
    }
}

#[test]
fn two_parts_are_hours_and_minutes_only_if_the_tag_says_so() {
    let clocks = |tag: &str, second: &str| {
        measures(&format!("[TimeControl \"{tag}\"] 1. e4 {{[%clk 1:30]}} e5 {{[%clk {second}]}} *"))
    };
    assert_eq!(clocks("5400+30", "1:29"), ["5400//", "5340//"]);
    assert_eq!(clocks("5400+30", "0:59:30"), ["5400//", "3570//"]);
    assert_eq!(clocks("5400+30", "59:30"), ["90//", "3570//"]);
    for tag in ["90", "180+2", "?"] {
        assert_eq!(clocks(tag, "1:29"), ["90//", "89//"]);
    }
}
