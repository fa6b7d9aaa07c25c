//! The library as its users see it.

mod book;
mod filters;
mod lists;
mod openings;
mod search;
#[cfg(all(feature = "csv", feature = "parquet"))]
mod tables;
mod unique;

use rookroll_notation::{Reader, Report};
use rookroll_query::{Found, Search};

const GAMES: &str = r#"
[White "Réti, Richard"] [Black "Løvås, Øyvind"] [Result "1-0"] [Date "1924.03.22"] [ECO "A09"] [Event "New York"]
[WhiteElo "2600"] [BlackElo "2400"] [Opening "Reti"] [Variation "King's Indian attack"] [TimeControl "40/7200"]

1. Nf3 d5 2. c4 (2. d4 Nf6) 2... e6 3. d4 1-0

[White "anna"] [Black "RETI_fan"] [Result "0-1"] [UTCDate "2024.03.09"] [ECO "A00b"] [WhiteElo "900"] [BlackElo "?"]
[TimeControl "60+0"] [ECOUrl "https://www.chess.com/openings/Barnes-Opening-Fools-Mate-2.g4"]

1. f3 { [%clk 0:00:59.5] [%eval -0.55] } e5 2. g4 { [%eval #-1] } Qh4# 0-1

[White "Bo"] [Black "anna"] [Date "1924.??.??"] [TimeControl "-"]

1. d4 d5 2. c4 e6 3. Nf3 Nf6 1/2-1/2

[FEN "4k3/8/8/8/8/1r6/P3n3/R3K3 w - - 0 1"]

1. Kxe2 Kd7 2. axb3 *

[Variant "Dice Chess"] [DiceRule "pass"] [White "Bo"] [Black "anna"] [Result "1-0"]

1. e4 {[%roll 1]} f6 {[%roll 1]} 2. Qh5 {[%roll 5]} -- {[%roll 4]} 3. Qxe8 {[%roll 5]} 1-0
"#;

/// The number of each game that passes, and what `make` makes of it.
fn found<T: Send + 'static>(
    pgn: &str,
    search: &Search,
    threads: usize,
    make: impl Fn(Found<'_>) -> T + Sync,
) -> Vec<(u64, T)> {
    let mut games = Vec::new();
    let each = |report: Report, made: Option<T>| {
        assert_eq!(report.error, None);
        games.extend(made.map(|made| (report.number, made)));
        std::io::Result::Ok(())
    };
    search.run(Reader::new(pgn.as_bytes()).unwrap(), threads, make, each).unwrap();
    games
}
