//! The fast path must read just what the lenient one would.

use std::fmt::Write;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::{Chess, Color, Game, Move, Position};
use rookroll_notation::{AnyPosition, GameResult, GameTree, Reader, San, Step};

/// Reads a text twice: as it is, and with form feeds for spaces, which only the lexer takes. Gives whether it is
/// sound and has no warning.
fn agrees(text: &str) -> bool {
    // The last bytes of a text always go to the lexer.
    let text = format!("{text}{}", "\n".repeat(40));
    let describe = |text: &str| {
        let reader = || Reader::new(text.as_bytes()).unwrap();
        let mut skimmer = reader();
        let games = reader().map(Result::unwrap).map(|game| {
            assert_eq!(skimmer.skim().unwrap().unwrap().span, game.report.span, "{text}");
            assert_keys(&game.tree);
            format!("{:?} {}", game.report, game.tree)
        });
        games.collect::<String>().replace("\\u{c}", " ")
    };
    let fast = describe(&text);
    assert_eq!(fast, describe(&text.replace(' ', "\x0c")), "{text}");
    fast.contains("error: None, variation_faults: [], warnings: []")
}

/// The reader hashes no position for itself, and yet those that it gives have their keys.
fn assert_keys(tree: &GameTree) {
    for step in tree.walk() {
        if let Step::Move(id) = step {
            let position = tree[id].position();
            let anew: AnyPosition = position.with_setup(&position.to_setup()).unwrap();
            assert_eq!((position, position.key()), (&anew, anew.key()));
        }
    }
}

/// A game that favours the rare kinds of move, as words, with its result.
fn random_game(rng: &mut ChaCha8Rng) -> (Vec<String>, GameResult) {
    let mut game = Game::new(Chess::new());
    let mut words = Vec::new();
    let length = rng.random_range(0..400);
    let style = rng.random_range(0..4);
    while game.outcome().is_none() && words.len() < length {
        let position = *game.position();
        let moves = position.legal_moves();
        let is_rare =
            |mv: &&Move| mv.is_castle() || mv.is_en_passant() || (style == 0 && position.captured(**mv).is_some());
        let rare = moves.iter().find(is_rare).filter(|_| rng.random_bool(0.7));
        let mv = *rare.or(moves.choose(rng)).unwrap();
        let mut word = String::new();
        if position.turn() == Color::White || style == 1 {
            let space = ["", " ", "\n", "\r\n"][style];
            write!(word, "{}{}{space}", position.fullmove_number(), position.turn().pick(".", "...")).unwrap();
        }
        let note = if style == 1 { " { [%eval 0.17] [%clk 0:05:00] and a little more }" } else { "" };
        write!(word, "{}{}{note}", San::new(&position, mv), ["?!", "!", " $1", ""][rng.random_range(0..30).min(3)])
            .unwrap();
        words.push(word);
        game.play(mv).unwrap();
    }
    (words, game.outcome().map_or(GameResult::Unknown, GameResult::from))
}

#[test]
fn random_games_are_sound_and_damaged_ones_read_the_same_both_ways() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..60 {
        let (mut words, result) = random_game(rng);
        let tags = format!("[Event \"A\"]\n[WhiteRatingDiff \"+5\"]\r\n[Result \"{result}\"]\n\n");
        assert!(agrees(&format!("{tags}{} {result}", words.join(" "))), "game {round}");
        words.truncate(30);
        let text = format!("{tags}{} {result}\n", words.join(" "));
        for _ in 0..60 {
            let mut bytes = text.clone().into_bytes();
            let at = rng.random_range(0..bytes.len());
            let byte = *b"abcdefgh0123456789NBRQKOx+#=-.!?{}()[]\"\\;%*$ \n\r\0".choose(rng).unwrap();
            match rng.random_range(0..3) {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                _ => drop(bytes.remove(at)),
            }
            agrees(&String::from_utf8(bytes).unwrap());
        }
    }
}

