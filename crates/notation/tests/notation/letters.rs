//! Piece letters of other languages.

use rookroll_notation::{Fault, Letters, Reader, Warning};

use crate::{movetext, read, summary};

const ENGLISH: &str = "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 Bf5 5. bxa8=Q Qc7 6. Nf3 e6 7. Rg1 Kd7 8. Bb5+ *";

fn language(code: &str) -> Letters {
    code.parse().unwrap()
}

fn translated(letters: [&str; 5]) -> String {
    let translate = |c: char| "KQRBN".find(c).map_or(c.to_string(), |index| letters[index].to_owned());
    ENGLISH.chars().map(translate).collect()
}

#[test]
fn a_game_is_read_in_the_language_that_fits_and_says_which() {
    for (code, letters) in [
        ("de", ["K", "D", "T", "L", "S"]),
        ("nl", ["K", "D", "T", "L", "P"]),
        ("fr", ["R", "D", "T", "F", "C"]),
        ("es", ["R", "D", "T", "A", "C"]),
        ("pt", ["R", "D", "T", "B", "C"]),
        ("ro", ["R", "D", "T", "N", "C"]),
        ("fi", ["K", "D", "T", "L", "R"]),
        ("pl", ["K", "H", "W", "G", "S"]),
        ("cs", ["K", "D", "V", "S", "J"]),
        ("hu", ["K", "V", "B", "F", "H"]),
        ("tr", ["Ş", "V", "K", "F", "A"]),
        ("ru", ["Кр", "Ф", "Л", "С", "К"]),
        ("ru", ["Kp", "Ф", "Л", "C", "K"]),
        ("el", ["Ρ", "Β", "Π", "Α", "Ι"]),
    ] {
        let text = translated(letters);
        let game = read(&text).remove(0);
        assert_eq!((movetext(&game.tree).as_str(), &game.report.error), (ENGLISH, &None), "{text}");
        let warnings: Vec<Warning> = game.report.warnings.iter().map(|warning| warning.kind).collect();
        assert_eq!(warnings, [Warning::Letters(language(code))], "{text}");

        let named = Reader::new(text.as_bytes()).unwrap().letters(language(code)).next().unwrap().unwrap();
        assert_eq!((named.tree, named.report.warnings), (game.tree, Vec::new()));
    }
}

#[test]
fn a_king_is_not_taken_for_a_rook_before_the_language_shows() {
    let start = "[FEN \"r3k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]";
    assert_eq!(summary(format!("{start} 1. Rd1 Td8+ *")), ["1. Kd1 Rd8+ *"]);
    assert_eq!(summary(format!("{start} 1. Rd1 Rd8 *")), ["1. Rd1 Rd8 *"]);
    assert_eq!(summary("[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"] 1. Rd2 Rd7 *"), ["1. Kd2 Kd7 *"]);
    assert_eq!(summary("[FEN \"8/4P3/8/8/8/8/8/k3K3 w - - 0 1\"] 1. e8D *"), ["1. e8=Q *"]);
}

#[test]
fn two_languages_that_fit_and_differ_are_a_fault() {
    for (text, one, other) in [("1. e4 e5 2. Se2 *", "de", "cs"), ("1. Pf3 Pf6 *", "en", "nl")] {
        let fault = read(text).remove(0).into_tree().unwrap_err().kind;
        assert_eq!(fault, Fault::Letters(language(one), language(other)));
        assert!(fault.to_string().contains("--letters"));
    }
}

#[test]
fn p_is_a_pawn_only_if_all_pawns_have_it() {
    assert_eq!(summary("1. Pe4 Pe5 2. Nf3 *"), ["1. e4 e5 2. Nf3 *"]);
    assert_eq!(summary("1. Pf3 d5 *"), ["1. Nf3 d5 *"]);
    let mixed = "1. e4 e5 2. Nf3 Bc5 3. Pc3 *";
    assert_eq!(read(mixed).remove(0).into_tree().unwrap_err().kind, Fault::PawnLetter);
    assert!(
        Reader::new(mixed.as_bytes()).unwrap().letters(Letters::ENGLISH).next().unwrap().unwrap().into_tree().is_ok()
    );
}

#[test]
fn an_illegal_english_move_passes_for_no_other_language() {
    for text in ["1. e4 e5 2. Nc4 *", "1. e4 e5 2. Kf3 *", "1. e4 e5 2. Rf3 *"] {
        assert!(matches!(read(text).remove(0).into_tree().unwrap_err().kind, Fault::Move(_)), "{text}");
    }
}

#[test]
fn a_faulty_foreign_game_is_refused_at_its_own_fault() {
    let games = read("1. Sf3 d5 2. g3 Lg4 3. Lh4 *\n\n[Event \"B\"]\n1. e4 *");
    assert_eq!((games.len(), games[0].report.error.as_ref().unwrap().token.as_str()), (2, "Lh4"));
}
