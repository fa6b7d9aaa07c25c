//! Telling copies of one game from other games.

mod occasion;
mod seen;

use std::num::NonZero;

use memchr::{memchr, memchr2};
use rookroll_core::{Color, Move, Position, Role};
use rookroll_notation::{AnyPosition, Date, GameResult};

use self::occasion::Occasion;
pub use self::seen::{Seen, Sighting};
use crate::search::roll_number;
use crate::{Filter, Found, Search, name_words};

/// What tells one game from another, and the better of two copies.
///
/// Two records are the same game if they have the same start, players and main line, and their dates, rounds and
/// results do not contradict each other. Names may differ in case, accents and the order of their words. An unfinished
/// record may also have fewer moves, if both name the players and the day. Where no player is named, the names of the
/// study and the chapter must be the same too.
///
/// ```
/// use rookroll_query::Fingerprint;
///
/// let of = |rest: &str| Fingerprint::of_pgn(&format!("[White \"A\"] [Black \"B\"] {rest}")).unwrap();
/// let live = of("[Date \"2024.02.03\"] 1. d4 *");
/// let finished = of("[Date \"2024.02.03\"] 1. d4 d5 1-0");
/// assert!(finished.is_same_game(&live) && finished.is_more_complete_than(&live));
/// assert!(!finished.is_same_game(&of("[Date \"2019\"] 1. d4 d5 1-0")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    line_key: u64,
    pairing_key: Option<NonZero<u64>>,
    /// Only where they may be needed to tell an unfinished copy.
    moves: Option<Box<[Move]>>,
    occasion: Occasion,
    result: GameResult,
    completeness: Completeness,
}

/// The fields are in the order in which they count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Completeness {
    is_finished: bool,
    plies: u32,
    notes: u32,
    tags: u16,
}

impl Fingerprint {
    /// That of a game. The search must keep all tags, and must not skim.
    #[must_use]
    pub fn of(game: &Found<'_>) -> Self {
        let header = game.header();
        let occasion = Occasion::of(header);
        let mut pairing = StableHash::of_start(game.start());
        for name in header.players() {
            pairing.add(name_words(name.unwrap_or_default()).join(" ").as_bytes());
            pairing.add(b"\n");
        }
        // Chapters of studies often share their main line, or have none.
        if header.players() == [None, None] {
            for title in ["StudyName", "ChapterName"].into_iter().filter_map(|tag| header.known(tag)) {
                pairing.add(title.as_bytes());
                pairing.add(b"\n");
            }
        }
        let mut line = pairing;
        for mv in game.moves() {
            line.add(&[mv.from() as u8, mv.to() as u8, mv.promotion().map_or(0, |role| role as u8)]);
        }
        // With three dice the rolls are part of the positions. With fewer, a copy may leave them out.
        if game.start().dice().is_some_and(|start| start.rule().dice() == 3) {
            for roll in game.remarks().rolls.iter().filter_map(|&dice| roll_number(dice)) {
                line.add(&roll.to_le_bytes());
            }
        }
        let day = occasion.date.and_then(Date::days_since_1970).filter(|_| !header.players().contains(&None));
        let pairing_key = day.and_then(|day| {
            pairing.add(&day.to_le_bytes());
            NonZero::new(pairing.0)
        });
        let completeness = Completeness {
            is_finished: game.result() != GameResult::Unknown,
            plies: game.moves().len() as u32,
            notes: size_of_notes(game.to_pgn().as_bytes()),
            tags: header.iter().filter(|(_, value)| value.contains(char::is_alphanumeric)).count() as u16,
        };
        let moves = pairing_key.map(|_| game.moves().into());
        Self { line_key: line.0, pairing_key, moves, occasion, result: game.result(), completeness }
    }

    /// That of the first game of a text, if it is sound.
    #[must_use]
    pub fn of_pgn(pgn: &str) -> Option<Self> {
        Search::new(Filter::new()).first_in(pgn, |game| Self::of(&game))
    }

    /// A hash of the start, the players and the main line. It is the same in every release, so it may be stored.
    #[must_use]
    pub fn line_key(&self) -> u64 {
        self.line_key
    }

    /// A hash of the start, the players and the day, if the record names them. It may be stored too. Two copies of a
    /// game share this key or the [`line_key`](Self::line_key).
    #[must_use]
    pub fn pairing_key(&self) -> Option<u64> {
        self.pairing_key.map(NonZero::get)
    }

    /// The day, the round, the board and the starting time as numbers that may be stored, each 0 if it is unknown. Two
    /// copies of a game agree wherever both have one.
    #[must_use]
    pub fn occasion_key(&self) -> [u32; 4] {
        self.occasion.key()
    }

    /// Whether the two are copies of one game.
    #[must_use]
    pub fn is_same_game(&self, other: &Self) -> bool {
        let both_finished = self.is_finished() && other.is_finished();
        if (both_finished && self.result != other.result) || self.occasion.contradicts(&other.occasion) {
            return false;
        }
        self.line_key == other.line_key || self.is_beginning_of(other) || other.is_beginning_of(self)
    }

    /// Whether this copy is the better one to keep: by having a result, then more moves, more notes, and more tags.
    #[must_use]
    pub fn is_more_complete_than(&self, other: &Self) -> bool {
        self.completeness > other.completeness
    }

    fn is_finished(&self) -> bool {
        self.completeness.is_finished
    }

    fn is_beginning_of(&self, other: &Self) -> bool {
        let is_shorter = !self.is_finished() && self.completeness.plies < other.completeness.plies;
        if !is_shorter || self.pairing_key.is_none() || self.pairing_key != other.pairing_key {
            return false;
        }
        match (&self.moves, &other.moves) {
            (Some(own), Some(others)) => others.starts_with(own),
            _ => self.occasion.start.is_some() && self.occasion.start == other.occasion.start,
        }
    }
}

/// The letters and digits in comments, and one for each variation and glyph. White space plays no part.
fn size_of_notes(mut pgn: &[u8]) -> u32 {
    let count = |bytes: &[u8], counts: fn(&u8) -> bool| bytes.iter().map(|byte| u32::from(counts(byte))).sum::<u32>();
    let mut size = 0;
    loop {
        let (moves, rest) = pgn.split_at(memchr2(b'{', b'[', pgn).unwrap_or(pgn.len()));
        size += count(moves, |byte| matches!(byte, b'(' | b'$' | b'!' | b'?'));
        let Some(&opening) = rest.first() else { return size };
        let closing = if opening == b'{' { b'}' } else { b']' };
        let (enclosed, rest) = rest.split_at(memchr(closing, rest).unwrap_or(rest.len()));
        if opening == b'{' {
            size += count(enclosed, |byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
        }
        pgn = rest;
    }
}

/// FNV-1a. The standard library's hashers may change from one release of Rust to the next.
#[derive(Clone, Copy)]
struct StableHash(u64);

impl StableHash {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn of_start(start: &AnyPosition) -> Self {
        let board = start.board();
        let mut hash = Self::new();
        let roles = Role::ALL.map(|role| board.by_role(role));
        for squares in roles.into_iter().chain([board.by_color(Color::White), start.castling_rooks()]) {
            hash.add(&squares.0.to_le_bytes());
        }
        hash.add(&[start.turn().pick(0, 1), start.dice().map_or(0, |start| start.rule().dice() as u8)]);
        hash
    }

    fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
}
