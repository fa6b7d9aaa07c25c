//! Whenever the quick check says yes, the full reader must find the same and nothing more.

use std::fmt::Write;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::cpu::{Portable, Task};
use rookroll_core::{Chess, Color, Game, Move, Position};

use super::{Job, PADDING, Plain};
use crate::read::Options;
use crate::{GameResult, San, pgn};

/// Compares both CPU paths with the full reader, and gives whether the game passed as plain.
fn agrees(text: &str) -> bool {
    let padded = [text.as_bytes(), &[0; PADDING]].concat();
    let mut plain = Plain::default();
    if let Some(end) = plain.end(&padded, 0) {
        assert_eq!(pgn::frame::Frame::new(text.as_bytes(), 0).last().unwrap().span.end, end, "{text}");
    }
    let quick = plain.check(&padded, 0);
    let portable = Job { steps: &mut plain.0, padded: &padded, start: 0, plays: true }.run(Portable);
    assert_eq!(format!("{quick:?}"), format!("{portable:?}"), "{text}");
    if let Some(quick) = &quick {
        let full = pgn::game::read(text.as_bytes(), 0, None, Options::default(), None);
        assert_eq!(format!("{quick:?}"), format!("{full:?}"), "{text}");
    }
    quick.is_some()
}

/// A game that favours the rare kinds of move, as words, with its result.
fn random_game(rng: &mut ChaCha8Rng) -> (Vec<String>, GameResult) {
    let (mut game, mut words) = (Game::new(Chess::new()), Vec::new());
    let (length, style) = (rng.random_range(0..400), rng.random_range(0..4));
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
fn random_games_pass_and_damaged_ones_never_pass_wrongly() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..150 {
        let (words, result) = random_game(rng);
        let text = format!(
            "[Event \"A\"]\n[WhiteRatingDiff \"+5\"]\r\n[Result \"{result}\"]\n\n{} {result}\n",
            words.join(" ")
        );
        assert!(agrees(&text), "{text}");
        for _ in 0..60 {
            let mut bytes = text.clone().into_bytes();
            let near_an_end = [rng.random_range(0..60), bytes.len() - rng.random_range(1..30)];
            let at = near_an_end.get(rng.random_range(0..6)).copied().unwrap_or(rng.random_range(0..bytes.len()));
            let byte = *b"abcdefgh0123456789NBRQKOx+#=-.!?{}()[]\"\\;%*$ \n\r\0".choose(rng).unwrap();
            match (rng.random_range(0..3), at.min(bytes.len() - 1)) {
                (0, at) => bytes[at] = byte,
                (1, at) => bytes.insert(at, byte),
                (_, at) => drop(bytes.remove(at)),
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
        let mut words = random_game(rng).0;
        words.truncate(rng.random_range(0..90));
        let mut moves = vec!["O-O".to_owned(), "O-O-O".to_owned()];
        for _ in 0..150 {
            let piece = ["", "N", "B", "R", "Q", "K", "Kx", "Qx", "Rx", "Nx", "Bx", "dx", "ex", "Ra", "N1"]
                .choose(rng)
                .unwrap();
            let (file, rank) = (rng.random_range('a'..='h'), rng.random_range(1..=8));
            moves.push(format!("{piece}{file}{rank}{}", if rng.random_bool(0.1) { "+" } else { "" }));
        }
        passed += moves.iter().filter(|mv| agrees(&format!("{} {mv} *", words.join(" ")))).count();
    }
    assert!(passed > 300, "{passed}");
}

#[test]
fn what_needs_a_warning_or_another_start_is_left_to_the_full_reader() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(4);
    assert!(agrees(&format!("{shuffle} 1/2-1/2")));
    for text in [
        &format!("{shuffle} e4 1/2-1/2"),
        &format!("{shuffle} 1-0"),
        "f3 e5 g4 Qh4+ 0-1",
        "f3 e5 g4 Qh4# 1-0",
        "e4 e5 Ke2 Ke7 Ke1 Ke8 Nf3 Nf6 Bc4 Bc5 O-O *",
        "e4 a6 e5 d5 a3 a5 exd6 *",
        "1. e4 e5 3. Nf3 *",
        "1... e4 *",
        "e4 {a {b} *",
        "e4 * {late}",
        "[White \"A\"]\n[White \"B\"]\ne4 *",
        "[Result \"1-0\"]\ne4 0-1",
        "[fen \"8/8/8/8/8/8/8/8 w - -\"]\ne4 *",
        "[Variant \"Atomic\"]\ne4 *",
        "[DiceRule \"pass\"]\ne4 *",
    ] {
        assert!(!agrees(text), "{text}");
    }
}