/// Damage early in a game is mostly caught by later moves. As the last move, a wrong one has to be caught itself.
#[test]
fn no_wrong_last_move_passes() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let mut passed = 0;
    for _ in 0..150 {
        let mut game = Game::new(Chess::new());
        for _ in 0..rng.random_range(0..90) {
            let Some(&mv) = game.position().legal_moves().choose(rng).filter(|_| game.outcome().is_none()) else {
                break;
            };
            game.play(mv).unwrap();
        }
        let mut moves = vec!["O-O".to_owned(), "O-O-O".to_owned()];
        for _ in 0..150 {
            let piece = ["", "N", "B", "R", "Q", "K", "Kx", "Qx", "Rx", "Nx", "Bx", "dx", "ex", "Ra", "N1"]
                .choose(rng)
                .unwrap();
            let file = rng.random_range('a'..='h');
            let rank = rng.random_range(1..=8);
            moves.push(format!("{piece}{file}{rank}{}", if rng.random_bool(0.1) { "+" } else { "" }));
        }
        passed += moves.iter().filter(|mv| agrees(&format!("[FEN \"{}\"] {mv} *", game.position()))).count();
    }
    assert!(passed > 300, "{passed}");
}

#[test]
fn variations_and_rare_moves_keep_their_keys() {
    let text = "1. e4 (1. d4 d5 (1... Nf6 2. c4) 2. c4 dxc4) (1. c4) 1... a6 2. e5 d5 3. exd6 (3. Ng1-f3 Bg4 4. Be2 e6 \
                5. O-O) 3... a5 4. dxc7 a4 5. cxd8=Q+ (5. cxb8=N) 5... Kxd8 6. b4 +- axb3 *";
    assert!(agrees(text));
}

#[test]
fn a_repetition_needs_the_same_pieces_and_rights() {
    let knights = "Nf3 Nf6 Ng1 Ng8 ";
    let is_drawn = |moves: String| {
        assert!(agrees(&format!("{moves} 1/2-1/2")), "{moves}");
        !agrees(&format!("{moves} 1-0"))
    };
    // The first of these five has a right that the later ones lack.
    assert!(!is_drawn(format!("e4 Nc6 e5 d5 {}", knights.repeat(4))));
    assert!(!is_drawn(format!("a4 a5 Ra2 Ra7 Ra1 Ra8 {}", knights.repeat(3))));
    assert!(is_drawn(format!("e4 Nc6 e5 d5 {}Nf3", knights.repeat(4))));
    assert!(is_drawn(format!("a4 a5 Ra2 Ra7 Ra1 Ra8 {}", knights.repeat(4))));
    // The king and the rook change places and change back.
    let start = "[FEN \"6k1/8/8/8/8/8/R7/K7 w - - 0 1\"] ";
    let round = "Kb1 Kh7 Ra1 Kh8 Ka2 Kg8 Rb1 Kh7 Ka1 Kh8 Rb2 Kg8 Ra2 Kh7 Kb1 Kh8 Ka1 Kg8 ";
    assert!(!is_drawn(format!("{start}{}", round.repeat(3))));
    assert!(is_drawn(format!("{start}{}", round.repeat(4))));
}

#[test]
fn english_moves_in_comments_do_not_settle_the_letters() {
    for padding in 0..40 {
        let words = format!("{} Nf3 Bc4 Qh5 ", "x".repeat(padding));
        for comment in [format!("{{{words}}}"), format!("{{a {{b}} {words}}}")] {
            let text = format!("1. e4 {comment} e5 2. Sf3 Sc6 3. Lb5 *{}", "\n".repeat(40));
            let report = Reader::new(text.as_bytes()).unwrap().next().unwrap().unwrap().report;
            assert_eq!((report.plies, report.error), (5, None), "{text}");
        }
    }
}

#[test]
fn what_needs_a_word_gets_one() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(4);
    assert!(agrees(&format!("{shuffle} 1/2-1/2")));
    for text in [
        &format!("{shuffle} e4 1/2-1/2"),
        &format!("{shuffle} 1-0"),
        "f3 e5 g4 Qh4+ 0-1",
        "f3 e5 g4 Qh4# 1-0",
        "e4 e5 Ke2 Ke7 Ke1 Ke8 Nf3 Nf6 Bc4 Bc5 O-O *",
        "e4 a6 e5 d5 a3 a5 exd6 *",
        "e4 d5 exd5 e.p. *",
        "e4 d5 exd5\r\nep *",
        "e4 d5 exd5 (ep) *",
        "e4 + e5 *",
        "1. e4 e5 3. Nf3 *",
        "1... e4 *",
        "1. ... e4 *",
        "e4 {a {b} *",
        "[Result \"1-0\"]\ne4 0-1",
        "[fen \"8/8/8/8/8/8/8/8 w - -\"]\ne4 *",
        "[Variant \"Atomic\"]\ne4 *",
    ] {
        assert!(!agrees(text), "{text}");
    }
}
