//! Copies of one game.

use rookroll_query::Sighting::{Better, Duplicate, New};
use rookroll_query::{Fingerprint, Seen, Sighting};

/// The games are between the same two players, unless they name others.
fn fingerprint(game: &str) -> Fingerprint {
    let players = if game.contains("[White") { "" } else { r#"[White "Réti, R."] [Black "B"]"# };
    Fingerprint::of_pgn(&format!("{players} {game}")).unwrap()
}

fn sightings<const N: usize>(games: [&str; N]) -> [Sighting; N] {
    let mut seen = Seen::new();
    games.map(|game| seen.insert(fingerprint(game)))
}

#[test]
fn copies_have_the_same_start_moves_and_players() {
    let games = [
        "1. e4 e5 *",
        r#"[White "r reti"] [Black "B"] 1.e4 e5 *"#,
        r#"[White "B"] [Black "Réti, R."] 1. e4 e5 *"#,
        "1. e4 *",
        r#"[FEN "4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1"] 1. e4 e5 *"#,
    ];
    assert_eq!(sightings(games), [New, Duplicate, New, New, New]);
}

#[test]
fn dates_rounds_and_results_must_not_contradict() {
    for (tag, first, second, is_same) in [
        ("Date", "2019.04.06", "2023.04.06", false),
        ("Date", "2019.04.06", "2019.05.??", false),
        ("Date", "2019.04.06", "2019.??.??", true),
        ("Date", "2019.04.06", "????.??.??", true),
        ("Round", "3", "4", false),
        ("Round", "3.1", "3.2", false),
        ("Round", "03", "3.1", true),
        ("Round", "3", "?", true),
        ("UTCTime", "10:00:00", "10:00:40", false),
        ("EndTime", "10:00:00 PST", "10:00:40 PST", false),
        ("EndTime", "10:00:00 PST", "10:00:00", true),
        ("Result", "1-0", "0-1", false),
        ("Result", "1-0", "*", true),
        ("Event", "Open", "The Open", true),
    ] {
        let [a, b] = [first, second].map(|value| fingerprint(&format!("[{tag} \"{value}\"] 1. e4 e5")));
        assert_eq!([a.is_same_game(&b), b.is_same_game(&a)], [is_same; 2], "{tag} {first} and {second}");
    }
}

#[test]
fn chapters_with_one_main_line_are_different_games() {
    let chapter =
        |study: &str, name: &str| format!(r#"[White "?"] [StudyName "{study}"] [ChapterName "{name}"] 1. e4 *"#);
    let [first, second, elsewhere] = [chapter("Mine", "A"), chapter("Mine", "B"), chapter("Yours", "A")];
    assert_eq!(sightings([&first, &second, &elsewhere, &first]), [New, New, New, Duplicate]);
    // A game with players is the same in whichever study or broadcast it stands.
    assert_eq!(sightings([r#"[ChapterName "A"] 1. e4 *"#, r#"[ChapterName "B"] 1. e4 *"#]), [New, Duplicate]);
}

#[test]
fn the_more_complete_copy_stays() {
    let games = ["1. d4 *", "1. e4 {Long words} *", "1. e4 1-0", "1. e4 {Sharp} 1-0", "1. e4 {\nSharp\n} 1-0"];
    assert_eq!(sightings(games), [New, New, Better(1), Better(1), Duplicate]);
    assert_eq!(sightings(["1. e4 1-0", "[Site \"Oslo\"] 1. e4 1-0"]), [New, Better(0)]);
}

#[test]
fn a_live_copy_may_have_fewer_moves() {
    for tags in [r#"[Date "2024.02.03"]"#, r#"[Date "2024.02.03"] [UTCTime "10:00:00"]"#] {
        let [live, over, short] = ["1. d4 *", "1. d4 d5 1-0", "1. d4 1-0"].map(|moves| format!("{tags} {moves}"));
        assert_eq!(sightings([&live, &over, &live]), [New, Better(0), Duplicate]);
        assert_eq!(sightings([&over, &short]), [New, New]);
    }
    assert_eq!(sightings([r#"[Date "2024.02.03"] 1. d4 d5 1-0"#, r#"[Date "2024.02.03"] 1. e4 *"#]), [New, New]);
}

#[test]
fn an_undated_copy_joins_no_two_games() {
    let games = ["1. e4 {With notes} 1-0", r#"[Date "2019"] 1. e4 1-0"#, r#"[Date "2023"] 1. e4 1-0"#];
    assert_eq!(sightings(games), [New, Duplicate, New]);
}

/// Libraries store these.
#[test]
fn the_keys_never_change() {
    let game = fingerprint(r#"[Date "2024.02.03"] [Round "3.1"] 1. e4 e5 2. Ke2 1-0"#);
    assert_eq!(game.line_key(), 11_336_007_542_502_158_315);
    assert_eq!(game.pairing_key(), Some(15_251_128_320_152_343_078));
    assert_eq!(game.occasion_key(), [20_240_203, 2_248_253_026, 2_248_252_156, 0]);
}
