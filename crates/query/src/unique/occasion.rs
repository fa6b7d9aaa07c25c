//! When a game was played, as far as its tags say.

use std::num::NonZero;

use rookroll_notation::Date;

use super::StableHash;
use crate::{Header, fold};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Occasion {
    pub(super) date: Option<Date>,
    /// Hashes of the round, and of the board or game after its full stop.
    round: [Option<NonZero<u32>>; 2],
    /// A hash of `UTCTime`. It tells apart two games on a site, which have no rounds. In a broadcast, which has, it is
    /// only when the record was made.
    pub(super) start: Option<NonZero<u32>>,
    /// The same for `EndTime`, which is all that some of Chess.com's downloads have.
    end: Option<NonZero<u32>>,
}

fn hash(text: &str) -> Option<NonZero<u32>> {
    let text = text.trim().trim_start_matches('0');
    if !text.contains(char::is_alphanumeric) {
        return None;
    }
    let mut hash = StableHash::new();
    hash.add(fold(text).as_bytes());
    NonZero::new(hash.0 as u32)
}

fn differ<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a != b)
}

impl Occasion {
    pub(super) fn of(header: &Header) -> Self {
        let round = header.known("Round").unwrap_or_default();
        let (round, board) = round.split_once('.').unwrap_or((round, ""));
        let round = [round, board].map(hash);
        // Some add the time zone.
        let time = |tag| hash(header.known(tag).filter(|_| round[0].is_none())?.split(' ').next()?);
        Self { date: header.date(), round, start: time("UTCTime"), end: time("EndTime") }
    }

    pub(super) fn key(&self) -> [u32; 4] {
        let day = |date: Date| {
            Some(10_000 * u32::from(date.year()) + 100 * u32::from(date.month()?) + u32::from(date.day()?))
        };
        let [round, board, start] = [self.round[0], self.round[1], self.start].map(|hash| hash.map_or(0, NonZero::get));
        [self.date.and_then(day).unwrap_or(0), round, board, start]
    }

    pub(super) fn contradicts(&self, other: &Self) -> bool {
        let are_apart = |(a, b): (Date, Date)| a.last_day() < b.first_day() || b.last_day() < a.first_day();
        differ(self.round[0], other.round[0])
            || differ(self.round[1], other.round[1])
            || differ(self.start, other.start)
            || differ(self.end, other.end)
            || self.date.zip(other.date).is_some_and(are_apart)
    }

    /// All that two copies of a game say between them.
    pub(super) fn with(self, other: Self) -> Self {
        Self {
            // A date sorts after the less exact ones that hold it.
            date: self.date.max(other.date),
            round: [0, 1].map(|part| self.round[part].or(other.round[part])),
            start: self.start.or(other.start),
            end: self.end.or(other.end),
        }
    }
}
