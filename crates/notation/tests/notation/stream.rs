//! Files of many chunks, and inputs that fail.

use std::io::{self, Read};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_notation::{Reader, Record};

use crate::read;

/// Games whose ends are easy to mistake. Each starts with a tag or a title, and ends with a result.
const TRICKY: [&str; 9] = [
    "[Event \"A\"]\n[White \"W\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0\n\n",
    "[Event \"A\"]\r\n\r\n1. e4 {quoting 1-0\r\n\r\n[Event \"B\"]\r\n\r\n1. d4 1-0\r\n\r\n[Event \"C\"]\r\n} e5 *\r\n",
    "[Event \"{\"]\n; 1-0\n\n[Site \"x\"]\n1. e4 ; {\n*\n",
    "[Event \"A\"]\n\n[Event \"B\"]\n[Site \"é\"]\n1. Ke2 *\n",
    "Spassky 1-0\n\n[Event \"A\"]\n1. d4 *\n\n",
    "[Event \"A\"]\n1. e4 {open\n\n[Event \"B\"]\n1. e4 {shut} *\n",
    "[Event \"A\"]\r1. e4 e5 1-0 {late}\r1. d4 d5\r\r1. c4 Nf6+ *\r",
    "\u{feff}[Event \"A\"] 1. e4 (1. d4 *) e5 * [Event \"B\"] 1. e5 *\n",
    "[Event \"A\"]\n1. e4 e5 1/2-1/2\n1/2-1/2\n",
];

#[test]
fn a_game_reads_the_same_wherever_the_chunks_are_cut() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let alone = TRICKY.map(read);
    let mut text = String::new();
    let mut expected = Vec::new();
    let mut lines = 0;
    while text.len() < 6 << 20 {
        let index = rng.random_range(0..TRICKY.len());
        expected.extend(alone[index].iter().map(|record| (record, text.len() as u64, lines)));
        // Long lines keep the number of games, and so the time, down.
        let filler = format!("%{}\n", "-".repeat(*[0, 0, 10, 100, 2000].choose(rng).unwrap()));
        text.extend([TRICKY[index], &filler]);
        lines += TRICKY[index].replace("\r\n", "\n").matches(['\r', '\n']).count() as u64 + 1;
    }
    let games = read(&text);
    assert_eq!(games.len(), expected.len());
    for (game, (alone, offset, lines)) in games.iter().zip(expected) {
        let places = |record: &Record, lines: u64| {
            let warnings = record.report.warnings.iter().map(|found| (found.line + lines, found.column));
            warnings
                .chain(record.report.error.iter().map(|found| (found.line + lines, found.column)))
                .collect::<Vec<_>>()
        };
        assert_eq!((&game.tree, places(game, 0)), (&alone.tree, places(alone, lines)));
        assert_eq!(game.report.span, alone.report.span.start + offset..alone.report.span.end + offset);
    }
}

#[test]
fn games_without_tags_stream_too() {
    let games = read(format!("1. e4 e5 {{{}}} 1-0 ", "x".repeat(1000)).repeat(6000) + "1. e4 Ke7 *");
    assert_eq!((games.len(), games.iter().filter(|game| game.report.error.is_some()).count()), (6001, 1));
    assert_eq!(games[6000].report.error.as_ref().unwrap().column, 6000 * 1016 + 7);
}

#[test]
fn a_bookmark_leads_back_to_its_game() {
    let text = TRICKY.concat();
    let mut reader = Reader::new(text.as_bytes()).unwrap();
    for game in read(&text) {
        let entry = reader.skim().unwrap().unwrap();
        let again = Reader::resume(&text.as_bytes()[entry.bookmark.offset() as usize..], entry.bookmark).next();
        let again = again.unwrap().unwrap();
        let place = |record: &Record| record.report.error.as_ref().map(|fault| (fault.line, fault.column));
        assert_eq!((&again.tree, again.report.number, place(&again)), (&game.tree, game.report.number, place(&game)));
        assert_eq!(entry.tags.get("Event"), game.tree.tags.get("Event"));
        let nth = Reader::new(text.as_bytes()).unwrap().nth(game.report.number as usize - 1);
        assert_eq!(nth.unwrap().unwrap(), game);
    }
}

/// Gives one byte at a time, and then fails or ends.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        match self.0.by_ref().take(1).read(buf)? {
            0 if self.1 => Err(io::Error::other("the disk is gone")),
            read => Ok(read),
        }
    }
}

#[test]
fn short_reads_split_no_character() {
    let wide: Vec<u8> = "\u{feff}1. e4 {🎲} *".encode_utf16().flat_map(u16::to_be_bytes).collect();
    let game = Reader::new(Trickle(&wide, false)).unwrap().next().unwrap().unwrap().tree;
    assert_eq!(game[game.end()].notes.comment, "🎲");
}

#[test]
fn a_failing_input_or_callback_is_an_error() {
    let failing = || Reader::new(Trickle(b"1. e4 e5 2. Nf3 Nc6 3. Bb5", true)).unwrap();
    assert_eq!(failing().next().unwrap().unwrap_err().to_string(), "the disk is gone");
    assert_eq!(failing().check(2, |_| Ok(())).unwrap_err().to_string(), "the disk is gone");

    let text = TRICKY[0].repeat(20_000);
    let mut calls = 0;
    let refuse = |_| {
        calls += 1;
        Err(io::ErrorKind::BrokenPipe.into())
    };
    assert_eq!(Reader::new(text.as_bytes()).unwrap().check(4, refuse).unwrap_err().kind(), io::ErrorKind::BrokenPipe);
    assert_eq!(calls, 1);
}
